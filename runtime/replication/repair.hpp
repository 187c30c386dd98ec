#pragma once

#include "runtime/replication/digest.hpp"
#include "runtime/world/world.hpp"

namespace brickyard {

/// The chunks of `truth` in which a replica differs, and all its debris and lights if either does.
[[nodiscard]] Result<Bytes> write_repair(const WorldState& truth, const Divergence& divergence);

/// Has the world's next frame show a repair, whole or not at all. The world has applied as many commands as the truth
/// had, and has none waiting. It may wait for the disk.
[[nodiscard]] Result<> apply_repair(World& world, ByteView repair);

}  // namespace brickyard
