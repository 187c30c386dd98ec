#include "tests/editor/random_edits.hpp"

#include "editor/document/arrange.hpp"
#include "editor/document/material_edits.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard::test {

editor::Edit random_edit(const editor::Outline& outline, std::mt19937& random) {
  using namespace editor;
  const auto below = [&](std::size_t count) { return random() % count; };
  const auto point = [&] { return glm::dvec3{below(80), below(50), below(80)} * 0.06 - 1.5; };
  const auto id = [&] { return outline.entries().empty() ? "" : outline.id_of(below(outline.entries().size())); };
  const std::string material = std::array{"brick", "wood", "steel"}[below(3)];
  const Ids some = {id(), id()};
  const std::array<ObjectDetails, 7> kinds = {BoxObject{glm::abs(point()) + 0.1},
                                              RoomObject{{2, 1.5, 2}},
                                              SphereObject{0.4},
                                              VeneerObject{glm::dvec3(3)},
                                              AnchorObject{glm::dvec3(9)},
                                              StrokeObject{static_cast<Effect>(below(3)), {point(), point()}, 0.2},
                                              PatchObject{}};
  switch (below(18)) {
    case 0: return transform(some, translation(point()));
    case 1: return transform(some, about(point(), rotation_matrix({0, 30.0 * static_cast<double>(below(12)), 0})));
    case 2: return duplicate(some, translation(point()));
    case 3: return editor::remove({id()});
    case 4: return group(some);
    case 5: return ungroup(some);
    case 6: return shift_order(some, below(2) == 0);
    case 7: return reorder(some, {});
    case 8: return attach({id()}, id());
    case 9: return give_material(some, material);
    case 10:
      return define_material(
          {.name = material, .color = Color::hex(static_cast<std::uint32_t>(random())), .anchor = below(2) == 0});
    case 11:
      return [ground = point().y](Level& level, const Outline& /*before*/) {
        level.ground = ground;
        return std::nullopt;
      };
    default: {
      LevelObject object{.details = kinds[below(kinds.size())],
                         .mode = std::array{Mode::add, Mode::add, Mode::carve, Mode::paint}[below(4)],
                         .position = tidy(point())};
      if (object.takes_material()) object.material = material;
      return add({object});
    }
  }
}

}  // namespace brickyard::test
