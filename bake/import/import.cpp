#include "bake/import/import.hpp"

#include <algorithm>
#include <array>
#include <new>

#include <malloc.h>

#include "bake/import/assimp_reader.hpp"
#include "bake/import/collada.hpp"
#include "bake/import/fbx.hpp"
#include "bake/import/gltf.hpp"
#include "bake/import/isolation/isolated_job.hpp"
#include "bake/import/obj.hpp"
#include "bake/import/ply.hpp"
#include "bake/import/stl.hpp"
#include "bake/import/three_mf.hpp"
#include "bake/import/transfer.hpp"
#include "formats/io/paths.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

/// Our own code reads the first three; libraries parse the others.
constexpr std::array<std::string_view, 10> extensions{".obj", ".ply", ".stl", ".gltf", ".glb",
                                                      ".fbx", ".dae", ".3ds", ".ifc",  ".3mf"};
constexpr std::ptrdiff_t own_formats = 3;
constexpr std::string_view no_memory_message = "there is not enough memory to read it";

Result<AssimpInput> prepare(std::string_view extension, Bytes content, Companions& companions) {
  if (extension == ".3ds") return AssimpInput{AssimpFormat::studio, std::move(content)};
  if (extension == ".dae") return prepare_collada(content);
  if (extension == ".fbx") return prepare_fbx(content);
  if (extension == ".ifc") return prepare_ifc(content);
  return prepare_gltf(content, companions);
}

Result<Mesh> read_mesh(Bytes content, Companions& companions) {
  if (content.empty()) return bad_input("the file is empty");
  const std::string extension = extension_of(companions.mesh());
  if (extension == ".obj") return read_obj(content, companions);
  if (extension == ".ply") return read_ply(content, companions);
  if (extension == ".stl") return read_stl(content);
  if (extension == ".3mf") return read_3mf(content.size(), companions);
  BY_TRY(const AssimpInput input, prepare(extension, std::move(content), companions));
  return read_with_assimp(input, companions);
}

Result<ImportedMesh> import_here(const fs::path& path) try {
  Companions companions(path);
  BY_TRY(Bytes content, companions.read(path));
  auto mesh = read_mesh(std::move(content), companions);
  BY_CHECK(companions.soundness());
  if (!mesh) return fail(mesh.error().in(path.string()));
  return ImportedMesh{*std::move(mesh), companions.lost(), companions.files_read(), companions.unread(),
                      companions.provenance()};
} catch (const std::bad_alloc&) {
  return fail(Error{Fault::machine, std::string(no_memory_message)}.in(path.string()));
}

/// The request is the working folder, a zero byte, and the path.
void answer_import(const std::string& request, Channel& answer) {
  // Memory that is freed stays for the next use, since the system takes long to give it again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  const std::size_t end = request.find('\0');
  std::error_code ignored;
  fs::current_path(request.substr(0, end), ignored);
  Result<ImportedMesh> outcome = import_here(request.substr(end + 1));
  carry_import(answer, outcome);
}

IsolatedJob import_job("brickyard: import", answer_import);

Result<ImportedMesh> import_apart(const fs::path& path) try {
  std::error_code ignored;
  Result<ImportedMesh> outcome;
  const Result<> ran = import_job.run(fs::current_path(ignored).string() + '\0' + path.string(),
                                      [&](Channel& answer) { carry_import(answer, outcome); });
  if (!ran) return fail(ran.error().in(path.string()));
  return outcome;
} catch (const std::bad_alloc&) {
  return fail(Error{Fault::machine, std::string(no_memory_message)}.in(path.string()));
}

}  // namespace

Result<ImportedMesh> import_mesh(const fs::path& path) {
  const auto* format = std::ranges::find(extensions, extension_of(path));
  if (format == extensions.end()) {
    return bad_input(path.string() + ": is not a .gltf, .glb, .obj, .fbx, .dae, .3ds, .stl, .ply, .ifc or .3mf file");
  }
  return format - extensions.begin() < own_formats ? import_here(path) : import_apart(path);
}

bool is_mesh_file(const fs::path& path) {
  return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

}  // namespace brickyard
