#include "bake/import/import.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "bake/import/assimp_reader.hpp"
#include "bake/import/gltf.hpp"
#include "bake/import/obj.hpp"
#include "bake/import/ply.hpp"
#include "bake/import/stl.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

constexpr std::array<std::string_view, 8> extensions{".gltf", ".glb", ".obj", ".fbx", ".dae", ".3ds", ".stl", ".ply"};

std::string extension_of(const std::filesystem::path& path) { return fold_case(path.extension().string()); }

/// Assimp reads text only as UTF-8.
Result<AssimpInput> prepare_text(AssimpFormat format, ByteView content) {
  BY_TRY(const std::string text, decode_text(content));
  return AssimpInput{format, Bytes(text.begin(), text.end()), {}};
}

/// Assimp gives a Collada mesh without a material the one whose id sorts first, so that one must stand for none.
AssimpInput with_blank_material(AssimpInput collada) {
  constexpr std::string_view blank =
      R"(<library_effects><effect id="!"/></library_effects><library_materials>)"
      R"(<material id="!" name="DefaultMaterial"><instance_effect url="#!"/></material></library_materials>)";
  if (const std::size_t end = text_of(collada.content).rfind("</COLLADA"); end != std::string_view::npos) {
    collada.content.insert(collada.content.begin() + static_cast<std::ptrdiff_t>(end), blank.begin(), blank.end());
  }
  return collada;
}

Result<AssimpInput> prepare(std::string_view extension, Bytes content, Companions& companions) {
  if (extension == ".3ds") return AssimpInput{AssimpFormat::studio, std::move(content), {}};
  if (extension == ".dae") return prepare_text(AssimpFormat::collada, content).map(with_blank_material);
  if (extension != ".fbx") return prepare_gltf(content, companions);
  if (!text_of(content).starts_with("Kaydara FBX Binary")) return prepare_text(AssimpFormat::fbx, content);
  return AssimpInput{AssimpFormat::fbx, std::move(content), {}};
}

Result<Mesh> read_mesh(Bytes content, Companions& companions) {
  if (content.empty()) return bad_input("the file is empty");
  const std::string extension = extension_of(companions.mesh());
  try {
    if (extension == ".obj") return read_obj(content, companions);
    if (extension == ".ply") return read_ply(content, companions);
    if (extension == ".stl") return read_stl(content);
    BY_TRY(const AssimpInput input, prepare(extension, std::move(content), companions));
    return read_with_assimp(input, companions);
  } catch (const std::bad_alloc&) {
    return fail(Fault::machine, "there is not enough memory to read it");
  }
}

}  // namespace

Result<ImportedMesh> import_mesh(const std::filesystem::path& path) {
  if (!is_mesh_file(path)) {
    return bad_input(path.string() + ": is not a .gltf, .glb, .obj, .fbx, .dae, .3ds, .stl or .ply file");
  }
  Companions companions(path);
  BY_TRY(Bytes content, companions.read(path));
  auto mesh = read_mesh(std::move(content), companions);
  if (!mesh) return fail(mesh.error().in(path.string()));
  return ImportedMesh{*std::move(mesh), companions.lost(), companions.files_read()};
}

bool is_mesh_file(const std::filesystem::path& path) {
  return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

}  // namespace brickyard
