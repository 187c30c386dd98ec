#include "cli/review/review_file.hpp"

#include <fmt/format.h>

#include "bake/scene/sources.hpp"
#include "formats/io/text.hpp"

namespace brickyard::cli {

Option ReviewFile::option(std::string names, std::string help) {
  return cli::option(std::move(names), fmt::format("FILE{}", extension_), std::move(help), path_);
}

Result<> ReviewFile::open(const std::vector<std::filesystem::path>& outputs) {
  if (!*this) return {};
  for (const std::filesystem::path& output : outputs) {
    if (!output.empty() && identity_of(output) == identity_of(path_))
      return bad_input(path_.string() + ": two outputs would be this one file; give each a name of its own");
  }
  const bool is_named_so = fold_case(path_.filename().string()).find(extension_) != std::string::npos;
  if (std::error_code none; !is_named_so && std::filesystem::file_size(path_, none) != 0 && !none)
    return bad_input(
        fmt::format("{}: this file would be replaced; give the report a name with {}", path_.string(), extension_));
  BY_TRY(file_, AtomicFile::create(path_));
  return {};
}

Result<> ReviewFile::write(std::string_view text) {
  BY_CHECK(file_->write(bytes_of(text)));
  return file_->commit();
}

}  // namespace brickyard::cli
