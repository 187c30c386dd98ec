#include <filesystem>

#include <catch2/catch.hpp>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
using Catch::Contains;
namespace fs = std::filesystem;

TEST_CASE("an earlier file stays whole until the commit") {
  const test::ScratchFolder folder;
  const fs::path path = folder.write("a.bricks", "earlier");
  const std::string large(1'000'000, 'x');
  const bool commit = GENERATE(false, true);
  {
    const auto file = AtomicFile::create(path).value();
    REQUIRE(file->write(bytes_of(large)));
    CHECK(folder.read("a.bricks") == "earlier");
    if (commit) REQUIRE(file->commit());
  }
  CHECK((folder.read("a.bricks") == (commit ? large : "earlier")));
  CHECK(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()) == 1);
}

TEST_CASE("writing makes folders, follows links and keeps permissions") {
  const test::ScratchFolder folder;
  REQUIRE(write_file(folder / "new/folder/a", bytes_of("one")));
  fs::permissions(folder / "new/folder/a", fs::perms::owner_all);
  fs::create_symlink(folder / "new/folder/a", folder / "link");
  REQUIRE(write_file(folder / "link", bytes_of("two")));
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(folder.read("new/folder/a") == "two");
  CHECK(fs::status(folder / "link").permissions() == fs::perms::owner_all);
}

TEST_CASE("a path that cannot be used is named with its cause") {
  const test::ScratchFolder folder;
  const fs::path file = folder.write("file", "12345");
  CHECK_THAT(read_file(folder / "gone").error().message, Contains("gone") && Contains("No such file"));
  CHECK_THAT(read_file(folder.path()).error().message, Contains("folder"));
  CHECK_THAT(read_file(file, 4).error().message, Contains("limit"));
  CHECK_THAT(write_file(folder.path(), {}).error().message, Contains("folder"));
  CHECK(write_file(file / "below", {}).error().fault == Fault::input);
}
