#include "formats/scenario/write.hpp"

#include <cmath>

#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

std::string literal(double number) { return json_number(number); }
std::string literal(std::uint32_t number) { return std::to_string(number); }
std::string literal(std::string_view text) { return json_string(text); }
std::string literal(glm::dvec3 vector) {
  return '[' + literal(vector.x) + ", " + literal(vector.y) + ", " + literal(vector.z) + ']';
}

template <class Value>
std::string key(std::string_view name, const Value& value) {
  return ", " + json_string(name) + ": " + literal(value);
}
template <class Value>
std::string key(std::string_view name, const std::optional<Value>& value) {
  return value ? key(name, *value) : "";
}

std::string box(const auto& step) { return key("position", step.position) + key("size", step.size); }
std::string line(const auto& step) { return key("from", step.from) + key("dir", step.direction); }

std::string keys(const ViewerStep& step) { return key("at", step.at) + key("radius", step.radius); }
std::string keys(const RayStep& step) { return line(step) + (std::isinf(step.range) ? "" : key("range", step.range)); }
std::string keys(const CarveStep& step) { return box(step); }
std::string keys(const PlaceStep& step) {
  return box(step) + key("material", step.material) + (step.anchor ? ", \"anchor\": true" : "");
}
std::string keys(const ShootStep& step) {
  return line(step) + key("power", step.power) + key("range", step.range) + key("seed", step.seed);
}
std::string keys(const BlastStep& step) {
  return key("at", step.at) + key("radius", step.radius) + key("power", step.power) + key("seed", step.seed);
}
std::string keys(const ExpectStep& step) { return box(step) + key("state", step.solid ? "solid" : "empty"); }
std::string keys(const WaitStep& step) { return key("seconds", step.seconds); }

}  // namespace

std::string scenario_text(std::span<const Step> steps) {
  std::string text = "{\n  \"format\": " + std::to_string(Scenario::format) + ",\n  \"steps\": [\n";
  for (const Step& step : steps) {
    text += "    { \"op\": " + json_string(step_names[step.index()]);
    text += std::visit([](const auto& own) { return keys(own); }, step);
    text += &step == &steps.back() ? " }\n" : " },\n";
  }
  return text + "  ]\n}\n";
}

}  // namespace brickyard
