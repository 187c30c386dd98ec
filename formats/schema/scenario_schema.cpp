#include <map>

#include "formats/scenario/scenario.hpp"
#include "formats/schema/schema.hpp"
#include "formats/schema/shapes.hpp"

namespace brickyard {

std::string scenario_schema() {
  using namespace schema;
  constexpr std::array<std::string_view, 2> states = {"empty", "solid"};
  const Shape point = list_of(number({}), 3), amount = number({.least = 0});
  const Member at{"at", point, true}, from{"from", point, true}, direction{"dir", point, true};
  const Member position{"position", point, true}, size{"size", list_of(number({.least = 0, .above = true}), 3), true};
  const Member radius{"radius", amount, true}, power{"power", amount, true}, range{"range", amount};
  const Member seed{"seed", number({0, std::numeric_limits<std::uint32_t>::max()}, "integer")};
  std::map<std::string_view, Members> by_name = {
      {"viewer", {at, radius}},
      {"ray", {from, direction, range}},
      {"carve", {position, size}},
      {"place", {position, size, {"material", of_type("string")}, {"anchor", of_type("boolean")}}},
      {"shoot", {from, direction, power, seed, range}},
      {"blast", {at, radius, power, seed}},
      {"expect", {position, size, {"state", choice(states), true}}},
      {"wait", {{"seconds", number({0, WaitStep::limit}), true}}}};
  std::vector<Members> steps;
  for (const std::string_view name : step_names)
    steps.emplace_back(by_name[name]).push_back({"name", of_type("string")});
  return file("Brickyard scenario", Scenario::format, {{"steps", list_of(file_item()), true}},
              one_kind_of("op", step_names, std::move(steps)));
}

}  // namespace brickyard
