#include "bake/cache/digest.hpp"

#define XXH_INLINE_ALL
#include <assimp/version.h>
#include <xxhash.h>
#include <zstd.h>

namespace brickyard {

Digest digest_of(ByteView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

Digest tool_version() {
  // Shared libraries can be replaced after the build.
  static const Digest version = [] {
    ByteWriter out;
    out.text(code_version);
    for (const unsigned number :
         {ZSTD_versionNumber(), aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch(), aiGetVersionRevision()})
      out.put(number);
    return digest_of(out.view());
  }();
  return version;
}

}  // namespace brickyard
