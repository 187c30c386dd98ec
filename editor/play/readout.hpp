#pragma once

#include <string>
#include <vector>

#include "editor/play/playthrough.hpp"
#include "editor/play/projector.hpp"

namespace brickyard::editor {

struct ReadoutLine {
  std::string label, value;
};

/// Groups of lines.
using Readout = std::vector<std::vector<ReadoutLine>>;

/// The time of each phase, the memory, the surface underfoot, and the recording.
[[nodiscard]] Readout readout_of(const Playthrough& run, const PlayPicture& picture);

}  // namespace brickyard::editor
