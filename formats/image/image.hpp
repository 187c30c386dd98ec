#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"

namespace brickyard {

/// An image whose header claims more pixels than this is refused before any is decoded.
inline constexpr std::int64_t image_pixel_limit = std::int64_t{16384} * 16384;

/// Decodes PNG, JPEG, TGA, BMP, GIF, PSD, HDR or PNM, known by its content. `name` is what messages call it.
[[nodiscard]] Result<Image> decode_image(ByteView bytes, std::string_view name);
/// A file, for a package. One with a side past `Catalog::picture_edge_limit` is not decoded, and has only its size.
[[nodiscard]] Result<Image> read_catalog_picture(const std::filesystem::path& path);

/// One value a pixel, row by row from the top left.
struct HeightMap {
  int width = 0, height = 0;
  std::vector<std::uint16_t> pixels;
};

/// The brightness of any image that `decode_image` takes, with all the bits of one that has 16. Alpha plays no part.
[[nodiscard]] Result<HeightMap> read_height_map(const std::filesystem::path& path);

/// The image must have at least one pixel.
[[nodiscard]] Bytes encode_png(const Image& image);
/// For a picture that is only looked at, in a tenth of the bytes. It loses the alpha.
[[nodiscard]] Bytes encode_jpeg(const Image& image);

}  // namespace brickyard
