#include "editor/play/playthrough.hpp"

#include "bake/compose/stopwatch.hpp"
#include "formats/scenario/write.hpp"
#include "runtime/lights/shining.hpp"
#include "runtime/play/bursts.hpp"
#include "runtime/play/commands.hpp"
#include "runtime/world/metres.hpp"

namespace brickyard::editor {
namespace {

using namespace std::chrono_literals;

/// In voxels: what is loaded before the first picture, and what streams in after it.
constexpr double near_radius = 5 * chunk_edge, far_radius = 32 * chunk_edge;
constexpr double steepest_pitch = 89, degrees_a_second = 110, field_of_view = 65;
/// A blast lights its surroundings for this long, and its chips live for this long.
constexpr double flash_seconds = 0.25, chip_seconds = 3.1;

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

/// It can step onto any single voxel that a person could.
CharacterSettings settings_for(double voxel_size) {
  CharacterSettings settings;
  if (voxel_size <= 0.5) settings.step_height = std::max(settings.step_height, voxel_size);
  return settings;
}

/// Very small voxels make a smaller box, which is quick to check.
int voxels_within(double metres, double voxel_size) {
  constexpr double limit = 32;
  return static_cast<int>(std::min(std::round(metres / voxel_size), limit));
}

Light flash_of(const BlastStep& blast) {
  const auto radius = static_cast<float>(blast.radius);
  return {.position = blast.at, .color = Color::hex(0xffb060), .intensity = 6 * radius, .range = 6 * radius};
}

}  // namespace

Playthrough::Playthrough(std::shared_ptr<const Package> package, const PlayStart& start)
    : package_(std::move(package)),
      start_(start),
      pool_(static_cast<int>(std::clamp(std::thread::hardware_concurrency() / 2, 1U, 4U))),
      character_(start.at),
      arsenal_(package_->catalog().weapons) {
  reset();
  return_to_start();
}

/// The floor keeps a player from falling out of a level that has no ground yet.
Obstacles Playthrough::obstacles() const {
  return {package_->catalog(), world_->grid(), simulation_->pieces(), package_->info().totals.bounds.min.y};
}

Sight Playthrough::aim() const { return {character_.eye(), -view_.axes()[2]}; }

bool Playthrough::can_fire() const {
  return weapon != WeaponKind::charge || arsenal_.place_for_charge(obstacles(), aim());
}

void Playthrough::turn(glm::dvec2 degrees) {
  view_.yaw -= degrees.x;
  view_.pitch = std::clamp(view_.pitch - degrees.y, -steepest_pitch, steepest_pitch);
}

void Playthrough::load_around(glm::dvec3 place) {
  view_radius_ = near_radius;
  if (Result<> set = world_->set_viewers({{place, view_radius_ * voxel_size()}}); !set) errors_.push_back(set.error());
  finish();
}

void Playthrough::finish(const Step* cause) {
  take_in(simulation_->finish(), cause);
  debris_stirs_ = !simulation_->still();
}

void Playthrough::reset() {
  simulation_.reset();
  world_.emplace(WorldState(package_), WorldSettings{.tasks = &pool_});
  simulation_.emplace(*world_);
  arsenal_ = Arsenal(package_->catalog().weapons);
  scene_ = {.resets = scene_.resets + 1};
  shown_time_ = stirs_until_ = 0;
  load_around(character_.feet());
  recording_.forget_steps();
  recording_.judge(*world_->state());
}

void Playthrough::return_to_start() {
  // A start may lie in the ground, or high above chunks that are not loaded yet.
  constexpr double sunk = 0.05;
  const CharacterSettings settings = settings_for(voxel_size());
  const double floor = floor_height();
  glm::dvec3 feet(start_.at.x, std::max(start_.at.y + sunk, floor), start_.at.z);
  for (bool falls = true; falls;) {
    load_around(feet);
    const Obstacles around = obstacles();
    CharacterBody body(around, feet, settings.width, sunk);
    falls = body.push({0, floor - feet.y, 0}).outcome == RayOutcome::not_resident && body.feet.y < feet.y;
    feet = body.feet;
  }
  character_ = Character(feet, settings);
  character_.move(obstacles(), {}, tick_seconds);
  view_ = {.yaw = start_.yaw, .pitch = 0};
}

/// A command waits for all that is asked of the world, so the viewer asks for one thin shell of chunks at a time.
void Playthrough::follow_with_viewer() {
  if (world_->busy()) return;
  view_radius_ = std::min(view_radius_ + chunk_edge / 2.0, far_radius);
  std::ignore = world_->set_viewers({{character_.feet(), view_radius_ * voxel_size()}});
}

void Playthrough::take_in(const SimulationEvents& events, const Step* cause) {
  spent_.world += in_seconds(events.times.world);
  spent_.debris += in_seconds(events.times.pieces + events.times.contacts);
  spent_.physics += in_seconds(events.times.dynamics);
  const Events& changes = *events.world;
  errors_.insert(errors_.end(), changes.errors.begin(), changes.errors.end());
  for (const Outcome& outcome : changes.outcomes) {
    if (outcome.error) errors_.push_back(*outcome.error);
  }
  if (!changes.dirty.empty()) recording_.judge(*world_->state());
  if (!changes.dirty.empty() || !changes.loaded.empty() || !changes.dropped.empty()) {
    ++scene_.world_revision;
    stirs_until_ = std::max(stirs_until_, scene_.time);
  }
  Burst burst = burst_of(events, cause);
  if (burst.rubble.empty() && burst.crumbs.empty()) return;
  scene_.bursts.push_back({scene_.time, std::move(burst)});
  stirs_until_ = scene_.time + chip_seconds;
}

void Playthrough::carry_out(const Step& step) {
  const auto* blast = std::get_if<BlastStep>(&step);
  const Result<Command> command =
      blast ? command_of(*blast, voxel_size()) : command_of(std::get<ShootStep>(step), voxel_size());
  const Result<CommandId> id = command ? simulation_->submit(*command) : fail(command.error());
  if (!id) return errors_.push_back(id.error().in(blast ? "the blast" : "the shot"));
  recording_.add(step);
  finish(&step);
  if (blast) scene_.flashes.push_back(flash_of(*blast));
}

void Playthrough::tick(const Controls& controls) {
  Stopwatch watch;
  scene_.time += tick_seconds;
  turn(controls.turn * degrees_a_second * tick_seconds);
  const glm::dmat3 level = Viewpoint{.yaw = view_.yaw, .pitch = 0}.axes();
  const glm::dvec3 heading = level * glm::dvec3(controls.walk.x, 0, -controls.walk.y);
  character_.move(obstacles(), {{heading.x, heading.z}, controls.sprint, controls.crouch, controls.jump}, tick_seconds);
  const std::vector<Step> steps = arsenal_.advance(obstacles(), aim(), weapon, controls.fire, tick_seconds);
  spent_.player = watch.lap();

  for (Light& flash : scene_.flashes) flash.intensity -= flash.range * static_cast<float>(tick_seconds / flash_seconds);
  std::erase_if(scene_.flashes, [](const Light& flash) { return flash.intensity <= 0; });
  for (const Step& step : steps) carry_out(step);
  // While no debris moves, time need not be recorded, and nothing need wait for the disk.
  const bool moves = debris_stirs_;
  if (moves) recording_.add_tick();
  take_in(moves ? simulation_->tick() : simulation_->step(0, 1ms));
  if (moves) debris_stirs_ = !simulation_->still();
  follow_with_viewer();
  if (moves || !arsenal_.explosives().empty() || !scene_.flashes.empty()) {
    stirs_until_ = std::max(stirs_until_, scene_.time + tick_seconds);
  }

  constexpr double weight = 0.05;
  for (const auto phase : {&PlayTimes::player, &PlayTimes::world, &PlayTimes::debris, &PlayTimes::physics}) {
    times_.*phase = glm::mix(times_.*phase, std::exchange(spent_.*phase, 0), weight);
  }
}

void Playthrough::expect_empty() {
  const UprightBox body = character_.box();
  const Result<VoxelBox> box = Metres(voxel_size()).box(body.centre - body.half_size, body.half_size * 2.0);
  const VoxelBox middle = voxels_of(VoxelCoord::of(glm::floor(body.centre / voxel_size())));
  glm::ivec3 reach(0);
  reach[std::abs(aim().direction.x) > std::abs(aim().direction.z) ? 0 : 2] = voxels_within(0.5, voxel_size());
  recording_.expect(grown_while(world_->grid(), box && !box->empty() ? *box : middle, false, reach), false,
                    voxel_size());
  recording_.judge(*world_->state());
}

bool Playthrough::expect_solid() {
  const RayHit hit = cast_ray(world_->grid(), Ray::in_metres(aim().origin, aim().direction, HUGE_VAL, voxel_size()));
  if (!hit) return false;
  const glm::ivec3 reach(voxels_within(0.25, voxel_size()));
  recording_.expect(grown_while(world_->grid(), voxels_of(hit.voxel), true, reach), true, voxel_size());
  return true;
}

Result<> Playthrough::save_scenario(const std::filesystem::path& path) const {
  return write_file(path, bytes_of(scenario_text(recording_.scenario())));
}

bool Playthrough::has_news() const {
  constexpr double unseen = 1e-4;
  return shown_time_ <= stirs_until_ || glm::distance(scene_.camera.eye, aim().origin) > unseen ||
         glm::distance(scene_.camera.target, aim().at(1)) > unseen;
}

PlayScene Playthrough::take_scene() {
  scene_.camera = {.eye = aim().origin, .target = aim().at(1), .field_of_view = field_of_view};
  shown_time_ = scene_.time;
  std::vector<TimedBurst> bursts = std::exchange(scene_.bursts, {});
  PlayScene scene = scene_;
  scene.world = world_->grid();
  scene.floor = floor_height();
  scene.pieces.assign(simulation_->pieces().begin(), simulation_->pieces().end());
  scene.lights = shining_lights(*world_->state(), scene.pieces);
  scene.explosives = arsenal_.explosives();
  scene.bursts = std::move(bursts);
  return scene;
}

}  // namespace brickyard::editor
