#include "cli/review/review_file.hpp"

#include <fmt/format.h>

#include "bake/scene/sources.hpp"
#include "cli/output_guard.hpp"
#include "formats/io/source.hpp"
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
  BY_CHECK(check_output_name(path_));
  const bool is_named_so = fold_case(path_.filename().string()).find(extension_) != std::string::npos;
  if (const std::string start = start_of_file(path_); !is_named_so && !start.empty() && !start.starts_with(start_)) {
    return bad_input(
        fmt::format("{}: this file is no such report, and would be replaced; give the report a name with {}",
                    path_.string(), extension_));
  }
  BY_TRY(file_, AtomicFile::create(path_));
  return {};
}

Result<> ReviewFile::write(std::string_view text) {
  BY_CHECK(file_->write(bytes_of(text)));
  return file_->commit();
}

}  // namespace brickyard::cli
