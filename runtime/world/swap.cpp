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
    return outcome(seek(offset) && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
                   std::fflush(file_.get()) == 0);
  }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    return outcome(seek(offset) && std::fread(into.data(), 1, into.size(), file_.get()) == into.size());
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  bool seek(std::uint64_t offset) { return file_ && system_file::seek(file_.get(), offset); }
  static Result<> outcome(bool done) {
    if (done) return {};
    return fail(Fault::machine, "the temporary file of changed chunks: " + std::generic_category().message(errno));
  }

  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

std::shared_ptr<Swap> temporary_swap() { return std::make_shared<TemporarySwap>(); }

}  // namespace brickyard
