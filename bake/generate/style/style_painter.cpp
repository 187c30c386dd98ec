#include "bake/generate/style/style_painter.hpp"

namespace brickyard {
namespace {

ChunkVoxel in_own_chunk(WorkCoord at) { return ChunkVoxel::of(at - glm::ivec3(work_margin)); }

}  // namespace

void StylePainter::begin(ChunkCoord at, WorkGrid& solid, const WorkGrid& spared, Chunk& chunk) {
  origin_ = work_origin(at);
  solid_ = &solid;
  spared_ = &spared;
  chunk_ = &chunk;
  carved_.clear();
  added_.clear();
  changed_ = {};
}

StylePainter::BrickChanges& StylePainter::changes_of(int slot) {
  BrickChanges& changes = bricks_[slot];
  has_marked_ = true;
  if (changed_.test(slot)) return changes;
  changed_.set(slot);
  changes.carved = changes.added = changes.coated = {};
  changes.level = {};
  changes.coats.clear();
  changes.veneers.clear();
  return changes;
}

void StylePainter::coat(ChunkVoxel voxel, const Dressing& dressing, Look old) {
  BrickChanges& changes = changes_of(voxel.slot);
  if (changes.coated.test(voxel.cell)) return;
  changes.coated.set(voxel.cell);
  const auto put = [&](std::vector<Coat>& coats, Look look) {
    const auto known = std::ranges::find(coats, look.key(), &Coat::look);
    (known == coats.end() ? coats.emplace_back(Coat{look.key()}) : *known).cells.set(voxel.cell);
  };
  const Look look = dressing.look.over(old);
  put(changes.coats, look);
  if (dressing.veneer.color) put(changes.veneers, dressing.veneer.over(look));
}

void StylePainter::recolor(WorkCoord at, const Dressing& dressing) {
  if (!own_work_box.contains(at) || (!dressing.look.color && !dressing.veneer.color)) return;
  const ChunkVoxel voxel = in_own_chunk(at);
  coat(voxel, dressing, chunk_->brick(voxel.slot).looks()[voxel.cell]);
}

void StylePainter::mark_level(WorkCoord at, Face face) {
  if (!own_work_box.contains(at)) return;
  const ChunkVoxel voxel = in_own_chunk(at);
  changes_of(voxel.slot).level[axis_of(face)].set(voxel.cell);
}

void StylePainter::raise(WorkCoord at, Face face, int height, const Dressing& dressing, Look made_with) {
  for (int layer = 1; layer <= height; ++layer) {
    const WorkCoord added = at + layer * normal_of(face);
    added_.push_back(added);
    if (!own_work_box.contains(added)) continue;
    const ChunkVoxel voxel = in_own_chunk(added);
    changes_of(voxel.slot).added.set(voxel.cell);
    coat(voxel, dressing, made_with);
  }
}

/// The buried voxels that it lays open take the look too.
void StylePainter::cut(WorkCoord at, Face face, int depth, const Dressing& dressing) {
  for (int layer = 0; layer < depth; ++layer) {
    const WorkCoord carved = at - layer * normal_of(face);
    carved_.push_back(carved);
    if (own_work_box.contains(carved)) {
      const ChunkVoxel voxel = in_own_chunk(carved);
      changes_of(voxel.slot).carved.set(voxel.cell);
    }
    for (const Face side : all_faces) {
      const WorkCoord next = carved + normal_of(side);
      if (is_buried(*solid_, next) && !spared_->test(next)) recolor(next, dressing);
    }
  }
}

bool StylePainter::dress(const WorkCoord& at, StyleSampler& style, const Look& made_with) {
  StyleSite site = style.site_at(origin_ + at.vec(), air_around(*solid_, at));
  const glm::ivec3 out = normal_of(site.face);
  const WorkBox near = own_work_box.grown(1);
  const bool may_cut = near.contains(at) || near.contains(at - out);
  if (!may_cut && !near.contains(at + style_add_limit * out)) return false;

  const SurfaceShape shape(*solid_, at, site.face);
  if (const int reach = style.edge_reach(site.kind); reach != 0) site.edges = shape.edges(reach);
  const Dressing dressing = style.dressing_at(site, made_with.material);
  const int height = dressing.relief > 0 ? shape.addable(dressing.relief) : 0;
  const int depth = dressing.relief < 0 && may_cut ? shape.carvable(spared_->test(at - out) ? 1 : -dressing.relief) : 0;
  has_marked_ = false;
  raise(at, site.face, height, dressing, made_with);
  cut(at, site.face, depth, dressing);
  if (height != depth && shape.is_level()) mark_level(at + (height - depth) * out, site.face);
  if (depth != 0 || !own_work_box.contains(at)) return has_marked_;

  // Only here is the material of each voxel of an asset known. What moves the surface must agree across chunks.
  const ChunkVoxel voxel = in_own_chunk(at);
  const MaterialId own = chunk_->brick(voxel.slot).looks()[voxel.cell].material;
  recolor(at, own == made_with.material ? dressing : style.dressing_at(site, own));
  return has_marked_;
}

void StylePainter::finish_brick(int slot, const BrickChanges& changes) {
  for (const Coat& it : changes.coats) {
    chunk_->fill(slot, it.cells & changes.added, from_key<Look>(it.look));
    chunk_->edit(slot).paint(it.cells - changes.added, from_key<Look>(it.look));
  }
  chunk_->remove(slot, changes.carved);
  if (!chunk_->filled().test(slot)) return;
  for (int axis = 0; axis < 3; ++axis) chunk_->edit(slot).set_plane(changes.level[axis], CrackPlane::across(axis));
  for (const Coat& veneer : changes.veneers) {
    for (const Face face : all_faces) {
      VeneerPatch patch{static_cast<std::uint16_t>(slot), face, from_key<Look>(veneer.look)};
      veneer.cells.for_each([&](int cell) {
        if (!solid_->test(own_work_box.min + ChunkVoxel::of(slot, cell).offset() + normal_of(face)))
          patch.cells.set(cell);
      });
      chunk_->put_veneer(patch);
    }
  }
}

void StylePainter::finish() {
  for (const WorkCoord at : carved_) (*solid_)[at.y][at.z] &= ~(WorkRow{1} << at.x);
  for (const WorkCoord at : added_) solid_->set(at);
  changed_.for_each([&](int slot) { finish_brick(slot, bricks_[slot]); });
}

}  // namespace brickyard
