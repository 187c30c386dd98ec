#include "runtime/support/collapse.hpp"

#include <algorithm>
#include <map>

#include "runtime/support/columns.hpp"
#include "runtime/support/flood.hpp"

namespace brickyard {
namespace {

/// Where the voxels of a loose piece are.
struct Extent {
  std::vector<ChunkCoord> whole;  // The chunks that hold nothing else.
  VoxelSet rest;
};

Grid copy_of(Draft& draft, const VoxelSet& voxels) {
  Grid piece;
  for (const auto& [at, cells] : voxels) {
    const Chunk& source = *draft.chunk(chunk_of(at));
    Chunk& target = piece.edit(chunk_of(at));
    Brick brick = source.brick(slot_of(at));
    brick.remove(~cells);
    target.put(slot_of(at), std::move(brick));
    for (const VeneerPatch& patch : source.veneers().patches(slot_of(at))) target.put_veneer(patch);
    piece.include(cells.bounds(at));
  }
  return piece;
}

Grid lift(Draft& draft, const Extent& extent) {
  Grid piece = copy_of(draft, extent.rest);
  for (const auto& [at, cells] : extent.rest) draft.remove(at, cells);
  for (const ChunkCoord at : extent.whole) {
    std::shared_ptr<const Chunk> chunk = draft.take(at);
    if (!chunk) continue;
    piece.include(chunk->totals(at).bounds);
    piece.put(at, std::move(chunk));
  }
  return piece;
}

std::vector<GraphNode> nodes_of(SupportGraph& graph, const VoxelSet& voxels) {
  std::vector<GraphNode> nodes;
  for (const auto& [at, cells] : voxels) {
    const RunLabels& labels = graph.labels(chunk_of(at));
    const BrickCoord brick = at;
    corners_of(cells).for_each([&](int cell) {
      const GraphNode node{chunk_of(brick), labels.part_at(ChunkVoxel::of(slot_of(brick), cell).offset())};
      if (nodes.empty() || nodes.back() != node) nodes.push_back(node);
    });
  }
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

bool is_all_bearing(Draft& draft, ChunkCoord at) {
  const Chunk* chunk = draft.all_are_bearing() ? nullptr : draft.chunk(at);
  return !chunk || soft_voxels(*chunk, draft.catalog().materials) == 0;
}

std::vector<Extent> extents_of(Draft& draft, SupportGraph& graph, const std::vector<std::vector<GraphNode>>& loose) {
  std::vector<Extent> extents(loose.size());
  std::map<ChunkCoord, std::vector<Extent*>> owners;  // Of each piece of a chunk; null for those that stay.
  for (std::size_t index = 0; index < loose.size(); ++index) {
    for (const GraphNode node : loose[index]) {
      owners.try_emplace(node.chunk, graph.part(node.chunk).pieces.size()).first->second[node.piece] = &extents[index];
    }
  }
  for (const auto& chunk : owners) {
    const std::vector<Extent*>& owner = chunk.second;
    if (std::ranges::count(owner, owner.front()) == std::ssize(owner) && is_all_bearing(draft, chunk.first)) {
      owner.front()->whole.push_back(chunk.first);
      continue;
    }
    graph.labels(chunk.first).for_each_box([&](std::uint32_t piece, const VoxelBox& box) {
      if (piece < owner.size() && owner[piece]) owner[piece]->rest.add(box.moved(first_voxel(chunk.first).vec()));
    });
  }
  return extents;
}

std::vector<Extent> find_loose(Draft& draft, const Cut& cut) {
  SupportGraph graph(draft);
  auto loose = find_unanchored(graph, nodes_of(graph, rim_of(draft, cut.cells)), cut.kept_anchors);
  std::ranges::sort(loose, {}, [](const std::vector<GraphNode>& nodes) { return nodes.front(); });
  return extents_of(draft, graph, loose);
}

}  // namespace

std::vector<Grid> collapse(Draft& draft, Cut cut, const VoxelSet& placed) {
  std::vector<Grid> pieces;
  for (VoxelSet sand = falling_voxels(draft, cut.cells, placed); !sand.empty();) {
    const VoxelSet heap = sand.take_connected(sand.first());
    pieces.push_back(copy_of(draft, heap));
    for (const auto& [at, cells] : heap) cut.remove(draft, at, cells);
  }
  if (proven_harmless(draft, cut)) return pieces;
  for (const Extent& extent : find_loose(draft, cut)) pieces.push_back(lift(draft, extent));
  return pieces;
}

std::vector<Grid> split(Draft& piece, const Cut& cut) {
  std::vector<Grid> parts;
  if (!proven_harmless(piece, cut)) {
    for (const Extent& extent : find_loose(piece, cut)) parts.push_back(lift(piece, extent));
  }
  if (Grid rest = piece.take_piece(); !rest.resident().empty()) parts.push_back(std::move(rest));
  return parts;
}

}  // namespace brickyard
