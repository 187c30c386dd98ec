#include "tests/cli/run_cli.hpp"

#include <cstdlib>

#include "cli/frame/program.hpp"

namespace brickyard::test {
namespace {

class Capture {
 public:
  Capture() = default;
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() {
    std::fclose(file_);
    std::free(bytes_);
  }

  [[nodiscard]] std::FILE* file() const { return file_; }
  [[nodiscard]] std::string text() {
    std::fflush(file_);
    return {bytes_, size_};
  }

 private:
  char* bytes_ = nullptr;
  std::size_t size_ = 0;
  std::FILE* file_ = open_memstream(&bytes_, &size_);
};

}  // namespace

Answer run_cli(std::vector<std::string> words, const cli::Commands& commands, std::FILE* out) {
  Capture output, messages;
  cli::Console console(out ? out : output.file(), messages.file());
  const cli::Status status = cli::run(commands, std::move(words), console);
  return {status, output.text(), messages.text()};
}

}  // namespace brickyard::test
