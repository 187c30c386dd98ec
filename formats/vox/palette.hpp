#pragma once

#include "formats/vox/records.hpp"
#include "formats/vox/vox_scene.hpp"

namespace brickyard {

/// That of a file which has none.
[[nodiscard]] VoxPalette default_vox_palette();

/// These read the chunks MATL and MATT, the older kind, into the slot that they name.
void read_vox_material(ByteReader& in, VoxPalette& palette);
void read_old_vox_material(ByteReader& in, VoxPalette& palette);

/// The dictionary of a slot's MATL chunk.
[[nodiscard]] VoxDictionary vox_material_of(const VoxSlot& slot);

}  // namespace brickyard
