#include "runtime/world/swap.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "formats/io/system_file.hpp"

namespace brickyard {
namespace {

class TemporarySwap final : public Swap {
 public:
  Result<> write(std::uint64_t offset, ByteView bytes) override {
    if (!file_) file_.reset(system_file::temporary());
    if (!file_ || !system_file::seek(fileno(file_.get()), offset)) return failure();
    while (!bytes.empty()) {
      const std::int64_t written = system_file::write(fileno(file_.get()), bytes);
      if (written < 0 && errno != EINTR) return failure();
      bytes = bytes.subspan(std::max<std::int64_t>(written, 0));
    }
    return {};
  }

  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    for (std::size_t done = 0; done < into.size();) {
      errno = EIO;  // What an early end means.
      const std::int64_t got = system_file::read_at(fileno(file_.get()), offset + done, into.subspan(done));
      if (got <= 0 && errno != EINTR) return failure();
      done += std::max<std::int64_t>(got, 0);
    }
    return {};
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  static Result<> failure() {
    return fail(Fault::machine, "the temporary file of changed chunks: " + std::generic_category().message(errno));
  }

  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

std::shared_ptr<Swap> temporary_swap() { return std::make_shared<TemporarySwap>(); }

}  // namespace brickyard
