#include "bake/lint/floating.hpp"

#include <map>

#include "runtime/support/run_labels.hpp"

namespace brickyard {
namespace {

ChunkRows rows_of_form(const Chunk& chunk, const MaterialTable& materials, Form form) {
  ChunkMask mask;
  ChunkRows rows;
  copy_form(chunk, materials, form, mask);
  to_rows(mask, rows);
  return rows;
}

/// Its parts are numbered as the chunk's support numbers its pieces.
RunLabels labels_of(const Chunk& chunk, const MaterialTable& materials) {
  return RunLabels(rows_of_form(chunk, materials, Form::cube));
}

/// The voxels of the boxes that `pick` makes of each piece's own.
ChunkRows rows_of(const RunLabels& labels, const std::function<VoxelBox(std::uint32_t piece, const VoxelBox&)>& pick) {
  ChunkRows rows{};
  labels.for_each_box([&](std::uint32_t piece, const VoxelBox& own) {
    const VoxelBox box = pick(piece, own);
    for (int y = box.min.y; y < box.max.y; ++y) {
      for (int z = box.min.z; z < box.max.z; ++z) rows[row_of(y, z)] |= bit_range(box.min.x, box.max.x);
    }
  });
  return rows;
}

ChunkRows rows_of(const RunLabels& labels, const ChunkSupport& support, bool grounded) {
  return rows_of(labels, [&](std::uint32_t piece, const VoxelBox& box) {
    return support.pieces[piece].grounded == grounded ? box : VoxelBox{};
  });
}

void for_each_brick(const ChunkRows& rows, const std::function<void(int slot, const BrickMask&)>& visit) {
  ChunkMask mask;
  to_bricks(rows, mask);
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    if (mask[slot].any()) visit(slot, mask[slot]);
  }
}

/// The voxels that reach an anchor, read a chunk at a time and kept for a while.
class HeldVoxels {
 public:
  HeldVoxels(const BakedChunks& chunks, const MaterialTable& materials) : chunks_(chunks), materials_(materials) {}

  [[nodiscard]] bool any_in(const ChunkBox& box) const {
    bool any = false;
    box.for_each([&](ChunkCoord at) { any = any || holder(at); });
    return any;
  }

  /// Nothing also after an error, which `outcome` keeps.
  std::optional<VoxelCoord> first_in(const VoxelBox& box) {
    std::optional<VoxelCoord> found;
    chunks_in(box).for_each([&](ChunkCoord at) {
      const ChunkRows* rows = found ? nullptr : rows_at(at);
      const VoxelBox own = box.intersection(voxels_of(at)).moved(-first_voxel(at).vec());
      for (int y = own.min.y; rows && !found && y < own.max.y; ++y) {
        for (int z = own.min.z; !found && z < own.max.z; ++z) {
          if (const std::uint64_t row = (*rows)[row_of(y, z)] & bit_range(own.min.x, own.max.x))
            found = first_voxel(at) + glm::ivec3(std::countr_zero(row), y, z);
        }
      }
    });
    return found;
  }
  [[nodiscard]] const Result<>& outcome() const { return outcome_; }

 private:
  static constexpr std::size_t kept_limit = 256;

  [[nodiscard]] const ChunkEntry* holder(ChunkCoord at) const {
    const ChunkEntry* entry = chunks_.find(at);
    return entry && std::ranges::any_of(entry->support.pieces, &Piece::grounded) ? entry : nullptr;
  }

  const ChunkRows* rows_at(ChunkCoord at) {
    if (kept_.size() > kept_limit) kept_.clear();
    const auto [known, is_new] = kept_.try_emplace(at);
    if (const ChunkEntry* entry = is_new ? holder(at) : nullptr) {
      const auto chunk = chunks_.read(*entry);
      if (chunk) {
        known->second = std::make_unique<ChunkRows>(rows_of(labels_of(**chunk, materials_), entry->support, true));
      } else {
        outcome_ = fail(chunk.error());
      }
    }
    return known->second.get();
  }

  const BakedChunks& chunks_;
  const MaterialTable& materials_;
  std::map<ChunkCoord, std::unique_ptr<ChunkRows>> kept_;
  Result<> outcome_;
};

}  // namespace

FloatingPieces FloatingPieces::of(std::span<ChunkEntry> entries) {
  FloatingPieces floating;
  floating.pieces = link(entries, &floating.parts);
  return floating;
}

std::uint64_t FloatingPieces::voxels() const {
  std::uint64_t sum = 0;
  for (const FloatingPiece& piece : pieces) sum += piece.voxels;
  return sum;
}

std::vector<std::span<const FloatingPart>> FloatingPieces::parts_by_chunk() const {
  std::vector<std::span<const FloatingPart>> groups;
  for (auto first = parts.begin(); first != parts.end(); first += std::ssize(groups.back()))
    groups.emplace_back(first, std::ranges::upper_bound(parts, first->entry, {}, &FloatingPart::entry));
  return groups;
}

Result<std::vector<std::optional<EdgeJoint>>> find_edge_joints(const FloatingPieces& floating,
                                                               const BakedChunks& chunks,
                                                               const MaterialTable& materials) {
  std::vector<std::optional<EdgeJoint>> joints(floating.pieces.size());
  HeldVoxels held(chunks, materials);
  for (const std::span<const FloatingPart> parts : floating.parts_by_chunk()) {
    const ChunkEntry& entry = chunks.entries[parts.front().entry];
    if (!held.any_in(chunks_in(voxels_of(entry.at).grown(1)))) continue;
    BY_TRY(const auto chunk, chunks.read(entry));
    // What is held shares no face with a floating piece, so any of it that is within one voxel touches by less.
    labels_of(*chunk, materials).for_each_box([&](std::uint32_t piece, const VoxelBox& own) {
      if (entry.support.pieces[piece].grounded) return;
      std::optional<EdgeJoint>& joint = joints[std::ranges::lower_bound(parts, piece, {}, &FloatingPart::piece)->whole];
      const VoxelBox box = own.moved(first_voxel(entry.at).vec());
      if (const std::optional<VoxelCoord> near = joint ? std::nullopt : held.first_in(box.grown(1)))
        joint = {VoxelCoord::of(glm::clamp(near->vec(), box.min.vec(), box.max.vec() - 1)), *near};
    });
    BY_CHECK(held.outcome());
  }
  return joints;
}

bool is_floating(const Chunk& chunk, const MaterialTable& materials, const ChunkSupport& support, VoxelCoord at) {
  const glm::ivec3 own = ChunkVoxel::of(at).offset();
  const ChunkRows floating = rows_of(labels_of(chunk, materials), support, false);
  return (floating[row_of(own.y, own.z)] >> own.x & 1) != 0;
}

FaceBits remove_floating(Chunk& chunk, const MaterialTable& materials, ChunkSupport& support,
                         const FaceBits& gone_below) {
  ChunkRows gone = rows_of(labels_of(chunk, materials), support, false);
  const ChunkRows plants = rows_of_form(chunk, materials, Form::billboard);
  for (std::size_t row = 0; row < gone.size(); ++row)
    gone[row] |= plants[row] & (row < chunk_edge ? gone_below[row] : gone[row - chunk_edge]);
  for_each_brick(gone, [&](int slot, const BrickMask& cells) { chunk.remove(slot, cells); });
  ChunkSupport left;
  std::vector<std::uint32_t> numbers;
  for (const Piece& piece : support.pieces) {
    numbers.push_back(static_cast<std::uint32_t>(left.pieces.size()));
    if (piece.grounded) left.pieces.push_back(piece);
  }
  for (const Contact& contact : support.contacts) {
    if (support.pieces[contact.piece].grounded)
      left.contacts.push_back({contact.face, contact.spot, numbers[contact.piece]});
  }
  support = std::move(left);
  return face_layer(gone, Face::pos_y);
}

void anchor_floating(Chunk& chunk, const MaterialTable& materials, ChunkSupport& support,
                     std::span<const std::optional<int>> layers) {
  const ChunkRows anchors = rows_of(labels_of(chunk, materials), [&](std::uint32_t piece, VoxelBox box) {
    support.pieces[piece].grounded = true;
    if (box.min.y != layers[piece]) return VoxelBox{};
    support.pieces[piece].anchored = true;
    box.max.y = box.min.y + 1;
    return box;
  });
  for_each_brick(anchors, [&](int slot, const BrickMask& cells) { chunk.edit(slot).add_anchors(cells); });
}

}  // namespace brickyard
