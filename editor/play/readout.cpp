#include "editor/play/readout.hpp"

#include <fmt/core.h>

namespace brickyard::editor {
namespace {

std::string milliseconds(double seconds) { return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 1); }
std::string mebibytes(std::size_t bytes) { return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20)); }
std::string share_text(std::size_t some, std::size_t all, const char* if_none) {
  return all == 0 ? if_none : fmt::format("{} of {}", some, all);
}

std::vector<ReadoutLine> footing_lines(const Character& character, const MaterialTable& materials) {
  const std::optional<HitSurface>& surface = character.underfoot();
  if (!surface) return {{"Underfoot", character.grounded() ? "the endless floor" : "air"}, {"Step sound", "none"}};
  const std::string veneer = surface->veneer ? materials[surface->veneer->material].name + " on " : "";
  const std::string_view sound = surface->sound(materials, &Sounds::step);
  return {{"Underfoot", veneer + materials[surface->voxel.look.material].name},
          {"Step sound", std::string(sound.empty() ? "none" : sound)}};
}

}  // namespace

Readout readout_of(const Playthrough& run, const PlayPicture& picture) {
  const PlayTimes& tick = run.times();
  const preview::FrameTimes& gpu = picture.frame.times;
  const MemoryUse memory = run.world().memory();
  const PieceCounts pieces = run.simulation().counts();
  const std::vector<Expectation>& tests = run.recording().expectations();
  const auto passing = static_cast<std::size_t>(std::ranges::count_if(tests, &Expectation::holds));
  return {{{"Simulation", milliseconds(tick.player + tick.world + tick.debris + tick.physics)},
           {"   player", milliseconds(tick.player)},
           {"   damage, loading", milliseconds(tick.world)},
           {"   debris", milliseconds(tick.debris)},
           {"   physics", milliseconds(tick.physics)}},
          {{fmt::format("Picture, {} × {}", picture.frame.picture.width, picture.frame.picture.height),
            milliseconds(picture.seconds)},
           {"   upload", milliseconds(picture.upload_seconds)},
           {"   particles", milliseconds(gpu.particles)},
           {"   surfaces", milliseconds(gpu.surfaces)},
           {"   light", milliseconds(gpu.shadow_map + gpu.lighting + gpu.probes + gpu.gathering + gpu.developing)}},
          {{"Memory", ""},
           {"   the loaded level", mebibytes(memory.resident_bytes + memory.index_bytes)},
           {"   damaged parts", mebibytes(memory.changed_bytes)},
           {"   debris", mebibytes(memory.debris_bytes)},
           {"   graphics", mebibytes(picture.gpu_bytes)}},
          footing_lines(run.character(), run.world().catalog().materials),
          {{"Shots and blasts", std::to_string(run.recording().actions())},
           {"Debris in motion", share_text(pieces.active, pieces.all(), "none")},
           {"Tests that pass", share_text(passing, tests.size(), "no tests yet")}}};
}

}  // namespace brickyard::editor
