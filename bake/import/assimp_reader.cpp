#include "bake/import/assimp_reader.hpp"

#include <array>
#include <memory>

#include <assimp/BaseImporter.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include "bake/import/assimp_nodes.hpp"
#include "bake/import/assimp_scene.hpp"
#include "bake/import/isolation/server.hpp"
#include "bake/import/words.hpp"

namespace brickyard {
namespace {

struct FormatNames {
  const char* file;  ///< What Assimp is told the file is called; the extension chooses its parser.
  const char* title;
};

FormatNames names_of(AssimpFormat format) {
  constexpr std::array<FormatNames, 5> names{
      {{"mesh.gltf", "glTF"}, {"mesh.fbx", "FBX"}, {"mesh.dae", "Collada"}, {"mesh.3ds", "3DS"}, {"mesh.ifc", "IFC"}}};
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

/// Assimp tells only its log of the IFC shapes that it leaves out.
class OmissionLog final : public Assimp::LogStream {
 public:
  explicit OmissionLog(Companions& companions) : companions_(companions) {
    Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
        ->attachStream(this, Assimp::Logger::Warn | Assimp::Logger::Err);
  }
  OmissionLog(const OmissionLog&) = delete;
  OmissionLog& operator=(const OmissionLog&) = delete;
  ~OmissionLog() override {
    Assimp::DefaultLogger::get()->detachStream(this, 0);
    Assimp::DefaultLogger::kill();
  }

  void write(const char* message) override {
    const std::string_view said = trimmed(message);
    for (const std::string_view shapeless : {"IfcColour", "is IfcPolyline", "CurveSet", "is IfcCartesianPoint"}) {
      if (said.find(shapeless) != std::string_view::npos) return;
    }
    for (const std::string_view start :
         {"skipping unknown", "expected Ifc", "encountered unsupported", "could not generate"}) {
      if (const std::size_t at = said.find(start); at != std::string_view::npos) {
        const std::string_view what = said.substr(at);
        return companions_.report_unread(what.substr(0, what.find(" id is")));
      }
    }
  }

 private:
  Companions& companions_;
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
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
}

bool assimp_turns_fbx_upright() { return std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 4U); }

FileFrame fbx_frame(const aiMetadata& settings) {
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
  return {metres, glm::determinant(axes) == 0 ? glm::dmat3(1) : axes, true};
}

/// Of Collada, 3DS and IFC, Assimp has put it into the root's transform.
FileFrame frame_of(const aiScene& scene, AssimpFormat format) {
  if (format == AssimpFormat::fbx && scene.mMetaData) return fbx_frame(*scene.mMetaData);
  if (format == AssimpFormat::fbx || format == AssimpFormat::gltf) return {.states_units = true};
  const glm::dmat3 root = transform_of(*scene.mRootNode);
  const double metres = glm::length(root[0]);
  const FileFrame frame{metres > 0 ? metres : 1, glm::dmat3(1), format != AssimpFormat::studio};
  const bool is_z_up = format != AssimpFormat::collada || root[2].y > 0;
  return frame.with(Units::automatic, is_z_up ? UpAxis::z : root[0].y > 0 ? UpAxis::x : UpAxis::y);
}

const aiScene* parse(Assimp::Importer& importer, const AssimpInput& input, Companions& companions) {
  std::uint64_t bytes = input.content.size();
  for (const auto& [name, buffer] : input.buffers) bytes += buffer.size();
  const Allowance allowance = Allowance::for_file(bytes);
  std::optional<OmissionLog> log;
  if (input.format == AssimpFormat::ifc) log.emplace(companions);
  const bool needs_scale = input.format == AssimpFormat::fbx && assimp_turns_fbx_upright();
  return importer.ReadFile(names_of(input.format).file, needs_scale ? unsigned{aiProcess_GlobalScale} : 0);
}

}  // namespace

Result<Mesh> read_with_assimp(const AssimpInput& input, Companions& companions) {
  // The process is about to end, which frees a scene's many small parts faster than a destructor.
  static Assimp::Importer& importer = *new Assimp::Importer;
  configure(importer);
  importer.SetIOHandler(new InputFiles(input));

  const aiScene* scene = parse(importer, input, companions);
  if (!scene || !scene->mRootNode) {
    std::string_view cause = trimmed(importer.GetErrorString());
    if (cause.ends_with('.')) cause.remove_suffix(1);
    if (cause.starts_with("FBX-Tokenize"))
      return bad_input("is cut short or damaged; copy or export it again (" + std::string(cause.substr(13)) + ')');
    return bad_input(std::string("cannot be read as ") + names_of(input.format).title + ": " + std::string(cause));
  }
  const FileFrame frame = frame_of(*scene, input.format);
  const bool needs_frame = input.format == AssimpFormat::fbx && !assimp_turns_fbx_upright();
  return flatten_scene(*scene, input, frame, needs_frame ? glm::dmat4(frame.axes * frame.metres) : glm::dmat4(1),
                       companions);
}

}  // namespace brickyard
