#include "editor/ui/overlay_painter.hpp"

#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

QColor color_of(Ink ink, double opacity = 1) {
  constexpr std::array<QRgb, 13> colors = {axis_colors[0], axis_colors[1], axis_colors[2], 0xffffe14d, 0xffffa040,
                                           0xe0ffffff,     0xff4de0e0,     0xffff5470,     0x30ffffff, 0x68ffffff,
                                           0xc0ffffff,     0xffffd766,     0xffd08bff};
  QColor color = QColor::fromRgba(colors[static_cast<std::size_t>(ink)]);
  color.setAlphaF(color.alphaF() * static_cast<float>(opacity));
  return color;
}

QPointF to_point(glm::dvec2 place) { return {place.x, place.y}; }
glm::dvec2 place_of(glm::dvec4 clip) { return glm::dvec2(clip) / clip.w; }

glm::dvec4 plane_of(const Overlay::Area& area) {
  const std::vector<glm::dvec3>& corners = area.corners;
  const glm::dvec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[1]));
  return {normal, -glm::dot(normal, corners[0])};
}

}  // namespace

OverlayPainter::OverlayPainter(QPainter& painter, const Viewpoint& viewpoint, const preview::Frame& frame)
    : painter_(painter),
      viewpoint_(viewpoint),
      frame_(frame),
      camera_(viewpoint.camera()),
      axes_(viewpoint.axes()),
      size_(viewpoint.size),
      pixels_a_metre_(size_.y / 2 / camera_.half_extent(viewpoint.size).y) {
  painter_.setRenderHint(QPainter::Antialiasing);
}

glm::dvec4 OverlayPainter::clip_place(glm::dvec3 point) const {
  const glm::dvec3 own = (point - camera_.eye) * axes_;
  const double weight = viewpoint_.orthographic ? 1 : -own.z;
  return {glm::dvec2(own.x, -own.y) * pixels_a_metre_ + size_ / 2.0 * weight, -own.z, weight};
}

/// A mark on an edge is seen if any pixel beside it is deep enough.
bool OverlayPainter::is_covered(glm::dvec2 place, glm::dvec3 point) const {
  const glm::ivec2 pixels(frame_.picture.width, frame_.picture.height);
  const glm::ivec2 first = glm::floor(place / size_ * glm::dvec2(pixels) - 0.5);
  const double distance = viewpoint_.orthographic ? clip_place(point).z : glm::distance(point, camera_.eye);
  const double slack = 0.02 + (viewpoint_.orthographic ? 1 : distance) / pixels_a_metre_;
  for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const glm::ivec2 at = glm::clamp(first + step, glm::ivec2(0), pixels - 1);
    if (frame_.depths[static_cast<std::size_t>(at.y) * pixels.x + at.x] + slack > distance) return false;
  }
  return true;
}

void OverlayPainter::draw(const Overlay::Line& line) {
  const glm::dvec4 a = clip_place(line.from), b = clip_place(line.to);
  double first = 0, last = 1;
  for (const glm::dvec4 side : {glm::dvec4(1, 0, 0, 0), {0, 1, 0, 0}, {-1, 0, 0, size_.x}, {0, -1, 0, size_.y}}) {
    const double from = glm::dot(a, side), to = glm::dot(b, side);
    if (from <= 0 && to <= 0) return;
    if (from < 0) first = std::max(first, from / (from - to));
    if (to < 0) last = std::min(last, from / (from - to));
  }
  const glm::dvec4 near = glm::mix(a, b, first), far = glm::mix(a, b, last);
  if (first >= last || std::min(near.w, far.w) < 1e-6) return;

  const glm::dvec2 start = place_of(near), end = place_of(far);
  const int steps = line.behind == Behind::shows ? 1 : std::max(1, static_cast<int>(glm::distance(start, end) / 2));
  const auto covered_at = [&](int step) {
    const double share = (step + 0.5) / steps, along = share * near.w / glm::mix(far.w, near.w, share);
    return line.behind != Behind::shows &&
           is_covered(glm::mix(start, end, share), glm::mix(line.from, line.to, glm::mix(first, last, along)));
  };
  for (int from = 0, to = 0; from < steps; from = to) {
    const bool covered = covered_at(from);
    for (to = from + 1; to < steps && covered_at(to) == covered;) ++to;
    if (covered && line.behind == Behind::vanishes) continue;
    painter_.setPen(QPen(color_of(line.ink, covered ? 0.35 : 1), covered ? 1 : line.width));
    painter_.drawLine(to_point(glm::mix(start, end, 1.0 * from / steps)),
                      to_point(glm::mix(start, end, 1.0 * to / steps)));
  }
}

QPolygonF OverlayPainter::polygon_of(const Overlay::Area& area) const {
  constexpr double nearest = 0.05;
  QPolygonF polygon;
  for (std::size_t i = 0; i < area.corners.size(); ++i) {
    const glm::dvec4 a = clip_place(area.corners[i]), b = clip_place(area.corners[(i + 1) % area.corners.size()]);
    if (a.z >= nearest) polygon << to_point(place_of(a));
    if ((a.z >= nearest) != (b.z >= nearest))
      polygon << to_point(place_of(glm::mix(a, b, (nearest - a.z) / (b.z - a.z))));
  }
  return polygon;
}

/// They are filled in a coarse image, whose pixels then go where voxels are in front of their plane.
void OverlayPainter::draw_areas(std::span<const Overlay::Area> areas) {
  constexpr int grain = 2;
  QImage tint(viewpoint_.size.x / grain + 1, viewpoint_.size.y / grain + 1, QImage::Format_ARGB32_Premultiplied);
  tint.fill(0);
  QPainter filler(&tint);
  filler.scale(1.0 / grain, 1.0 / grain);
  filler.setPen(Qt::NoPen);
  filler.setBrush(color_of(areas.front().ink, 0.3));
  for (const Overlay::Area& area : areas) filler.drawPolygon(polygon_of(area));
  filler.end();

  const glm::dvec4 plane = plane_of(areas.front());
  for (int y = 0; y < tint.height(); ++y) {
    auto* row = reinterpret_cast<QRgb*>(tint.scanLine(y));
    for (int x = 0; x < tint.width(); ++x) {
      if (row[x] == 0) continue;
      const glm::dvec2 place = (glm::dvec2(x, y) + 0.5) * double{grain}, own = (place - size_ / 2.0) / pixels_a_metre_;
      const glm::dvec3 aside = axes_[0] * own.x - axes_[1] * own.y;
      const Sight sight =
          viewpoint_.orthographic ? Sight{camera_.eye + aside, -axes_[2]} : Sight{camera_.eye, aside - axes_[2]};
      const double along = -glm::dot(glm::dvec4(sight.origin, 1), plane) / glm::dot(sight.direction, glm::dvec3(plane));
      if (is_covered(place, sight.at(along - 0.08))) row[x] = 0;
    }
  }
  painter_.drawImage(QRect(QPoint(), tint.size() * grain), tint);
}

void OverlayPainter::draw(const Overlay::Sign& sign) {
  const glm::dvec4 clip = clip_place(sign.at);
  if (clip.z < 0.05 || (sign.behind != Behind::shows && is_covered(place_of(clip), sign.at + axes_[2] * 0.15))) return;
  const QPointF at = to_point(place_of(clip));
  painter_.setPen(QPen(QColor(0, 0, 0, 160), 1));
  painter_.setBrush(color_of(sign.ink));
  if (sign.symbol == Overlay::Symbol::square) return painter_.drawRect(QRectF(at - QPointF(5, 5), QSizeF(10, 10)));
  if (sign.symbol == Overlay::Symbol::dot) return painter_.drawEllipse(at, 4.5, 4.5);
  if (sign.symbol == Overlay::Symbol::arrow) {
    const QLineF shaft = QLineF(to_point(place_of(clip_place(sign.from))), at).unitVector();
    const QPointF along(shaft.dx(), shaft.dy()), aside(-shaft.dy(), shaft.dx());
    return painter_.drawPolygon(
        QPolygonF({at + along * 12, at + aside * 5.5 - along * 2, at - aside * 5.5 - along * 2}));
  }
  painter_.setPen(QPen(color_of(sign.ink), 1.5));
  painter_.setBrush(QColor(20, 22, 26, 200));
  painter_.drawEllipse(at, 11, 11);
  icon(sign.symbol == Overlay::Symbol::light ? "light" : "marker")
      .paint(&painter_, QRect(at.toPoint() - QPoint(8, 8), QSize(16, 16)));
}

void OverlayPainter::draw_readout(const QString& text, QPointF cursor) {
  QRectF box(cursor + QPointF(16, 18), painter_.fontMetrics().size(0, text) + QSize(14, 8));
  box.translate(std::min(0.0, size_.x - box.right()), std::min(0.0, size_.y - box.bottom()));
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(QColor(20, 22, 26, 220));
  painter_.drawRoundedRect(box, 4, 4);
  painter_.setPen(Qt::white);
  painter_.drawText(box, Qt::AlignCenter, text);
}

void OverlayPainter::draw(const Overlay& overlay, QPointF cursor) {
  for (auto first = overlay.areas.begin(); first != overlay.areas.end();) {
    const auto is_apart = [&](const Overlay::Area& area) {
      return glm::distance(plane_of(area), plane_of(*first)) > 1e-4;
    };
    const auto end = std::find_if(first + 1, overlay.areas.end(), is_apart);
    draw_areas({first, end});
    first = end;
  }
  for (const Overlay::Line& line : overlay.lines) draw(line);
  for (const Overlay::Sign& sign : overlay.signs) draw(sign);
  if (overlay.marquee) {
    painter_.setPen(color_of(Ink::selected));
    painter_.setBrush(color_of(Ink::selected, 0.15));
    painter_.drawRect(QRectF(to_point(overlay.marquee->first), to_point(overlay.marquee->second)).normalized());
  }
  if (!overlay.readout.empty()) draw_readout(to_qt(overlay.readout), cursor);
}

void OverlayPainter::draw_compass() {
  const QPointF centre(48, size_.y - 48);
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(QColor(20, 22, 26, 130));
  painter_.drawEllipse(centre, 38, 38);
  for (int axis = 0; axis < 3; ++axis) {
    const QPointF arm(axes_[0][axis], -axes_[1][axis]);
    if (arm.manhattanLength() < 0.1) continue;
    painter_.setPen(QPen(color_of(static_cast<Ink>(axis)), 2));
    painter_.drawLine(centre, centre + arm * 20);
    painter_.drawText(QRectF(centre + arm * 29 - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                      QString(QChar("XYZ"[axis])));
  }
}

}  // namespace brickyard::editor
