// MagicaVoxel's files. What is taken must be a model whose cells can all be read.

#include "bake/volume/voxel_import.hpp"
#include "tests/fixtures/vox_bytes.hpp"
#include "tests/fuzz/targets.hpp"

namespace brickyard::fuzz {
namespace {

bool run_vox(ByteView input) {
  const Result<VoxelImport> imported = import_vox(input);
  if (!imported) return false;
  const auto& file = std::get<VoxelFile>(*imported);
  std::uint64_t cells = 0;
  for (std::size_t chunk = 0; chunk < file.model->chunks.size(); ++chunk) {
    file.model->for_each_brick(chunk, [&](BrickCoord /*at*/, const VoxelModel::StoredBrick& brick) {
      brick.cells.for_each([&](int cell) {
        promise(static_cast<std::size_t>(file.model->look(brick, cell).material) < file.slots.size(),
                "a cell has a slot");
        ++cells;
      });
    });
  }
  promise(cells == file.model->cells && cells > 0, "a model counts its cells");
  return true;
}

std::vector<Bytes> vox_seeds() {
  test::VoxBytes plain;
  plain.model({3, 4, 5}, {{0, 0, 0, 1}, {2, 3, 4, 2}, {1, 1, 1, 255}});
  test::VoxBytes scene = plain;
  scene.transform(0, 1, {{"_t", "7 -3 2"}}).group(1, {2, 3}).transform(2, 4, {{"_r", "105"}});
  scene.transform(3, 4, {{"_f", "0"}}, {{"_hidden", "1"}}, 1).shape(4, 0);
  scene.chunk("LAYR", 1, VoxDictionary{{"_hidden", "1"}}, -1).chunk("MATT", 1, 2, 0.5F, 3, 0.5F, 0.5F);
  scene.chunk("MATL", 2, VoxDictionary{{"_type", "_glass"}, {"_trans", "0.5"}, {"_ior", "0.3"}, {"_rough", "0.1"}});
  test::VoxBytes colored = plain;
  colored.chunk("RGBA", std::vector(256, -1)).chunk("IMAP", std::vector<std::uint8_t>(256, 1));
  std::vector<Bytes> seeds;
  for (const std::string& file : {plain.file(), scene.file(), colored.file()})
    seeds.emplace_back(file.begin(), file.end());
  return seeds;
}

}  // namespace

const FuzzTarget vox_target{run_vox, vox_seeds};

}  // namespace brickyard::fuzz
