#include "cli/scenario_film.hpp"

#include <fmt/format.h>

#include "cli/frame/figures.hpp"
#include "formats/image/image.hpp"
#include "formats/io/sink.hpp"
#include "runtime/play/bursts.hpp"

namespace brickyard::cli {

std::vector<Option> ScenarioFilm::options() {
  std::vector<Option> options = {
      option("--frames", "DIR", "Draw the run into this folder, as the options below say", folder_),
      whole_number("--fps", "Pictures for each second of waiting (default: 30)", 1, Simulation::ticks_per_second,
                   rate_)};
  std::ranges::move(photographer_.options(), std::back_inserter(options));
  for (Option& it : std::span(options).subspan(1)) {
    it.take = [this, name = it.names, take = it.take](std::string_view typed) {
      given_option_ = name;
      return take(typed);
    };
  }
  return options;
}

Result<> ScenarioFilm::check_options() const {
  if (wanted() || given_option_.empty()) return {};
  return bad_input(given_option_ + " says how to draw, and needs --frames");
}

std::filesystem::path ScenarioFilm::path_of(std::size_t frame) const {
  return folder_ / fmt::format("frame-{:05}.png", frame);
}

Result<> ScenarioFilm::begin(const World& world, const Simulation& simulation) {
  world_ = &world;
  simulation_ = &simulation;
  BY_CHECK(photographer_.open(world.state()->ledger, simulation.pieces()));
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) return bad_input(folder_.string() + ": cannot make this folder: " + error.message());
  return draw();
}

Result<> ScenarioFilm::draw() {
  if (shown_ != world_->state()) BY_CHECK(photographer_.show(world_->state()->ledger));
  shown_ = world_->state();
  tick_shown_ = simulation_->ticks();
  BY_TRY(const preview::Frame frame, photographer_.draw(*shown_, simulation_->pieces()));
  return write_file(path_of(frames_++), encode_png(frame.picture));
}

void ScenarioFilm::throw_chips(const SimulationEvents& events, const Step* cause) {
  const Burst burst = burst_of(events, cause);
  if (!burst.rubble.empty() || !burst.crumbs.empty()) photographer_.renderer().add_particles(burst);
}

Result<> ScenarioFilm::follow_command(const Step& step, const SimulationEvents& events) {
  throw_chips(events, &step);
  return draw();
}

Result<> ScenarioFilm::follow_tick(const SimulationEvents& events) {
  throw_chips(events, nullptr);
  photographer_.renderer().advance_particles(1.0 / Simulation::ticks_per_second);
  const bool due = simulation_->ticks() * rate_ % Simulation::ticks_per_second < static_cast<std::uint64_t>(rate_);
  return due ? draw() : Result<>();
}

Result<> ScenarioFilm::end(ScenarioRun& run) {
  if (tick_shown_ != simulation_->ticks()) BY_CHECK(draw());
  std::error_code ignored;
  for (std::size_t stale = frames_; std::filesystem::remove(path_of(stale), ignored);) ++stale;
  run.json.add("frames", frames_);
  run.text += format_row("Frames", format_count(frames_) + " in " + folder_.string());
  return {};
}

}  // namespace brickyard::cli
