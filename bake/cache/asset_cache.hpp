#pragma once

#include "bake/cache/cache_folder.hpp"
#include "bake/import/import.hpp"

namespace brickyard {

/// What `import_mesh` gives, from the cache if the file, and every file that it names, holds what it did. An asset that
/// has lost a texture is not kept, since the message names this machine's folders.
[[nodiscard]] Result<ImportedMesh> import_through(CacheFolder& cache, const std::filesystem::path& path);

}  // namespace brickyard
