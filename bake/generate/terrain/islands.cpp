#include "bake/generate/terrain/islands.hpp"

#include <array>
#include <bit>
#include <map>
#include <queue>
#include <tuple>

namespace brickyard {
namespace {

constexpr std::array<glm::ivec2, 4> column_steps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

int lowest_layer_of(LayerBits bits) {
  const auto low = static_cast<std::uint64_t>(bits);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(bits >> 64));
}

/// The whole runs of `solid` in which one of `seeds` lies.
LayerBits runs_at(LayerBits solid, LayerBits seeds) {
  seeds &= solid;
  const bool is_one_run = ((solid + (solid & -solid)) & solid) == 0;
  if (seeds == 0 || is_one_run) return seeds == 0 ? 0 : solid;
  LayerBits up = solid, down = solid;
  for (int step = 1; step < 128; step *= 2) {
    seeds |= (seeds << step & up) | (seeds >> step & down);
    up &= up << step;
    down &= down >> step;
  }
  return seeds;
}

/// Searches a terrain for a way to its floor. It works out only the blocks that a search enters, and keeps them.
class Footing {
 public:
  explicit Footing(const TerrainField& field) : field_(field) {}

  /// `start` is solid.
  bool holds(VoxelCoord start) {
    Frontier open;
    enter(start, 1, open);
    while (!open.empty() && !open.top().is_held) {
      const Run run = open.top();
      open.pop();
      const int first = run.lowest.y & -block_height, end = first + block_height;
      for (const glm::ivec2 step : column_steps)
        enter({run.lowest.x + step.x, first, run.lowest.z + step.y}, run.layers, open);
      if (run.lowest.y == first) enter({run.lowest.x, first - 1, run.lowest.z}, 1, open);
      if (run.layers >> (block_height - 1) != 0) enter({run.lowest.x, end, run.lowest.z}, 1, open);
    }
    const bool found = !open.empty();
    for (auto& [at, block] : blocks_) {
      for (int i = 0; i < block_columns; ++i) block.held[i] |= found ? block.seen[i] : 0;
      block.seen = {};
    }
    return found;
  }

 private:
  static constexpr int block_edge = 16, block_height = 64, block_columns = block_edge * block_edge;

  struct Block {
    TerrainGround ground;
    std::array<LayerBits, block_columns> seen{}, held{};
  };
  /// Solid voxels of one column of one block.
  struct Run {
    VoxelCoord lowest;
    LayerBits layers;
    bool is_held;
    int turn;

    /// The latest goes first among equals, so that a search crosses a level ceiling and does not cover it.
    bool operator<(const Run& other) const {
      return std::tuple(is_held, -lowest.y, turn) < std::tuple(other.is_held, -other.lowest.y, other.turn);
    }
  };
  using Frontier = std::priority_queue<Run>;

  /// `seeds` count from `at`, and stay within its block.
  void enter(VoxelCoord at, LayerBits seeds, Frontier& open) {
    const VoxelCoord first{at.x & -block_edge, at.y & -block_height, at.z & -block_edge};
    const auto [entry, is_new] = blocks_.try_emplace(first);
    Block& block = entry->second;
    if (is_new) block.ground.find(field_, {first, first + glm::ivec3(block_edge, block_height, block_edge)});
    const int index = block.ground.index_at(at.x, at.z);
    const LayerBits layers = runs_at(block.ground.solid[index] & ~block.seen[index], seeds << (at.y - first.y));
    if (layers == 0) return;
    block.seen[index] |= layers;
    const int lowest = first.y + lowest_layer_of(layers);
    const bool is_held =
        lowest == field_.floor() || block.ground.columns[index].hollow == 0 || (block.held[index] & layers) != 0;
    open.push({{at.x, lowest, at.z}, layers, is_held, ++turns_});
  }

  const TerrainField& field_;
  std::map<VoxelCoord, Block> blocks_;
  int turns_ = 0;
};

/// Some layers of the column at this x and z.
using ColumnPart = std::pair<glm::ivec2, LayerBits>;

/// Takes the piece that holds the lowest voxel of a column out of `left`.
void take_piece(const TerrainGround& ground, glm::ivec2 start, std::vector<LayerBits>& left,
                std::vector<ColumnPart>& piece) {
  const auto take = [&](glm::ivec2 at, LayerBits seeds) {
    if (!ground.box.contains({at.x, ground.box.min.y, at.y})) return;
    LayerBits& own = left[ground.index_at(at.x, at.y)];
    if ((own & seeds) == 0) return;
    own &= ~piece.emplace_back(at, runs_at(own, seeds)).second;
  };
  const LayerBits first = left[ground.index_at(start.x, start.y)];
  piece.clear();
  take(start, first & -first);
  for (std::size_t next = 0; next < piece.size(); ++next) {
    const auto [at, layers] = piece[next];
    for (const glm::ivec2 step : column_steps) take(at + step, layers);
  }
}

}  // namespace

void remove_islands(const TerrainField& field, TerrainGround& ground) {
  if (!field.has_caves()) return;
  Footing footing(field);
  const auto stands = [&](const std::vector<ColumnPart>& piece) {
    VoxelCoord lowest{0, ground.box.max.y, 0};
    for (const auto& [at, layers] : piece) {
      const int y = ground.box.min.y + lowest_layer_of(layers);
      if (y == field.floor() || ground.columns[ground.index_at(at.x, at.y)].hollow == 0) return true;
      if (y < lowest.y) lowest = {at.x, y, at.y};
    }
    return footing.holds(lowest);
  };
  std::vector<LayerBits> left = ground.solid;
  std::vector<ColumnPart> piece;
  for (int z = ground.box.min.z; z < ground.box.max.z; ++z) {
    for (int x = ground.box.min.x; x < ground.box.max.x; ++x) {
      while (left[ground.index_at(x, z)] != 0) {
        take_piece(ground, {x, z}, left, piece);
        if (stands(piece)) continue;
        for (const auto& [at, layers] : piece) ground.solid[ground.index_at(at.x, at.y)] &= ~layers;
      }
    }
  }
}

}  // namespace brickyard
