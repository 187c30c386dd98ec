#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "cli/frame/option.hpp"
#include "formats/io/sink.hpp"

namespace brickyard::cli {

/// A report that an option may ask for. It is opened before the work, so that a bad path costs no time.
class ReviewFile {
 public:
  /// A file that exists is replaced only if its name holds `extension`, or if it starts as every such report does.
  ReviewFile(std::string_view extension, std::string_view start) : extension_(extension), start_(start) {}

  [[nodiscard]] Option option(std::string names, std::string help);
  /// Whether it is asked for.
  explicit operator bool() const { return !path_.empty(); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// It refuses to be one of `outputs`, which are the other files that the command writes.
  [[nodiscard]] Result<> open(const std::vector<std::filesystem::path>& outputs);
  /// Only for one that is asked for.
  [[nodiscard]] Result<> write(std::string_view text);

 private:
  std::string_view extension_, start_;
  std::filesystem::path path_;
  std::unique_ptr<AtomicFile> file_;
};

}  // namespace brickyard::cli
