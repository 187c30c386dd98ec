#pragma once

#include <cstdio>
#include <string_view>

#include "cli/frame/json_value.hpp"
#include "formats/io/result.hpp"

namespace brickyard::cli {

/// Where a command's words go: its answer to standard output, and messages to standard error.
class Console {
 public:
  Console(std::FILE* out, std::FILE* messages) : out_(out), messages_(messages) {}

  [[nodiscard]] bool wants_json() const { return json_; }
  void want_json() { json_ = true; }

  /// Prints `text`, which ends with a new line; or, if the user asked for JSON, keeps that for `conclude`.
  void answer(JsonObject json, std::string_view text);
  /// Prints the JSON answer, with `ok` and any error that came in its place or after it.
  void conclude(bool ok, const Error* error = nullptr);
  /// Bytes for standard output. A failure is kept for `finish`.
  void print(std::string_view text);
  /// Whether output still arrives. It stops at a closed pipe or a full disk, and so may the command.
  [[nodiscard]] bool heard() const { return failure_ == 0; }

  /// One line on standard error, such as "warning: ...".
  void tell(std::string_view line);
  /// The width of the terminal that shows the messages, or 0 if there is none.
  [[nodiscard]] int terminal_columns() const;
  /// Shows a line that the next one, or any other output, replaces.
  void show_status(std::string_view line);
  void clear_status();

  /// Whether all output was written. A reader who left early, as `head` does, is no error.
  [[nodiscard]] Result<> finish();

 private:
  std::FILE* out_;
  std::FILE* messages_;
  bool json_ = false;
  JsonObject answer_;
  bool printed_ = false;
  bool status_shown_ = false;
  int failure_ = 0;  // An errno.
};

}  // namespace brickyard::cli
