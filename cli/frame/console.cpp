#include "cli/frame/console.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <sys/ioctl.h>

namespace brickyard::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

bool put(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size();
}

}  // namespace

void Console::answer(JsonObject json, std::string_view text) {
  if (json_) {
    answer_ = std::move(json);
  } else {
    print(text);
  }
}

void Console::conclude(bool ok, const Error* error) {
  if (!json_ || printed_) return;  // `dump` prints its answer as it goes.
  if (error) answer_.add("error", error->message);
  print(answer_.add("ok", ok).text() + '\n');
}

void Console::print(std::string_view text) {
  clear_status();
  printed_ = true;
  if (heard() && !(put(out_, text) && std::fflush(out_) == 0)) failure_ = errno;
}

void Console::tell(std::string_view line) {
  clear_status();
  put(messages_, line);
  put(messages_, "\n");
}

int Console::terminal_columns() const {
  const char* kind = std::getenv("TERM");
  winsize size{};
  if ((kind != nullptr && std::string_view(kind) == "dumb") || ioctl(fileno(messages_), TIOCGWINSZ, &size) != 0)
    return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

void Console::show_status(std::string_view line) {
  put(messages_, std::string(erase_line).append(line));
  status_shown_ = true;
}

void Console::clear_status() {
  if (std::exchange(status_shown_, false)) put(messages_, erase_line);
}

Result<> Console::finish() {
  clear_status();
  if (failure_ == 0 || failure_ == EPIPE) return {};
  return fail(Fault::machine, "standard output: " + std::generic_category().message(failure_));
}

}  // namespace brickyard::cli
