#include "formats/image/image.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <new>
#include <string>

// Static, because a library that Assimp loads exports functions of the same names from another version.
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_FAILURE_USERMSG
#define STBI_NO_PIC
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "formats/io/lfs.hpp"
#include "formats/io/source.hpp"

namespace brickyard {
namespace {

constexpr int channels = 4;
constexpr std::size_t file_byte_limit = std::numeric_limits<int>::max();

std::string why_unknown(std::string_view content) {
  const auto unread = [](const std::string& kind) { return kind + " images are not read; save it as PNG or JPEG"; };
  if (content.empty()) return "the file is empty";
  if (is_lfs_pointer(bytes_of(content))) return std::string(lfs_pointer_message);
  if (content.starts_with("DDS ")) return unread("DDS");
  if (content.starts_with("\xabKTX")) return unread("KTX");
  if (content.starts_with("RIFF")) return unread("WebP");
  if (content.starts_with("II*") || content.starts_with("MM")) return unread("TIFF");
  return "is not a whole PNG, JPEG, TGA, BMP, GIF, PSD, HDR or PNM image, or is a kind of one that is not read; save "
         "it as PNG";
}

void append(void* writer, void* data, int size) {
  static_cast<ByteWriter*>(writer)->raw({static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size)});
}

/// `load` is one of stb's functions, which gives so many `values` a pixel.
template <class Decoded>
Result<Decoded> decode_as(ByteView bytes, std::string_view name, auto load, int values) {
  const auto refuse = [&](const std::string& cause) { return bad_input(std::string(name) + ": " + cause); };
  if (bytes.size() > file_byte_limit) return refuse("is past the limit of 2 GB for an image");
  const int size = static_cast<int>(bytes.size());

  Decoded image;
  if (size == 0 || !stbi_info_from_memory(bytes.data(), size, &image.width, &image.height, nullptr)) {
    return refuse(why_unknown(text_of(bytes)));
  }
  const std::int64_t count =
      std::abs(std::int64_t{image.width} * image.height);  // A top-down BMP's height is negative.
  if (count == 0) return refuse("the image has no pixels");
  if (count > image_pixel_limit) {
    return refuse("has " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                  " pixels, past the limit of " + std::to_string(image_pixel_limit));
  }

  const std::unique_ptr<typename decltype(image.pixels)::value_type, decltype(&stbi_image_free)> pixels(
      load(bytes.data(), size, &image.width, &image.height, nullptr, values), stbi_image_free);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    if (reason && std::string_view(reason) == "Out of memory") throw std::bad_alloc();
    return refuse(std::string("the image is damaged or cut short: ") + (reason ? reason : "it cannot be decoded"));
  }
  image.pixels.assign(pixels.get(), pixels.get() + std::int64_t{image.width} * image.height * values);
  return image;
}

}  // namespace

Result<Image> decode_image(ByteView bytes, std::string_view name) {
  return decode_as<Image>(bytes, name, stbi_load_from_memory, channels);
}

Result<Image> read_catalog_picture(const std::filesystem::path& path) {
  BY_TRY(const Bytes bytes, read_file(path, file_byte_limit));
  Image claimed;
  const bool is_known = !bytes.empty() && stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()),
                                                                &claimed.width, &claimed.height, nullptr);
  claimed.height = std::abs(claimed.height);
  if (is_known && std::max(claimed.width, claimed.height) > Catalog::picture_edge_limit) return claimed;
  return decode_image(bytes, path.string());
}

Result<HeightMap> read_height_map(const std::filesystem::path& path) {
  BY_TRY(const Bytes bytes, read_file(path, file_byte_limit));
  // stb reads these in the wrong byte order.
  if (text_of(bytes).starts_with('P') && stbi_is_16_bit_from_memory(bytes.data(), static_cast<int>(bytes.size())))
    return bad_input(path.string() + ": 16-bit PNM images are not read; save it as PNG");
  return decode_as<HeightMap>(bytes, path.string(), stbi_load_16_from_memory, 1);
}

Bytes encode_png(const Image& image) {
  ByteWriter png;
  if (!stbi_write_png_to_func(append, &png, image.width, image.height, channels, image.pixels.data(), 0)) {
    throw std::bad_alloc();
  }
  return png.take();
}

Bytes encode_jpeg(const Image& image) {
  constexpr int quality = 91;  // Up to 90, stb halves the resolution of colour.
  ByteWriter jpeg;
  stbi_write_jpg_to_func(append, &jpeg, image.width, image.height, channels, image.pixels.data(), quality);
  return jpeg.take();
}

}  // namespace brickyard
