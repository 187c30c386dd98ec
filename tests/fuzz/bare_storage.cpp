// Takes the place of formats/io's hashes and compression. Every checksum is zero and nothing is compressed, so that a
// changed byte reaches the code that reads it.

#include "formats/io/compression.hpp"
#include "formats/io/hash.hpp"

namespace brickyard {

Hash hash_of(ByteView /*bytes*/) { return 0; }

std::string hash_text(Hash hash) { return std::to_string(hash); }

Bytes compress(ByteView content, Literals /*literals*/) { return {content.begin(), content.end()}; }

Result<Bytes> decompress(ByteView frame, std::size_t limit) {
  if (frame.size() > limit) return damaged("is past the limit");
  return Bytes(frame.begin(), frame.end());
}

}  // namespace brickyard
