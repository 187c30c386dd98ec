// brickyard-pinned [PACKAGE] plays some scenarios and prints their hashes, which pinned.txt holds for every platform.
// It also writes a package of a wall, for the samples.

#include <iostream>

#include "runtime/replication/command_codec.hpp"
#include "runtime/replication/digest.hpp"
#include "runtime/replication/message.hpp"
#include "runtime/save/save.hpp"
#include "runtime/world/metres.hpp"
#include "tests/fixtures/random_worlds.hpp"

namespace brickyard::test {
namespace {

/// Sends commands through their bytes to a world that has threads and pages every change out.
class Scenario {
 public:
  Scenario(std::string_view name, const PackageBuilder& level)
      : name_(name), package_(level.package()), world_(WorldState(package_), {.tasks = &pool_, .changed_budget = 0}) {}

  [[nodiscard]] const WorldState& state() const { return *world_.state(); }
  void play(const Command& command) {
    const Bytes bytes = encode_command(command);
    bytes_.add(bytes);
    removed_ += apply(world_, decode_command(bytes, world_.catalog()).value()).voxels_removed();
  }
  /// Of the state after a save and a load.
  void print() {
    MemorySink save;
    if (const Result<> saved = write_save(state(), save); !saved) std::cout << saved.error().message << "\n";
    const WorldState loaded = read_save(open_memory(save.take(), "save"), WorldState(package_)).value();
    std::cout << name_ << ": commands " << hash_text(bytes_.hash()) << ", state " << hash_text(replica_hash(loaded))
              << ", rays " << hash_text(hash_of_rays(whole_grid(loaded))) << ", " << removed_ << " removed, "
              << loaded.debris_made << " pieces\n";
  }

 private:
  static Hash hash_of_rays(const Grid& grid) {
    Dice dice(1);
    std::vector<Ray> rays;
    while (rays.size() < 2000) rays.push_back({dice.vector(-20, 60), dice.vector(-1, 1)});
    std::vector<RayHit> hits(rays.size());
    cast_rays(grid, rays, hits);
    ByteWriter out;
    for (const RayHit& hit : hits) out.put(hit ? hit.distance : -1.0);
    return hash_of(out.view());
  }

  std::string_view name_;
  std::shared_ptr<const Package> package_;
  ThreadPool pool_{2};
  World world_;
  Hasher bytes_;
  std::uint64_t removed_ = 0;
};

/// 4 by 3 m, with its front at z = 0.1 m.
PackageBuilder wall() {
  return PackageBuilder()
      .box({{-40, 0, 0}, {40, 60, 2}}, "drywall")
      .veneer({{-40, 0, 1}, {0, 60, 2}}, Face::pos_z, "tile");
}

/// With a light on its top edge.
PackageBuilder lit_wall() {
  PackageBuilder level = wall();
  level.catalog.lights = {{.position = {0, 2.95, 0.2}}};
  level.catalog.fittings = {{.voxels = {{-1, 58, 1}, {0, 58, 1}, {0, 59, 1}}}};
  return level;
}

const Metres metres(0.05);

void shots() {
  Scenario scenario("shots", wall());
  Dice dice(2);
  for (int shot = 0; shot < 150; ++shot) {
    const glm::dvec3 from = glm::dvec3(0, 1.5, 2) + dice.vector(-1, 1);
    const glm::dvec3 way = glm::dvec3(0, 0, -1) + dice.vector(-0.5, 0.5);
    scenario.play(metres.shot(from, way, dice.real(5, 400)).value());
  }
  scenario.print();
}

void blasts() {
  Scenario scenario("blasts",
                    wall().box({{-10, 0, 8}, {10, 40, 9}}, "steel").box({{-30, 0, 14}, {30, 30, 18}}, "brick"));
  Dice dice(3);
  for (int count = 0; count < 12; ++count) {
    const glm::dvec3 at = glm::dvec3(0, 1, 0.4) + dice.vector(-1, 1);
    const double radius = dice.real(0.3, 1.5);
    Blast blast = metres.blast(at, radius, dice.real(50, 900)).value();
    blast.occluders = {{blast.at + glm::ivec3(300), blast.at + glm::ivec3(2000)}};
    scenario.play(blast);
  }
  scenario.print();
}

void collapses() {
  Dice dice(4);
  const Scaffold scaffold(dice, 80);
  Scenario scenario("collapses", scaffold.builder());
  for (int count = 0; count < 300; ++count) scenario.play(scaffold.random_command(dice));
  scenario.print();
}

/// A wall is cut loose, and its pieces are shot, blasted and settled at odd angles, one with a light.
void debris() {
  Scenario scenario("debris", lit_wall().box({{-64, 0, -64}, {64, 1, 64}}));
  scenario.play(Carve{{{-40, 10, 0}, {40, 11, 2}}});
  for (int x = -24; x < 40; x += 16) scenario.play(Place{{{x, 40, 20}, {x + 9, 43, 27}}, wall().look("sand")});
  Dice dice(5);
  for (const auto& piece : std::vector(scenario.state().debris)) {
    const glm::ivec3 axis = dice.point(-1000, 1000);
    const PiecePose pose{piece->id, piece->bounds.min + piece->bounds.size() / 2, middle({0, 30, 30}), {axis, 700}};
    scenario.play(
        Shot{.from = middle({1, 31, 90}), .direction = {-1, -1, -60}, .power = 300 * power_unit, .pieces = {pose}});
    scenario.play(Blast{.at = middle({3, 33, 30}), .radius = 5 * 256, .power = 200 * power_unit, .pieces = {pose}});
    scenario.play(Settle{pose, 64});
  }
  scenario.print();
}

/// A wall is cut loose and broken up by a sender who has yet to see any piece.
void unseen() {
  Scenario scenario("unseen", wall());
  scenario.play(Carve{{{-40, 10, 0}, {40, 11, 2}}});
  Dice dice(6);
  for (int count = 0; count < 8; ++count) {
    const Point at = middle({dice.between(-30, 30), 15 + 5 * count, 0});
    scenario.play(Blast{.at = at, .radius = 12 * 256, .power = 900 * power_unit, .first_unseen = DebrisId{}});
    scenario.play(Shot{.from = middle({0, 30, 40}),
                       .direction = {dice.between(-30, 30), count, -40},
                       .power = 300 * power_unit,
                       .first_unseen = DebrisId{}});
  }
  scenario.print();
}

}  // namespace
}  // namespace brickyard::test

int main(int count, char** arguments) {
  using namespace brickyard;
  if (count > 1 && !write_file(arguments[1], test::lit_wall().bytes())) return 1;
  std::cout << "rules " << rules_version << "\n";
  for (const auto scenario : {test::shots, test::blasts, test::collapses, test::debris, test::unseen}) scenario();
}
