#pragma once

#include "cli/frame/command.hpp"
#include "cli/output_guard.hpp"
#include "formats/io/sink.hpp"

namespace brickyard::cli {

/// All that a command does whose answer is a file's text. With no `output` it is printed.
[[nodiscard]] inline Result<Status> print_or_write(const std::string& text, const std::filesystem::path& output,
                                                   Console& console) {
  if (output.empty()) {
    console.answer(JsonObject().add("text", text), text);
  } else {
    BY_CHECK(check_output_name(output));
    BY_CHECK(write_file(output, bytes_of(text)));
    console.answer(JsonObject().add("bytes", text.size()), "");
  }
  return Status::done;
}

}  // namespace brickyard::cli
