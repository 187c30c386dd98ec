#include "bake/import/three_mf.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "bake/import/isolation/server.hpp"
#include "bake/import/mesh_builder.hpp"
#include "bake/import/three_mf_model.hpp"
#include "formats/image/image.hpp"

namespace brickyard {
namespace {

using Model = ThreeMfModel;

constexpr int nesting_limit = 256;

bool is_index(Model::Id index, std::size_t count) { return static_cast<std::size_t>(index) < count; }

class BuildAssembler {
 public:
  BuildAssembler(const ZipArchive& archive, Companions& companions)
      : archive_(archive), companions_(companions), maker_(companions, [&archive](const std::string& part) {
          return std::optional(archive.read(part).and_then([&](const Bytes& it) { return decode_image(it, part); }));
        }) {}

  Result<Mesh> assemble() && {
    BY_TRY(const std::string root_part, find_root_part(archive_));
    BY_TRY(const Model* root, model(root_part));
    const FileFrame frame = FileFrame{root->metres, glm::dmat3(1), true}.with(Units::automatic, UpAxis::z);
    BY_CHECK(count_triangles(root->build, 1));
    for (const Model::Use& item : root->build) BY_CHECK(add_use(item, {glm::dmat4(frame.axes * frame.metres)}));
    return std::move(builder_).finish(frame);
  }

 private:
  struct Place {
    glm::dmat4 transform;
    std::optional<std::uint32_t> node;
    int depth = 0;
  };

  Result<const Model*> model(const std::string& part) {
    if (!models_.contains(part)) {
      BY_TRY(models_[part], read_model_part(archive_, part));
    }
    return &models_.at(part);
  }

  Result<const Model::Object*> object_of(const Model::Use& use, int depth) {
    if (depth > nesting_limit)
      return bad_input(
          fmt::format("object {} contains itself, or nests past the limit of {}", use.object, nesting_limit));
    BY_TRY(const Model* owner, model(use.part));
    const auto found = owner->objects.find(use.object);
    if (found == owner->objects.end()) return bad_input(fmt::format("{}: there is no object {}", use.part, use.object));
    return &found->second;
  }

  /// Components can multiply a small file into more than memory holds. An object with no face counts as one.
  Result<std::size_t> count_triangles(std::span<const Model::Use> uses, int depth) {
    std::size_t sum = 0;
    for (const Model::Use& use : uses) {
      BY_TRY(const Model::Object* object, object_of(use, depth));
      if (!object->is_aid && !triangles_.contains(object)) {
        BY_TRY(const std::size_t held, count_triangles(object->components, depth + 1));
        triangles_[object] = std::max<std::size_t>(object->faces.size() + held, 1);
      }
      sum += object->is_aid ? 1 : triangles_[object];
      if (sum > triangle_limit) return bad_input(fmt::format("is past the limit of {} triangles", triangle_limit));
    }
    return sum;
  }

  Result<> add_use(const Model::Use& use, Place place) {
    BY_TRY(const Model::Object* found, object_of(use, ++place.depth));
    const Model::Object& object = *found;
    if (object.is_aid) return {};
    place.transform *= use.transform;
    if (!object.name.empty()) place.node = builder_.add_node({object.name, place.node});
    BY_CHECK(add_faces(models_.at(use.part), object, place).map_error([&](const Error& error) {
      return error.in(fmt::format("object {}", use.object));
    }));
    for (const Model::Use& component : object.components) BY_CHECK(add_use(component, place));
    return {};
  }

  Result<> add_faces(const Model& owner, const Model::Object& object, const Place& place) {
    const auto position_of = [&](glm::vec3 vertex) { return glm::vec3(place.transform * glm::dvec4(vertex, 1)); };
    const std::uint32_t first = builder_.vertex_count();
    for (const glm::vec3& vertex : object.vertices) builder_.add_vertex(position_of(vertex), {}, {});
    const bool mirrored = glm::determinant(place.transform) < 0;
    for (const Model::Face& face : object.faces) {
      const Model::Properties& list = properties_of(face, owner);
      BY_TRY(const SurfaceRecipe* recipe, recipe_of(face, list));
      const VertexData data{!list.uvs.empty(), !list.colors.empty()};
      std::array<std::uint32_t, 3> corners{};
      for (int at = 0; at < 3; ++at) {
        const Model::Id vertex = face.vertices[at], pick = face.picks[at];
        if (!is_index(vertex, object.vertices.size()))
          return bad_input(fmt::format("a face uses vertex {}, but there are {}", vertex, object.vertices.size()));
        corners[at] =
            data == VertexData{}
                ? first + static_cast<std::uint32_t>(vertex)
                : builder_.add_vertex(position_of(object.vertices[vertex]),
                                      data.uvs ? std::optional(recipe->mapping.mesh_uv(list.uvs[pick])) : std::nullopt,
                                      data.colors ? std::optional(list.colors[pick]) : std::nullopt);
      }
      if (mirrored) std::swap(corners[1], corners[2]);
      const auto [surface, is_new] = surfaces_.try_emplace({recipe, place.node});
      if (is_new) surface->second = builder_.add_surface(maker_.make(*recipe, data), place.node);
      BY_CHECK(builder_.add_polygon(corners, surface->second));
    }
    return {};
  }

  const Model::Properties& properties_of(const Model::Face& face, const Model& owner) {
    if (!face.properties) return bare_;
    if (const auto found = owner.properties.find(*face.properties); found != owner.properties.end())
      return found->second;
    if (!std::exchange(has_unread_group_, true)) {
      companions_.report_lost("property group",
                              {Fault::input, fmt::format("{} is not read, so its faces have no colour; "
                                                         "only base materials, colour groups and textures are",
                                                         *face.properties)});
    }
    return bare_;
  }

  /// Checks the face's picks.
  [[nodiscard]] Result<const SurfaceRecipe*> recipe_of(const Model::Face& face, const Model::Properties& list) const {
    if (&list == &bare_) return bare_.materials.data();
    const std::size_t varied = list.uvs.empty() ? list.colors.size() : list.uvs.size();
    const std::size_t count = varied > 0 ? varied : list.materials.size();
    const bool is_mixed = !list.uvs.empty() && !list.colors.empty();
    if (list.materials.empty() || is_mixed ||
        !std::ranges::all_of(face.picks, [&](Model::Id pick) { return is_index(pick, count); }))
      return bad_input(fmt::format("a face uses a property that group {} does not have", *face.properties));
    return &list.materials[varied > 0 ? 0 : face.picks[0]];
  }

  const ZipArchive& archive_;
  Companions& companions_;
  const Model::Properties bare_{.materials = std::vector<SurfaceRecipe>(1)};
  SurfaceMaker maker_;
  MeshBuilder builder_;
  std::map<std::string, Model> models_;
  std::map<const Model::Object*, std::size_t> triangles_;  // With those of its components.
  std::map<std::pair<const SurfaceRecipe*, std::optional<std::uint32_t>>, std::uint32_t> surfaces_;
  bool has_unread_group_ = false;
};

}  // namespace

Result<Mesh> read_3mf(std::uint64_t bytes, Companions& companions) {
  const Allowance allowance = Allowance::for_file(bytes);
  BY_TRY(const ZipArchive archive, ZipArchive::open(companions.mesh()));
  return BuildAssembler(archive, companions).assemble();
}

}  // namespace brickyard
