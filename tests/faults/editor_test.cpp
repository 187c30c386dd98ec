#include <catch2/catch.hpp>

#include "editor/document/document.hpp"
#include "tests/faults/mishaps.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {

TEST_CASE("the editor's save comes through every mishap, and the work stays unsaved if it fails") {
  const ScratchFolder folder;
  const auto save = [&]() -> Result<> {
    BY_TRY(auto document, editor::Document::open(samples_folder() / "cottage/cottage.level.json"));
    BY_CHECK(document.replace("Clear", {}));
    Result<> saved = document.save(folder / "a.level.json");
    return document.modified() == saved.has_value() ? bad_input("the document is wrong about its file") : saved;
  };
  put_through({folder / "a.level.json", save});
}

}  // namespace brickyard::test
