#include "runtime/physics/simulation.hpp"

#include <catch2/catch.hpp>
#include <glm/gtc/quaternion.hpp>

#include "runtime/save/save.hpp"
#include "runtime/world/metres.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

using namespace std::chrono_literals;
using test::PackageBuilder;

/// One voxel thick, with its top at y = 0.
constexpr VoxelBox thin_floor{{-200, -1, -200}, {200, 0, 200}};

PackageBuilder floored() { return PackageBuilder().box(thin_floor).anchor(thin_floor); }

/// Adds a piece of wood that is made of boxes.
void add_piece(WorldState& state, std::initializer_list<VoxelBox> boxes, const Motion& motion = {}) {
  PackageBuilder piece;
  for (const VoxelBox& box : boxes) piece.box(box, "wood");
  const DebrisId id{state.debris_made++};
  state.debris.push_back(make_debris(id, piece.grid, piece.catalog));
  state.motions[id] = motion;
}

struct Yard {
  World world;
  Simulation simulation{world};
  std::size_t crumbs = 0;

  explicit Yard(WorldState state, const WorldSettings& settings = {}) : world(std::move(state), settings) {}

  void wait(double seconds) {
    for (auto tick = std::lround(seconds * 60); tick > 0; --tick) crumbs += simulation.tick().crumbs.size();
  }
  [[nodiscard]] glm::dvec3 centre(std::size_t index = 0) const {
    const PosedPiece& piece = simulation.pieces()[index];
    return piece.pose.to_world(piece.debris->body.centre);
  }
  [[nodiscard]] VoxelBox wood_bounds() const {
    VoxelBox bounds;
    const Look wood = PackageBuilder().look("wood");
    Grid above = test::whole_grid(*world.state());
    test::for_each_voxel(above, [&](VoxelCoord at, const Voxel& voxel) {
      if (voxel.look == wood) bounds = bounds.united(voxels_of(at));
    });
    return bounds;
  }
};

WorldState with_slab(int height, const Motion& motion = {}) {
  WorldState state = floored().state();
  add_piece(state, {{{-8, height, -8}, {8, height + 4, 8}}}, motion);
  return state;
}

}  // namespace

TEST_CASE("A slab falls as gravity says, sleeps, and settles as the same box") {
  Yard yard(with_slab(200));
  yard.wait(1);
  CHECK(10.1 - yard.centre().y == Approx(9.81 / 2).epsilon(0.02));
  yard.wait(2);
  CHECK(yard.centre().y == Approx(0.1).margin(0.002));
  CHECK(yard.simulation.counts().sleeping == 1);
  yard.wait(3);
  CHECK(yard.simulation.still());
  CHECK(yard.wood_bounds() == VoxelBox{{-8, 0, -8}, {8, 4, 8}});
  CHECK(yard.world.memory().resident_chunks == 0);
}

TEST_CASE("Poses for drawing move evenly between ticks") {
  Yard yard(with_slab(400, {.velocity = {3, 0, 0}}));
  yard.wait(0.1);
  yard.simulation.step(1.0 / 60, 1s);
  for (int frame = 0; frame < 20; ++frame) {
    const double before = yard.centre().x;
    CHECK(yard.simulation.step(1.0 / 144, 1s).ticks <= 1);
    CHECK(yard.centre().x - before == Approx(3.0 / 144).epsilon(0.01));
  }
  CHECK(yard.simulation.step(100, 1s).ticks == Simulation::ticks_per_step_limit);
}

TEST_CASE("Nothing tunnels through a floor of one voxel, however fast it falls and spins") {
  test::Dice dice(GENERATE(range(1, 41)));
  WorldState state = floored().state();
  const VoxelBox box{{0, 1, 0},
                     VoxelCoord{0, 1, 0} + glm::ivec3(dice.between(8, 30), dice.between(1, 2), dice.between(1, 9))};
  const VoxelBox arm{box.min, box.min + glm::ivec3(1, dice.between(1, 12), 1)};
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(dice.real(-1, 1), dice.vector(-1, 1))));
  add_piece(state, {box, arm},
            {{axes, {0, dice.real(2, 4), 0}}, {dice.real(-1, 1), -dice.real(0, 50), 0}, dice.vector(-8, 8)});
  Yard yard(std::move(state));
  for (int tick = 0; tick < 120; ++tick) {
    yard.simulation.tick();
    REQUIRE(yard.centre().y > 0);
  }
}

TEST_CASE("A piece waits above a floor that is not loaded") {
  /// Runs no job until it is told to.
  struct StalledTasks final : Tasks {
    std::vector<std::function<void()>> jobs;
    void run(std::function<void()> job) override { jobs.push_back(std::move(job)); }
    [[nodiscard]] int width() const override { return 1; }
  } tasks;
  Yard yard(with_slab(20), {.tasks = &tasks});
  for (int frame = 0; frame < 120; ++frame) yard.simulation.step(1.0 / 60, 1ms);
  CHECK(yard.centre().y >= 0.1);
  CHECK(yard.simulation.counts().active == 1);
  for (int frame = 0; frame < 60; ++frame) {
    for (const auto& job : std::exchange(tasks.jobs, {})) job();
    yard.simulation.step(1.0 / 60, 1s);
  }
  CHECK(yard.centre().y == Approx(0.1).margin(0.002));
}

TEST_CASE("A piece slides over the seams between boxes as friction says") {
  Yard yard(with_slab(0, {.pose = {.position = {-3, 0, 0}}, .velocity = {7, 0, 0}}));
  yard.wait(2);
  CHECK(yard.centre().x + 3 == Approx(7 * 7 / (2 * 0.7 * 9.81)).epsilon(0.05));
}

TEST_CASE("A hollow piece comes down over the post inside it") {
  WorldState state = floored().box({{-2, 0, -2}, {2, 30, 2}}).state();
  add_piece(state, {{{-20, 20, -20}, {20, 50, -19}},
                    {{-20, 20, 19}, {20, 50, 20}},
                    {{-20, 20, -20}, {-19, 50, 20}},
                    {{19, 20, -20}, {20, 50, 20}},
                    {{-20, 49, -20}, {20, 50, 20}},
                    {{-8, 20, -20}, {-7, 50, 20}},
                    {{7, 20, -20}, {8, 50, 20}}});
  Yard yard(std::move(state));
  yard.wait(8);
  CHECK(yard.simulation.still());
  CHECK(yard.wood_bounds().min.y <= 1);
  CHECK(std::abs(yard.wood_bounds().min.x + 20) <= 2);
}

TEST_CASE("Twenty pieces move at a time, crumbs become particles, and all the rest settles") {
  WorldState state = floored().state();
  for (int index = 0; index < 30; ++index) {
    const VoxelCoord at{index % 10 * 12, 10 + index / 10 * 10, 0};
    add_piece(state, {{at, at + glm::ivec3(6 - index / 10, 3, 6)}});
  }
  add_piece(state, {{{0, 5, 40}, {3, 6, 41}}});
  add_piece(state, {{{300, 5, 0}, {305, 9, 5}}});
  Yard yard(std::move(state));
  yard.wait(0.1);
  CHECK((yard.simulation.counts().active == 20 && yard.simulation.counts().waiting == 11 && yard.crumbs == 3));
  yard.wait(12);
  CHECK(yard.simulation.still());
  CHECK(yard.world.state()->ledger.voxels() == 400 * 400 + 10 * (6 + 5 + 4) * 18);
}

TEST_CASE("A heap of tangled pieces comes to rest, and settles") {
  test::Dice dice(GENERATE(1, 2));
  WorldState state = floored().state();
  for (int piece = 0; piece < 16; ++piece) {
    const VoxelCoord at = VoxelCoord::of(dice.point(1, 30));
    const auto arm = [&](int along) {
      return VoxelBox{at, at + glm::ivec3(2) + normal_of(face_of(along, true)) * dice.between(5, 25)};
    };
    add_piece(state, {arm(0), arm(1), arm(2), arm(0).moved({0, 4, 0}), arm(2).moved({4, 0, 0})});
  }
  Yard yard(std::move(state));
  yard.wait(25);
  CHECK(yard.simulation.still());
}

TEST_CASE("A loose piece sleeps until a blast, a shot or the loss of its floor wakes it") {
  Yard yard(with_slab(0, {.rest = Rest::undisturbed}));
  yard.wait(5);
  REQUIRE(yard.simulation.counts().sleeping == 1);
  const Metres metres(0.05);
  SECTION("blast") {
    REQUIRE(yard.simulation.submit(metres.blast({-1, 0.1, 0}, 2, 30).value()));
    yard.wait(1);
    CHECK(yard.centre().x > 0.2);
  }
  SECTION("shot") {
    REQUIRE(yard.simulation.submit(metres.shot({-1, 0.12, 0.02}, {1, 0, 0}, 400).value()));
    CHECK_FALSE(yard.simulation.finish().crumbs.empty());
    CHECK(yard.simulation.snapshot().motions.begin()->second.velocity.x > 0.1);
  }
  SECTION("floor") {
    REQUIRE(yard.simulation.submit(Carve{{{-20, -1, -20}, {20, 0, 20}}}));
    yard.wait(1);
    CHECK(yard.centre().y < -4);
  }
}

TEST_CASE("A piece settles though its state is saved and loaded every second") {
  const WorldState start = with_slab(20);
  WorldState state = start;
  for (int second = 0; second < 4; ++second) {
    Yard yard(state);
    yard.wait(1);
    MemorySink sink;
    REQUIRE(write_save(yard.simulation.snapshot(), sink));
    state = read_save(open_memory(sink.take(), "a.save"), start).value();
  }
  CHECK(state.debris.empty());
  CHECK(Yard(state).wood_bounds() == VoxelBox{{-8, 0, -8}, {8, 4, 8}});
}

TEST_CASE("A fall goes on after a save as it would have, on any number of threads") {
  const WorldState start = with_slab(100, {.velocity = {1, 0, 0}, .spin = {1, 0, 2}});
  Yard whole(start);
  whole.wait(0.3);
  MemorySink sink;
  REQUIRE(write_save(whole.simulation.snapshot(), sink));
  Yard resumed(read_save(open_memory(sink.take(), "a.save"), start).value());
  whole.wait(0.3);
  resumed.wait(0.3);
  CHECK(glm::distance(whole.centre(), resumed.centre()) < 1e-6);

  ThreadPool pool(4);
  Yard threaded(start, {.tasks = &pool, .resident_budget = 0});
  threaded.wait(10.6);
  whole.wait(10);
  CHECK(whole.simulation.still());
  CHECK(threaded.world.state()->ledger.hash() == whole.world.state()->ledger.hash());
}

}  // namespace brickyard
