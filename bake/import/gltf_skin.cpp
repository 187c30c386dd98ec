#include "bake/import/gltf_skin.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

namespace brickyard {
namespace {

using Json = nlohmann::json;
/// For each joint, from the mesh's space to the scene's.
using JointMoves = std::vector<glm::dmat4>;

glm::dmat4 local_transform(const Json& node) {
  if (node.contains("matrix")) return glm::make_mat4(node.at("matrix").get<std::array<double, 16>>().data());
  const auto shift = node.value("translation", std::array{0.0, 0.0, 0.0});
  const auto turn = node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0});
  const auto scale = node.value("scale", std::array{1.0, 1.0, 1.0});
  glm::dmat4 transform = glm::mat4_cast(glm::dquat(turn[3], turn[0], turn[1], turn[2]));
  for (int axis = 0; axis < 3; ++axis) transform[axis] *= scale[axis];
  transform[3] = {shift[0], shift[1], shift[2], 1};
  return transform;
}

bool is_bind_pose(const JointMoves& moves) {
  return std::ranges::all_of(moves, [&](const glm::dmat4& move) {
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int column) {
      return glm::distance(move[column], moves[0][column]) <= 1e-4 * glm::length(moves[0][column]);
    });
  });
}

class Skinner {
 public:
  Skinner(Json& document, GltfData& data, Companions& companions)
      : document_(document), data_(data), companions_(companions) {
    for (std::size_t node = 0; node < document.at("nodes").size(); ++node) {
      for (const std::size_t child : document["nodes"].at(node).value("children", Json::array()))
        parents_[child] = node;
    }
  }

  /// Returns where the node's mesh then stands.
  Result<std::optional<glm::dmat4>> pose(Json& node) {
    Json mesh = document_.at("meshes").at(node.at("mesh").get<std::size_t>());
    Json& primitives = mesh.at("primitives");
    const auto is_bound = [](const Json& primitive) { return primitive.at("attributes").contains("JOINTS_0"); };
    if (std::none_of(primitives.begin(), primitives.end(), is_bound)) return std::nullopt;
    BY_TRY(JointMoves moves, moves_of(document_.at("skins").at(node.at("skin").get<std::size_t>())));
    if (is_bind_pose(moves)) return moves[0];
    const auto is_packed = [](const Json& primitive) {
      return primitive.value("extensions", Json::object()).contains("KHR_draco_mesh_compression");
    };
    if (std::any_of(primitives.begin(), primitives.end(), is_packed)) {
      companions_.report_unread("the pose of a skin that is compressed with Draco; it follows its first joint alone");
      return moves[0];
    }

    // A mirror stays in the placement, which turns the faces outward again.
    glm::dmat4 mirror(1);
    if (glm::determinant(moves[0]) < 0) mirror[0][0] = -1;
    for (glm::dmat4& move : moves) move = mirror * move;
    for (Json& primitive : primitives) BY_CHECK(move_vertices(primitive.at("attributes"), moves));
    node["mesh"] = document_["meshes"].size();
    document_["meshes"].push_back(std::move(mesh));
    return mirror;
  }

 private:
  Result<JointMoves> moves_of(const Json& skin) const {
    JointMoves moves;
    for (std::size_t node : skin.at("joints")) {
      glm::dmat4& move = moves.emplace_back(local_transform(document_.at("nodes").at(node)));
      for (std::size_t steps = 0; parents_.contains(node); ++steps) {
        if (steps == parents_.size()) return bad_input(fmt::format("node {} contains itself", node));
        node = parents_.at(node);
        move = local_transform(document_.at("nodes").at(node)) * move;
      }
    }
    if (moves.empty()) return bad_input("its skin has no joints");
    if (!skin.contains("inverseBindMatrices")) return moves;
    BY_TRY(const GltfValues binds, data_.read(skin.at("inverseBindMatrices")));
    if (binds.width != 16 || binds.count() < moves.size()) return bad_input("its skin lacks a matrix for a joint");
    for (std::size_t joint = 0; joint < moves.size(); ++joint)
      moves[joint] *= glm::make_mat4(&binds.numbers[16 * joint]);
    return moves;
  }

  Result<> move_vertices(Json& attributes, const JointMoves& moves) {
    if (!attributes.contains("POSITION")) return {};
    BY_TRY(GltfValues points, data_.read(attributes.at("POSITION")));
    if (points.width != 3) return bad_input("its positions do not have 3 numbers each");
    const auto point = [&](std::size_t vertex) { return glm::dvec4(glm::make_vec3(&points.numbers[3 * vertex]), 1); };
    std::vector<glm::dvec4> sums(points.count(), glm::dvec4(0));  // The fourth number is the sum of the weights.
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      BY_TRY(const GltfValues joints, data_.read(attributes.at(fmt::format("JOINTS_{}", set))));
      BY_TRY(const GltfValues weights, data_.read(attributes.at(fmt::format("WEIGHTS_{}", set))));
      if (joints.count() != sums.size() || weights.numbers.size() != joints.numbers.size())
        return bad_input("its joints, weights and positions differ in number");
      for (std::size_t at = 0; at < joints.numbers.size(); ++at) {
        const double joint = joints.numbers[at], weight = weights.numbers[at];
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < static_cast<double>(moves.size())))
          return bad_input(fmt::format("a vertex uses joint {}, but its skin has {}", joint, moves.size()));
        sums[at / joints.width] += weight * (moves[static_cast<std::size_t>(joint)] * point(at / joints.width));
      }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
      const glm::dvec4 moved = sums[vertex].w > 0 ? sums[vertex] / sums[vertex].w : moves[0] * point(vertex);
      std::copy_n(glm::value_ptr(moved), 3, &points.numbers[3 * vertex]);
    }
    attributes["POSITION"] = document_.at("accessors").size();
    document_["accessors"].push_back(data_.store_floats(points, "VEC3"));
    return {};
  }

  Json& document_;
  GltfData& data_;
  Companions& companions_;
  std::map<std::size_t, std::size_t> parents_;
};

}  // namespace

Result<> apply_skins(Json& document, GltfData& data, std::vector<NodeNote>& notes, Companions& companions) {
  if (!document.contains("skins")) return {};
  Skinner skinner(document, data, companions);
  for (std::size_t index = 0; index < notes.size(); ++index) {
    Json& node = document["nodes"].at(index);
    if (!node.contains("skin") || !node.contains("mesh")) continue;
    const auto place = skinner.pose(node);
    if (!place) return fail(place.error().in(fmt::format("node {}", index)));
    notes[index].skin_place = *place;
  }
  return {};
}

}  // namespace brickyard
