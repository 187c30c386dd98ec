#pragma once

#include <QPainter>

#include "editor/tools/overlay.hpp"
#include "editor/ui/picture_thread.hpp"

namespace brickyard::editor {

/// Draws marks over a picture, through that picture's own camera and against its depths.
class OverlayPainter {
 public:
  OverlayPainter(QPainter& painter, const Viewpoint& viewpoint, const preview::Frame& frame);

  void draw(const Overlay& overlay, QPointF cursor);
  /// The level's axes, in the bottom left corner.
  void draw_compass();
  /// A label below and to the right of a place.
  void draw_readout(const QString& text, QPointF cursor);

 private:
  void draw(const Overlay::Line& line);
  void draw_areas(std::span<const Overlay::Area> areas);
  [[nodiscard]] QPolygonF polygon_of(const Overlay::Area& area) const;
  void draw(const Overlay::Sign& sign);
  /// Pixels to the right and down times depth, and depth, so that a straight line stays straight.
  [[nodiscard]] glm::dvec4 clip_place(glm::dvec3 point) const;
  [[nodiscard]] bool is_covered(glm::dvec2 place, glm::dvec3 point) const;

  QPainter& painter_;
  const Viewpoint& viewpoint_;
  const preview::Frame& frame_;
  preview::Camera camera_;
  glm::dmat3 axes_;
  glm::dvec2 size_;
  double pixels_a_metre_;  // At one metre, unless it is orthographic.
};

}  // namespace brickyard::editor
