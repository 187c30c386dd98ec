#include "bake/volume/voxel_import.hpp"

#include <new>

#include "formats/io/lfs.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/source.hpp"

namespace brickyard {
namespace {

Result<VoxelImport> import_content(ByteView content, bool is_vox) {
  if (content.empty()) return bad_input("the file is empty");
  if (is_lfs_pointer(content)) return bad_input(std::string(lfs_pointer_message));
  try {
    return is_vox ? import_vox(content) : import_vdb(content);
  } catch (const std::bad_alloc&) {
    return fail(Fault::machine, "there is not enough memory to read it");
  }
}

}  // namespace

bool is_voxel_file(const std::filesystem::path& path) {
  return extension_of(path) == ".vox" || extension_of(path) == ".vdb";
}

Result<VoxelImport> import_voxels(const std::filesystem::path& path) {
  BY_TRY(const Bytes content, read_file(path));
  return import_content(content, extension_of(path) == ".vox").map_error([&](const Error& error) {
    return error.in(path.string());
  });
}

}  // namespace brickyard
