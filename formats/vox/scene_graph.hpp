#pragma once

#include <map>
#include <set>

#include "formats/vox/vox_scene.hpp"

namespace brickyard {

/// A .vox file's nodes and layers. What is malformed makes the reader of its chunk refuse.
class VoxSceneGraph {
 public:
  void read_transform(ByteReader& in);
  void read_group(ByteReader& in);
  void read_shape(ByteReader& in);
  void read_layer(ByteReader& in);

  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  /// Those that show, in the graph's order.
  [[nodiscard]] Result<std::vector<VoxInstance>> instances(std::size_t models) const;

 private:
  struct Node {
    bool hidden = false;
    std::optional<std::int32_t> layer;
    VoxPose pose;
    std::vector<std::int32_t> children;
    std::optional<std::uint32_t> model;
  };

  Node& read_node(ByteReader& in);

  std::map<std::int32_t, Node> nodes_;
  std::set<std::int32_t> hidden_layers_;
};

}  // namespace brickyard
