#include "formats/io/hash.hpp"

// Inlined, so that the runtime needs no xxHash library beside it.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace brickyard {

Hash hash_of(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string hash_text(Hash hash) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4) *digit = "0123456789abcdef"[hash & 15];
  return text;
}

struct Hasher::State {
  XXH3_state_t xxh;
};

Hasher::Hasher() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->xxh); }
Hasher::Hasher(Hasher&&) noexcept = default;
Hasher& Hasher::operator=(Hasher&&) noexcept = default;
Hasher::~Hasher() = default;

void Hasher::add(ByteView bytes) { XXH3_64bits_update(&state_->xxh, bytes.data(), bytes.size()); }
Hash Hasher::hash() const { return XXH3_64bits_digest(&state_->xxh); }

}  // namespace brickyard
