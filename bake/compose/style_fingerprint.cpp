#include "bake/compose/style_fingerprint.hpp"

#include "bake/cache/value_codec.hpp"

namespace brickyard {
namespace {

/// What `write_value` writes to.
struct StyleBytes {
  const MaterialTable& materials;
  ByteWriter out;

  void raw(ByteView bytes) { out.raw(bytes); }
  void material(MaterialId id) { write_value(*this, std::pair(static_cast<int>(id), materials[id].anchor)); }
  void shared(const auto& pointer) { write_value(*this, *pointer); }
};

}  // namespace

Hash style_fingerprint(const PlacedStyle& style, const MaterialTable& materials) {
  StyleBytes bytes{materials};
  write_value(bytes, style);
  return hash_of(bytes.out.view());
}

}  // namespace brickyard
