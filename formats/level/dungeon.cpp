#include "formats/level/dungeon.hpp"

#include <algorithm>

namespace brickyard {

DungeonGrid::DungeonGrid(const DungeonObject& dungeon)
    : size(glm::round(dungeon.size * 100.0)),
      cell(static_cast<int>(glm::round(dungeon.cell * 100))),
      cells((glm::ivec2(size.x, size.z) - 2 * rim) / cell),
      floors(dungeon.floors.value_or(std::max((size.y - rim) / usual_storey, 1))),
      storey(std::min((size.y - rim) / floors, highest_storey)) {}

}  // namespace brickyard
