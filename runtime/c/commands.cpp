#include "runtime/c/hooks.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/replication/command_codec.hpp"
#include "runtime/replication/message.hpp"
#include "runtime/world/metres.hpp"

namespace brickyard::c {
namespace {

/// Turns what the host asks for into integers.
class CommandMaker {
 public:
  CommandMaker(const WorldObject& own, const by_command& asked) : own_(own), asked_(asked), metres_(own.voxel_size()) {}

  [[nodiscard]] Command command() const {
    switch (number_in(asked_.kind)) {
      case BY_COMMAND_SHOT: return shot();
      case BY_COMMAND_BLAST: return blast();
      case BY_COMMAND_CARVE: return Carve{box()};
      case BY_COMMAND_PLACE: return Place{box(), look(), asked_.anchor};
      case BY_COMMAND_DISCARD: return Discard{own_.piece(asked_.debris).debris->id};
      case BY_COMMAND_SETTLE:
        return value_of(metres_.settle(own_.piece(asked_.debris), voxels(asked_.drop, "drop", Settle::drop_limit + 1)));
      default: refuse_argument("kind", "is no by_command_kind");
    }
  }

 private:
  [[nodiscard]] int voxels(double metres, const char* name, int most) const {
    return static_cast<int>(std::min<double>(std::ceil(not_negative(metres, name) / own_.voxel_size()), most));
  }

  [[nodiscard]] VoxelBox box() const {
    const Extents box = from_c(asked_.box, "box");
    return value_of(metres_.box(box.low, box.high - box.low));
  }

  [[nodiscard]] Look look() const {
    const MaterialTable& materials = own_.world.catalog().materials;
    require(asked_.material < materials.all().size(), "material", "is past the level's materials");
    Look look = materials.look(static_cast<MaterialId>(asked_.material));
    if (asked_.colored) look.color = {asked_.color.r, asked_.color.g, asked_.color.b};
    return look;
  }

  [[nodiscard]] std::vector<PiecePose> poses(const auto& concerns) const {
    std::vector<PiecePose> poses;
    for (const PosedPiece& piece : own_.pieces) {
      if (std::ssize(poses) < PiecePose::list_limit && concerns(piece)) poses.push_back(value_of(metres_.pose(piece)));
    }
    return poses;
  }

  [[nodiscard]] DebrisId first_unseen() const { return DebrisId{own_.world.state()->debris_made}; }

  [[nodiscard]] Shot shot() const {
    const glm::dvec3 from = from_c(asked_.position, "position"), direction = from_c(asked_.direction, "direction");
    Shot shot = value_of(metres_.shot(from, direction, asked_.power));
    if (asked_.range != 0 && asked_.range != HUGE_VAL) shot.range = voxels(asked_.range, "range", Shot::range_limit);
    if (asked_.seed != 0) shot.seed = asked_.seed;
    const double size = own_.voxel_size();
    const Ray path = Ray::in_metres(from, direction, shot.range * size, size);
    shot.pieces = poses([&](const PosedPiece& piece) { return cast_ray({&piece, 1}, path, size).has_value(); });
    shot.first_unseen = first_unseen();
    return shot;
  }

  [[nodiscard]] Blast blast() const {
    const glm::dvec3 at = from_c(asked_.position, "position");
    Blast blast = value_of(metres_.blast(at, asked_.radius, asked_.power));
    if (asked_.seed != 0) blast.seed = asked_.seed;
    if (asked_.resolution != 0) blast.resolution = static_cast<int>(std::min(asked_.resolution, 1U << 30));
    require(asked_.occluder_count <= Blast::occluders_limit, "occluder_count", "is past the limit of 1024");
    for (const by_box& occluder : items(asked_.occluders, asked_.occluder_count, "occluders")) {
      const Extents box = from_c(occluder, "occluders");
      blast.occluders.push_back({value_of(metres_.point(box.low)), value_of(metres_.point(box.high))});
    }
    const Extents reach = Extents{at, at}.grown(asked_.radius);
    blast.pieces = poses([&](const PosedPiece& piece) { return piece.extents(own_.voxel_size()).overlaps(reach); });
    blast.first_unseen = first_unseen();
    return blast;
  }

  const WorldObject& own_;
  const by_command& asked_;
  Metres metres_;
};

void submit(WorldObject& own, const Command& command, std::uint64_t* number) {
  const std::uint64_t given = own.submit(command);
  if (number) *number = given;
}

}  // namespace

extern "C" {

BY_API by_status by_world_submit(by_world world, const by_command* command, uint64_t* number) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    submit(*own, CommandMaker(*own, sized(command, "command")).command(), number);
  });
}

BY_API by_status by_world_encode(by_world world, const by_command* command, by_write_fn* write, void* context) {
  return guarded([&] {
    const Command made = [&] {
      const Held<const WorldObject> own(world);
      Command checked = CommandMaker(*own, sized(command, "command")).command();
      value_of(validate(checked, own->world.catalog()));
      return checked;
    }();  // The world is free again, so the hook may submit the bytes.
    value_of(HookSink(write, context).write(encode_command(made)));
  });
}

BY_API by_status by_world_submit_bytes(by_world world, const void* bytes, uint64_t length, uint64_t* number) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    const ByteView message = from_c(bytes, length, "bytes");
    ByteReader start(message);
    value_of(open_message(start), BY_INCOMPATIBLE);
    submit(*own, value_of(decode_command(message, own->world.catalog())), number);
  });
}

}  // extern "C"
}  // namespace brickyard::c
