#include "formats/scenario/scenario.hpp"

#include "formats/json/literals.hpp"
#include "formats/json/reader.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {
namespace {

constexpr NumberRange not_negative{.least = 0}, above_zero{.least = 0, .above = true};

glm::dvec3 read_direction(JsonObject& keys) {
  const JsonValue direction = keys.at("dir");
  if (direction.vec3() == glm::dvec3(0)) direction.refuse("may not be zero");
  return direction.vec3();
}

std::optional<std::uint32_t> read_seed(JsonObject& keys) {
  const std::optional<JsonValue> seed = keys.find("seed");
  if (!seed) return std::nullopt;
  return static_cast<std::uint32_t>(seed->integer({0, std::numeric_limits<std::uint32_t>::max()}));
}

Step read_viewer(JsonObject& keys) { return ViewerStep{keys.at("at").vec3(), keys.at("radius").number(not_negative)}; }

Step read_ray(JsonObject& keys) {
  RayStep ray{keys.at("from").vec3(), read_direction(keys)};
  if (const auto range = keys.find("range")) ray.range = range->number(not_negative);
  return ray;
}

Step read_carve(JsonObject& keys) { return CarveStep{keys.at("position").vec3(), keys.at("size").vec3(above_zero)}; }

Step read_place(JsonObject& keys) {
  PlaceStep place{keys.at("position").vec3(), keys.at("size").vec3(above_zero), std::string(default_material)};
  if (const auto material = keys.find("material")) place.material = material->text();
  if (const auto anchor = keys.find("anchor")) place.anchor = anchor->boolean();
  return place;
}

Step read_shoot(JsonObject& keys) {
  ShootStep shot{keys.at("from").vec3(), read_direction(keys), keys.at("power").number(not_negative), read_seed(keys)};
  if (const auto range = keys.find("range")) shot.range = range->number(not_negative);
  return shot;
}

Step read_blast(JsonObject& keys) {
  return BlastStep{keys.at("at").vec3(), keys.at("radius").number(not_negative), keys.at("power").number(not_negative),
                   read_seed(keys)};
}

Step read_expect(JsonObject& keys) {
  constexpr std::array<std::string_view, 2> states = {"empty", "solid"};
  return ExpectStep{keys.at("position").vec3(), keys.at("size").vec3(above_zero), keys.at("state").choice(states) == 1};
}

Step read_wait(JsonObject& keys) {
  const JsonValue seconds = keys.at("seconds");
  if (seconds.number(not_negative) > WaitStep::limit) seconds.refuse("is past the limit of an hour");
  return WaitStep{seconds.number(not_negative)};
}

void add_step(const JsonValue& value, Scenario& scenario) {
  constexpr std::array<Step (*)(JsonObject&), step_names.size()> readers = {
      read_viewer, read_ray, read_carve, read_place, read_shoot, read_blast, read_expect, read_wait};
  JsonObject keys = value.object();
  std::string& title = scenario.titles.emplace_back("step " + std::to_string(scenario.steps.size() + 1));
  keys.describe(title);
  if (const auto name = keys.find("name")) keys.describe(title += ' ' + quote_briefly(name->text()));
  scenario.steps.push_back(readers[keys.at("op").choice(step_names)](keys));
  scenario.places.push_back(value.place());
  keys.finish();
}

}  // namespace

std::string Scenario::describe(std::size_t step) const { return places[step].in(file) + ": " + titles[step]; }

Result<Scenario> read_scenario(const JsonDocument& document) {
  JsonReader reader(document);
  JsonObject top = reader.root().object();
  check_format(top.at("format"), Scenario::format);
  if (const auto schema = top.find("$schema")) static_cast<void>(schema->text());
  Scenario scenario{document.file};
  for (const JsonValue& value : top.at("steps").list()) add_step(value, scenario);
  top.finish();
  BY_CHECK(reader.outcome());
  return scenario;
}

}  // namespace brickyard
