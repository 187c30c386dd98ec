#include "formats/vox/scene_graph.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "formats/vox/records.hpp"

namespace brickyard {
namespace {

constexpr int depth_limit = 1024;

bool is_within_reach(glm::ivec3 shift) {
  return glm::all(glm::lessThan(glm::abs(glm::dvec3(shift)), glm::dvec3(coordinate_limit - 4 * vox_model_edge)));
}

/// `_r` has two bits each for the column of the first and of the second row's one, and then the three rows' signs.
VoxPose pose_of(const VoxDictionary& frame, ByteReader& in) {
  VoxPose pose;
  if (!entry_of(frame, "_r").empty()) {
    const int bits = number_at<int>(frame, "_r").value_or(0), first = bits & 3, second = bits >> 2 & 3;
    if (!in.require(first < 3 && second < 3 && first != second)) return {};
    const std::array columns = {first, second, 3 - first - second};
    pose.axes = {};
    for (int row = 0; row < 3; ++row) pose.axes[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
  }
  if (std::string_view text = entry_of(frame, "_t"); !text.empty()) {
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<double> number = take_number<double>(text);
      if (in.require(number && std::abs(*number) < 1 << 30)) pose.shift[axis] = static_cast<int>(std::floor(*number));
    }
  }
  return pose;
}

/// Reads a list of keyframes, each of which gives a value and a dictionary, and returns the earliest value.
template <class Read>
auto first_frame(ByteReader& in, Read&& read) {
  std::optional<typename decltype(read())::first_type> first;
  int earliest = 0;
  for (auto left = in.get<std::uint32_t>(); left > 0 && in.ok(); --left) {
    const auto [value, entries] = read();
    const int frame = number_at<int>(entries, "_f").value_or(0);
    if (!first || frame < earliest) std::tie(first, earliest) = std::pair(value, frame);
  }
  return first;
}

}  // namespace

VoxSceneGraph::Node& VoxSceneGraph::read_node(ByteReader& in) {
  const auto [node, is_new] = nodes_.try_emplace(in.get<std::int32_t>());
  in.require(is_new);
  node->second.hidden = entry_of(get_dictionary(in), "_hidden") == "1";
  return node->second;
}

void VoxSceneGraph::read_transform(ByteReader& in) {
  Node& node = read_node(in);
  node.children = {in.get<std::int32_t>()};
  in.get<std::int32_t>();  // Reserved.
  node.layer = in.get<std::int32_t>();
  const auto read_frame = [&] {
    const VoxDictionary entries = get_dictionary(in);
    return std::pair(pose_of(entries, in), entries);
  };
  node.pose = first_frame(in, read_frame).value_or(VoxPose());
}

void VoxSceneGraph::read_group(ByteReader& in) {
  Node& node = read_node(in);
  for (auto left = in.get<std::uint32_t>(); left > 0 && in.ok(); --left)
    node.children.push_back(in.get<std::int32_t>());
}

void VoxSceneGraph::read_shape(ByteReader& in) {
  Node& node = read_node(in);
  node.model = first_frame(in, [&] {
    const auto model = in.get<std::uint32_t>();
    return std::pair(model, get_dictionary(in));
  });
}

void VoxSceneGraph::read_layer(ByteReader& in) {
  const auto layer = in.get<std::int32_t>();
  if (entry_of(get_dictionary(in), "_hidden") == "1") hidden_layers_.insert(layer);
}

Result<std::vector<VoxInstance>> VoxSceneGraph::instances(std::size_t models) const {
  struct Visit {
    std::int32_t node;
    VoxPose outer;
    int depth;
  };
  std::vector<VoxInstance> instances;
  std::vector<Visit> pending = {{nodes_.begin()->first, {}, 0}};
  for (std::size_t queued = 0; !pending.empty();) {
    const auto [id, outer, depth] = pending.back();
    pending.pop_back();
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) return bad_input(fmt::format("the scene graph uses node {}, which is not there", id));
    if (depth > depth_limit)
      return bad_input(fmt::format("node {} holds itself, or is past the limit of {} levels", id, depth_limit));
    const Node& node = found->second;
    // The root is on no layer, whatever it says.
    if (node.hidden || (depth > 0 && node.layer && hidden_layers_.contains(*node.layer))) continue;
    VoxPose pose{.shift = outer.shift + outer.turned(node.pose.shift)};
    for (int axis = 0; axis < 3; ++axis) pose.axes[axis] = outer.turned(node.pose.axes[axis]);
    if (!is_within_reach(pose.shift))
      return bad_input(fmt::format("node {} is past the limit of {} cells from the origin", id, coordinate_limit));
    if (node.model >= models)
      return bad_input(fmt::format("node {} uses model {}, which is not there", id, *node.model));
    if (node.model) instances.push_back({*node.model, pose});
    queued += node.children.size();
    if (instances.size() > VoxScene::instances_limit || queued > 4 * VoxScene::instances_limit)
      return bad_input(fmt::format("the scene is past the limit of {} instances", VoxScene::instances_limit));
    for (const std::int32_t child : node.children | std::views::reverse) pending.push_back({child, pose, depth + 1});
  }
  return instances;
}

}  // namespace brickyard
