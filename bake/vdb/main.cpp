// brickyard-vdb does Brickyard's work with OpenVDB. In a process of its own, the library costs nothing until it is
// needed, and a damaged file that crashes it harms nothing else.

#include <iostream>
#include <sstream>

#include <sys/resource.h>
#include <tbb/global_control.h>

#include "bake/vdb/watershed.hpp"
#include "bake/volume/vdb_messages.hpp"

namespace brickyard {
namespace {

/// A damaged length can ask for any amount of memory, or of time.
void limit_resources(std::size_t file_bytes) {
  const auto lower = [](auto resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
  };
  lower(RLIMIT_CORE, 0);
#ifndef __SANITIZE_ADDRESS__  // Its own terabytes of addresses would count.
  lower(RLIMIT_DATA, (rlim_t{2} << 30) + file_bytes * 1000);
#endif
  lower(RLIMIT_CPU, 30 + file_bytes / 50'000);
}

Result<> read_file(std::string content, ByteWriter& answer) {
  limit_resources(content.size());
  std::istringstream file(std::move(content));
  file.exceptions(std::ios::failbit);  // OpenVDB itself reads on past the end.
  try {
    return read_grids(file, answer);
  } catch (const std::ios::failure&) {
    return bad_input("the file is cut short or damaged");
  } catch (const std::bad_alloc&) {
    return bad_input("the file is damaged, or needs more memory than there is");
  } catch (const std::exception& fault) {
    return bad_input("the file is damaged, or of a kind that OpenVDB does not read (" +
                     std::string(fault.what()).substr(0, 200) + ')');
  }
}

Result<> run(std::string_view job) {
  std::string input = (std::ostringstream() << std::cin.rdbuf()).str();
  ByteReader request(bytes_of(input));
  ByteWriter answer;
  if (job == "read") {
    BY_CHECK(read_file(std::move(input), answer));
  } else if (job == "write") {
    std::stringstream file;
    write_grids(request, file);
    std::cout << file.view();
  } else {
    const auto radius = request.get<float>();
    write_inside({get_list<glm::vec3>(request), get_list<glm::uvec3>(request)}, radius, answer);
  }
  if (!(std::cout << text_of(answer.view()) << std::flush))
    return fail(Fault::machine, "its answer could not be written");
  return {};
}

}  // namespace
}  // namespace brickyard

int main(int count, char** words) {
  const std::string_view job = count == 3 ? words[1] : "";
  if (job != "read" && job != "write" && job != "fill") {
    std::cerr << "brickyard-vdb is run by brickyard and brickyard-editor, and belongs in their folder.\n";
    return brickyard::vdb_refusal;
  }
  std::ios::sync_with_stdio(false);
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    std::clamp(std::atoi(words[2]), 1, 32));
  const brickyard::Result<> outcome = brickyard::run(job);
  if (!outcome) std::cerr << '\n' << outcome.error().message;
  return outcome ? 0 : outcome.error().fault == brickyard::Fault::input ? brickyard::vdb_refusal : 1;
}
