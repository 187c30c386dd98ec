#include "tests/golden/golden_files.hpp"

#include <catch2/catch.hpp>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "tests/fixtures/samples.hpp"

namespace brickyard::test {

namespace fs = std::filesystem;

std::vector<fs::path> golden_files(std::string_view ending) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(samples_folder().parent_path() / "tests/golden")) {
    if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  REQUIRE_FALSE(files.empty());
  return files;
}

void check_listing(const fs::path& file, const std::string& found) {
  const fs::path listing = fs::path(file) += ".txt", frozen = fs::exists(listing) ? listing : file;
  const bool is_same = text_of(read_file(frozen).value()) == found;
  const fs::path kept = fs::temp_directory_path() / "brickyard-golden" / listing.filename();
  if (!is_same) REQUIRE(write_file(kept, bytes_of(found)));
  INFO("diff " << frozen.string() << ' ' << kept.string());
  CHECK(is_same);
}

}  // namespace brickyard::test
