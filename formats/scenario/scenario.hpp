#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/glm.hpp>

#include "formats/json/document.hpp"

namespace brickyard {

// Lengths are metres. docs/scenarios.md says what each step does.

struct ViewerStep {
  glm::dvec3 at{0};
  double radius = 0;
};

struct RayStep {
  glm::dvec3 from{0}, direction{0};
  double range = std::numeric_limits<double>::infinity();
};

struct CarveStep {
  glm::dvec3 position{0}, size{0};
};

struct PlaceStep {
  glm::dvec3 position{0}, size{0};
  std::string material;
  bool anchor = false;
};

struct ShootStep {
  glm::dvec3 from{0}, direction{0};
  double power = 0;
  std::optional<std::uint32_t> seed;
  std::optional<double> range;
};

struct BlastStep {
  glm::dvec3 at{0};
  double radius = 0, power = 0;
  std::optional<std::uint32_t> seed;
};

struct ExpectStep {
  glm::dvec3 position{0}, size{0};
  bool solid = false;
};

struct WaitStep {
  static constexpr double limit = 3600;

  double seconds = 0;
};

using Step = std::variant<ViewerStep, RayStep, CarveStep, PlaceStep, ShootStep, BlastStep, ExpectStep, WaitStep>;
/// The "op" of each kind of step.
inline constexpr std::array<std::string_view, std::variant_size_v<Step>> step_names = {
    "viewer", "ray", "carve", "place", "shoot", "blast", "expect", "wait"};

/// Things to do to a package, and to check of it.
struct Scenario {
  static constexpr int format = 1;

  std::string file;
  std::vector<Step> steps;
  std::vector<TextPlace> places;    ///< Of each step in the file.
  std::vector<std::string> titles;  ///< Of each step: its number, and its "name" if it has one.

  /// Such as "breach.json:4:3: step 2", to put before an error.
  [[nodiscard]] std::string describe(std::size_t step) const;
};

[[nodiscard]] Result<Scenario> read_scenario(const JsonDocument& document);

}  // namespace brickyard
