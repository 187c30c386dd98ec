#include "formats/io/compression.hpp"

#include <new>

#include <zstd.h>
#include <zstd_errors.h>

namespace brickyard {

Bytes compress(ByteView content, Literals literals) {
  const int level = literals == Literals::coded ? 3 : -1;
  Bytes frame(ZSTD_compressBound(content.size()));
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), level);
  if (ZSTD_isError(size)) throw std::bad_alloc();  // With room for the worst case, nothing else can fail.
  return {frame.begin(), frame.begin() + static_cast<std::ptrdiff_t>(size)};
}

Result<Bytes> decompress(ByteView frame, std::size_t limit) {
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) return damaged("not a zstd frame");
  if (size > limit) {
    return damaged("claims " + std::to_string(size) + " bytes, past the limit of " + std::to_string(limit));
  }
  Bytes content(size);
  const std::size_t written = ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size());
  if (ZSTD_getErrorCode(written) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (written != size) return damaged("does not decompress");
  return content;
}

}  // namespace brickyard
