#pragma once

#include <QPainter>

#include "editor/play/playthrough.hpp"
#include "editor/play/projector.hpp"

namespace brickyard::editor {

struct HudState {
  bool holds_mouse = true, shows_keys = true, shows_readout = false;
  QString message;
};

/// The picture of a run, or why there is none, and all that is written and drawn over it.
void paint_play(QPainter& painter, const QRect& area, const Playthrough& run,
                const std::optional<Result<PlayPicture>>& picture, const HudState& state);

}  // namespace brickyard::editor
