#include "runtime/world/draft.hpp"

namespace brickyard {
namespace {

SectionCoord first_section_around(ChunkCoord at) { return regrid<5>(at) - glm::ivec3(1); }

/// The sections whose meshes read a box of the chunk.
std::uint64_t sections_reading(ChunkCoord at, const VoxelBox& changed) {
  std::uint64_t sections = 0;
  cover<5>(changed.grown(1)).for_each([&](SectionCoord section) {
    const glm::ivec3 offset = section - first_section_around(at);
    sections |= std::uint64_t{1} << (offset.x + 4 * offset.y + 16 * offset.z);
  });
  return sections;
}

}  // namespace

Draft::Sheet& Draft::find_sheet(ChunkCoord at) {
  const auto [place, added] = sheets_.try_emplace(at);
  Sheet& sheet = place->second;
  if (added && !ledger_) {
    sheet.current = piece_.find(at).chunk;
    sheet.read = piece_.share(at);
    sheet.loaded = true;
  } else if (added) {
    if (Result<ChunkRecord> record = ledger_->find(at)) {
      sheet.record = *std::move(record);
      sheet.grounded = sheet.record.grounded();
    } else if (!error_) {
      error_ = std::move(record).error();
    }
  }
  last_at_ = at;
  return *(last_ = &sheet);
}

const Chunk* Draft::load(Sheet& sheet) {
  sheet.loaded = true;
  if (auto chunk = sheet.record.load()) {
    sheet.read = *std::move(chunk);
  } else if (!error_) {
    error_ = std::move(chunk).error();
  }
  return sheet.current = sheet.read.get();
}

const ChunkSupport* Draft::support(ChunkCoord at) {
  const Sheet& own = sheet(at);
  return own.support_replaced ? own.support.get() : own.record.support();
}

const ChunkSupport& Draft::renew_support(ChunkCoord at, ChunkSupport support) {
  Sheet& own = sheet(at);
  own.support_replaced = true;
  return *(own.support = std::make_shared<ChunkSupport>(std::move(support)));
}

Chunk& Draft::touch(BrickCoord at, const VoxelBox& changed) {
  Sheet& own = sheet(chunk_of(at));
  if (!own.own) {
    own.own = chunk(own) ? std::make_unique<Chunk>(*own.current) : std::make_unique<Chunk>();
    own.current = own.own.get();
  }
  own.dirty |= sections_reading(chunk_of(at), changed);
  return *own.own;
}

void Draft::outdate_support(ChunkCoord at, const VoxelBox& changed) {
  const auto outdate = [&](ChunkCoord chunk) {
    Sheet& own = sheet(chunk);
    own.support_replaced = true;
    own.support.reset();
  };
  const VoxelBox whole = voxels_of(at);
  for (int axis = 0; axis < 3; ++axis) {
    if (changed.min[axis] == whole.min[axis]) outdate(at + normal_of(face_of(axis, false)));
    if (changed.max[axis] == whole.max[axis]) outdate(at + normal_of(face_of(axis, true)));
  }
  outdate(at);
}

void Draft::remove(BrickCoord at, const BrickMask& cells) {
  const VoxelBox changed = cells.bounds(at);
  touch(at, changed).remove(slot_of(at), cells);
  outdate_support(chunk_of(at), changed);
  voxels_ -= cells.count();
}

void Draft::fill(BrickCoord at, const BrickMask& cells, Look look, bool anchors) {
  Chunk& own = add(at, cells, anchors);
  own.fill(slot_of(at), cells, look);
  if (anchors) own.edit(slot_of(at)).add_anchors(cells);
}

Chunk& Draft::add(BrickCoord at, const BrickMask& cells, bool grounded) {
  const VoxelBox changed = cells.bounds(at);
  if (!grounded) sheet(chunk_of(at)).grounded = false;
  outdate_support(chunk_of(at), changed);
  voxels_ += cells.count();
  bounds_ = bounds_.united(changed);
  return touch(at, changed);
}

Brick& Draft::edit(BrickCoord at, const BrickMask& cells) { return touch(at, cells.bounds(at)).edit(slot_of(at)); }

std::shared_ptr<const Chunk> Draft::take(ChunkCoord at) {
  Sheet& own = sheet(at);
  if (!chunk(own)) return nullptr;
  const Totals totals = own.current->totals(at);
  voxels_ -= totals.voxels;
  own.dirty |= sections_reading(at, totals.bounds);
  own.support_replaced = true;
  own.support.reset();
  own.current = nullptr;
  if (own.own) return std::move(own.own);
  return own.read;
}

ChunkChange Draft::rewrite(ChunkCoord at, Sheet& sheet, std::vector<ChunkUpdate>& updates) {
  ChunkChange change{.at = at, .rewritten = true, .grounded = sheet.grounded, .base = sheet.record.base()};
  ChunkUpdate& update = updates.emplace_back(ChunkUpdate{.at = at, .created = sheet.record.air()});
  if (!sheet.own || sheet.own->empty()) return change;
  if (const ChunkSupport* known = support(at)) change.support = std::make_shared<ChunkSupport>(*known);
  sheet.own->compact();
  update.bytes = sheet.own->memory_bytes();
  update.chunk = std::move(sheet.own);
  change.voxels = ledger_->pager()->keep(update.chunk);
  return change;
}

Result<> Draft::commit(Ledger& ledger, std::vector<ChunkUpdate>& updates, std::vector<SectionCoord>& dirty) {
  if (error_) return fail(*error_);
  std::vector<ChunkChange> changes;
  for (auto& [at, own] : sheets_) {
    if (own.dirty != 0) {
      changes.push_back(rewrite(at, own, updates));
      const SectionCoord first = first_section_around(at);
      for_each_bit(own.dirty, [&](int bit) { dirty.push_back(first + glm::ivec3(bit & 3, bit >> 2 & 3, bit >> 4)); });
    } else if (own.support_replaced && !own.record.air()) {
      changes.push_back(own.record.change ? *own.record.change : ChunkChange{at});
      changes.back().support = own.support;
    }
  }
  ledger.write(std::move(changes), voxels_, bounds_);
  return {};
}

bool Draft::changed() const {
  return std::ranges::any_of(sheets_, [](const auto& own) { return own.second.dirty != 0; });
}

Grid Draft::take_piece() {
  for (auto& [at, own] : sheets_) {
    if (own.dirty == 0) continue;
    if (own.own && !own.own->empty()) {
      own.own->compact();
      piece_.put(at, std::move(own.own));
    } else {
      piece_.erase(at);
    }
  }
  return std::move(piece_);
}

}  // namespace brickyard
