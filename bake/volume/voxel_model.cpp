#include "bake/volume/voxel_model.hpp"

#include <algorithm>

namespace brickyard {

void ModelReader::turn_to(ChunkCoord chunk) {
  static constexpr VoxelModel::Table air{};
  const auto found = std::ranges::lower_bound(model_.chunks, chunk);
  chunk_ = chunk;
  table_ = found != model_.chunks.end() && *found == chunk ? &model_.tables[found - model_.chunks.begin()] : &air;
}

std::uint32_t ModelBuilder::number_of(Look look) {
  std::uint32_t& guess = recent_[static_cast<std::uint8_t>(look.material)];
  if (guess < model_.looks.size() && model_.looks[guess] == look.key()) return guess;
  const auto [known, is_new] = numbers_.try_emplace(look.key(), model_.looks.size());
  if (is_new) model_.looks.push_back(look.key());
  return guess = known->second;
}

std::uint32_t ModelBuilder::store(const LookBrick& brick) {
  const std::uint32_t first = number_of(brick[brick.cells.first()]);
  const auto next = static_cast<std::uint32_t>(model_.bricks.size());
  std::array<std::uint32_t, brick_voxels> numbers{};
  std::uint32_t differences = 0;
  if (!brick.only)
    brick.cells.for_each([&](int cell) { differences |= first ^ (numbers[cell] = number_of(brick[cell])); });
  if (differences == 0) {
    const std::uint32_t number = brick.cells.all() ? blocks_.try_emplace(first, next).first->second : next;
    if (number == next) model_.bricks.push_back({brick.cells, 0, first});
    return number;
  }
  const std::uint64_t width = (std::bit_width(first | differences) + 7) / 8, where = model_.indices.size();
  model_.bricks.push_back({brick.cells, width, where});
  model_.indices.resize(where + width * brick_voxels);
  for (std::uint64_t i = 0; i < width; ++i) {
    for (int cell = 0; cell < brick_voxels; ++cell)
      model_.indices[where + cell * width + i] = static_cast<std::uint8_t>(numbers[cell] >> 8 * i);
  }
  return next;
}

void ModelBuilder::add(const LookBrick& brick) {
  std::uint32_t& number = tables_[chunk_of(brick.at)][slot_of(brick.at)];
  const VoxelModel::StoredBrick old = model_.bricks[number];
  model_.cells += (brick.cells - old.cells).count();
  model_.bounds = model_.bounds.united(brick.cells.bounds(brick.at));
  if ((old.cells - brick.cells).none()) return void(number = store(brick));
  LookBrick both{brick.at, brick.cells | old.cells};
  both.cells.for_each(
      [&](int cell) { both.looks[cell] = brick.cells.test(cell) ? brick[cell] : model_.look(old, cell); });
  number = store(both);
}

VoxelModel ModelBuilder::finish() && {
  model_.tables.reserve(tables_.size());
  for (const auto& [chunk, table] : tables_) {
    model_.chunks.push_back(chunk);
    model_.tables.push_back(table);
  }
  return std::move(model_);
}

VoxelModel without_slots(const VoxelModel& model, const std::vector<bool>& slots) {
  ModelBuilder builder;
  LookBrick kept;
  for (std::size_t chunk = 0; chunk < model.chunks.size(); ++chunk) {
    model.for_each_brick(chunk, [&](BrickCoord at, const VoxelModel::StoredBrick& brick) {
      kept.at = at;
      kept.cells = {};
      brick.cells.for_each([&](int cell) {
        kept.looks[cell] = model.look(brick, cell);
        if (!slots[static_cast<std::size_t>(kept.looks[cell].material)]) kept.cells.set(cell);
      });
      if (kept.cells.any()) builder.add(kept);
    });
  }
  VoxelModel rest = std::move(builder).finish();
  rest.colored = model.colored;
  return rest;
}

}  // namespace brickyard
