#include "formats/image/image.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
using Catch::Contains;

namespace {

const Image picture{2, 2, {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 0, 1, 2, 3, 4}};

std::string refusal(std::string_view content) {
  const auto image = decode_image(bytes_of(content), "a.png");
  return image ? "it was decoded" : image.error().message;
}

}  // namespace

TEST_CASE("a PNG comes back exactly, whatever its file is called") {
  const test::ScratchFolder folder;
  CHECK(read_catalog_picture(folder.write("a.jpg", text_of(encode_png(picture)))).value() == picture);
}

TEST_CASE("a grey image becomes opaque RGBA") {
  CHECK(decode_image(bytes_of("P5 1 1 255\n\x40"), "a").value() == Image{1, 1, {64, 64, 64, 255}});
}

TEST_CASE("an unusable image is refused with its name and the cause") {
  const Bytes png = encode_png(picture);
  CHECK_THAT(refusal(text_of(png).substr(0, png.size() - 24)), Contains("a.png") && Contains("cut short"));
  CHECK_THAT(refusal(""), Contains("empty"));
  CHECK_THAT(refusal("DDS |"), Contains("DDS"));
  CHECK_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), Contains("LFS"));
  CHECK_THAT(refusal("P5 20000 20000 255\n"), Contains("limit"));
}
