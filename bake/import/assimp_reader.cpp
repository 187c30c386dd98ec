#include "bake/import/assimp_reader.hpp"

#include <array>
#include <memory>

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include "bake/import/assimp_scene.hpp"
#include "bake/import/words.hpp"

namespace brickyard {
namespace {

struct FormatNames {
  const char* file;  ///< What Assimp is told the file is called; the extension chooses its parser.
  const char* title;
};

FormatNames names_of(AssimpFormat format) {
  constexpr std::array<FormatNames, 4> names{
      {{"mesh.gltf", "glTF"}, {"mesh.fbx", "FBX"}, {"mesh.dae", "Collada"}, {"mesh.3ds", "3DS"}}};
  return names[static_cast<std::size_t>(format)];
}

class InputFiles final : public Assimp::IOSystem {
 public:
  explicit InputFiles(const AssimpInput& input) : input_(input) {}

  bool Exists(const char* name) const override { return find(name) != nullptr; }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const Bytes* bytes = find(name);
    return bytes ? new Assimp::MemoryIOStream(bytes->data(), bytes->size()) : nullptr;
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  [[nodiscard]] const Bytes* find(const char* path) const {
    const std::string name = std::filesystem::path(path).filename().string();
    if (name == names_of(input_.format).file) return &input_.content;
    const auto buffer = input_.buffers.find(name);
    return buffer == input_.buffers.end() ? nullptr : &buffer->second;
  }

  const AssimpInput& input_;
};

/// With two parsers for one extension, Assimp parses a file once for each to choose, and hides the cause of a failure.
void drop_gltf_1_parser(Assimp::Importer& importer) {
  for (std::size_t at = 0; at < importer.GetImporterCount(); ++at) {
    if (std::string_view(importer.GetImporterInfo(at)->mName) != "glTF Importer") continue;
    const std::unique_ptr<Assimp::BaseImporter> parser(importer.GetImporter(at));
    importer.UnregisterLoader(parser.get());
    return;
  }
}

void configure(Assimp::Importer& importer) {
  drop_gltf_1_parser(importer);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
}

bool assimp_turns_fbx_upright() { return std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 4U); }

/// From the axes and the unit that an FBX file states, to metres with Y up.
glm::dmat4 fbx_frame(const aiMetadata& settings) {
  float centimetres = 1;
  double precise = 1;
  if (!settings.Get("UnitScaleFactor", precise) && settings.Get("UnitScaleFactor", centimetres)) precise = centimetres;
  const double metres = precise > 0 ? precise / 100 : 0.01;

  glm::dmat3 axes(0);
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    std::int32_t axis = row, sign = 1;
    settings.Get(name, axis);
    settings.Get(name + "Sign", sign);
    if (axis >= 0 && axis < 3) axes[axis][row] = sign < 0 ? -1 : 1;
    ++row;
  }
  return {(glm::determinant(axes) == 0 ? glm::dmat3(1) : axes) * metres};
}

}  // namespace

Result<Mesh> read_with_assimp(const AssimpInput& input, Companions& companions) {
  Assimp::Importer importer;
  configure(importer);
  importer.SetIOHandler(new InputFiles(input));

  const bool is_fbx = input.format == AssimpFormat::fbx;
  const bool needs_frame = is_fbx && !assimp_turns_fbx_upright();
  const FormatNames names = names_of(input.format);
  const aiScene* scene = importer.ReadFile(names.file, is_fbx && !needs_frame ? unsigned{aiProcess_GlobalScale} : 0);
  if (!scene || !scene->mRootNode) {
    std::string_view cause = trimmed(importer.GetErrorString());
    if (cause.ends_with('.')) cause.remove_suffix(1);
    return bad_input(std::string("cannot be read as ") + names.title + ": " + std::string(cause));
  }
  const glm::dmat4 frame = needs_frame && scene->mMetaData ? fbx_frame(*scene->mMetaData) : glm::dmat4(1);
  return flatten_scene(*scene, input.format, frame, companions);
}

}  // namespace brickyard
