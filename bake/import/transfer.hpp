#pragma once

#include "bake/import/import.hpp"
#include "bake/import/isolation/channel.hpp"

namespace brickyard {

/// Takes the outcome of an import from the process that made it to the one that asked.
void carry_import(Channel& channel, Result<ImportedMesh>& outcome);

}  // namespace brickyard
