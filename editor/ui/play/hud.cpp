#include "editor/ui/play/hud.hpp"

#include "editor/play/readout.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

constexpr QRgb panel_color = 0xb814161a, bright_color = 0xffe4e7ec, dim_color = 0xffaab0ba;
constexpr int hud_margin = 14, hud_padding = 10;

const Readout play_keys = {
    {{"Mouse", "look"}, {"Left button", "fire"}, {"1 to 4, wheel", "weapon"}},
    {{"W A S D", "walk"}, {"Shift", "sprint"}, {"C", "crouch, slide"}, {"Space", "jump"}},
    {{"R", "reset the level"}, {"Home", "back to the start"}},
    {{"E", "test: empty where I am"},
     {"F", "test: solid where I aim"},
     {"Backspace", "remove a test"},
     {"Ctrl+S", "save as a scenario"}},
    {{"F1", "these keys"}, {"F3", "timings, memory"}, {"Tab", "free the mouse"}, {"Esc", "leave"}}};

void draw_panel(QPainter& painter, const QRect& box, const QPen& edge = Qt::NoPen) {
  painter.setPen(edge);
  painter.setBrush(QColor::fromRgba(panel_color));
  painter.drawRoundedRect(box, 6, 6);
}

/// Labels to the left and values to the right, in a corner of `area`.
void draw_table(QPainter& painter, const QRect& area, Qt::Corner corner, const Readout& groups, int width) {
  const QFontMetrics font = painter.fontMetrics();
  const int row = font.height(), gap = row / 2;
  QRect box(0, 0, width * row, 2 * hud_padding - gap);
  for (const auto& lines : groups) box.setHeight(box.height() + static_cast<int>(lines.size()) * row + gap);
  corner == Qt::TopLeftCorner ? box.moveTopLeft(area.topLeft()) : box.moveTopRight(area.topRight());
  draw_panel(painter, box);
  QRect line(box.left() + hud_padding, box.top() + hud_padding, box.width() - 2 * hud_padding, row);
  for (const auto& lines : groups) {
    for (const auto& [label, value] : lines) {
      const int room = line.width() - font.horizontalAdvance(to_qt(label)) - gap;
      painter.setPen(QColor(dim_color));
      painter.drawText(line, Qt::AlignLeft, to_qt(label));
      painter.setPen(QColor(bright_color));
      painter.drawText(line, Qt::AlignRight, font.elidedText(to_qt(value), Qt::ElideRight, room));
      line.translate(0, row);
    }
    line.translate(0, gap);
  }
}

void draw_weapons(QPainter& painter, const QRect& area, WeaponKind in_hand) {
  const QFontMetrics font = painter.fontMetrics();
  std::vector<std::pair<QString, QRect>> tabs;
  int width = 0;
  for (const std::string_view title : weapon_titles) {
    const QString text = QString("%1  %2").arg(tabs.size() + 1).arg(to_qt(title));
    tabs.emplace_back(text,
                      QRect(width, 0, font.horizontalAdvance(text) + 3 * hud_padding, font.height() + hud_margin));
    width = tabs.back().second.right() + hud_padding / 2;
  }
  for (std::size_t index = 0; index < tabs.size(); ++index) {
    const bool chosen = index == static_cast<std::size_t>(in_hand);
    const QRect box =
        tabs[index].second.translated(area.center().x() - width / 2, area.bottom() - tabs[index].second.height());
    draw_panel(painter, box, chosen ? QPen(QColor(accent_color), 2) : Qt::NoPen);
    painter.setPen(QColor(chosen ? bright_color : dim_color));
    painter.drawText(box, Qt::AlignCenter, tabs[index].first);
  }
}

void draw_notice(QPainter& painter, const QRect& area, const QString& text) {
  constexpr int flags = Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap;
  const QRect room = area.adjusted(area.width() / 8, 0, -area.width() / 8, -4 * painter.fontMetrics().height());
  draw_panel(painter, painter.boundingRect(room, flags, text).adjusted(-hud_margin, -6, hud_margin, 6));
  painter.setPen(QColor(bright_color));
  painter.drawText(room, flags, text);
}

/// A dark rim keeps it in sight before any colour.
void draw_crosshair(QPainter& painter, QPointF middle, QRgb color) {
  for (const QPen& pen : {QPen(QColor(0, 0, 0, 150), 4), QPen(QColor(color), 2)}) {
    painter.setPen(pen);
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
      painter.drawLine(middle + way * 6, middle + way * 12);
    }
  }
}

/// A box that must be empty is dashed.
void draw_expectation(QPainter& painter, const QRect& area, const preview::Camera& camera, const Expectation& box) {
  constexpr double nearest = 0.1;
  const glm::ivec2 size(area.width(), area.height());
  const auto corner = [&](int bits) {
    return box.step.position + box.step.size * glm::dvec3(bits & 1, bits >> 1 & 1, bits >> 2);
  };
  const auto ahead = [&](glm::dvec3 point) { return glm::dot(point - camera.eye, camera.axes()[2]) - nearest; };
  painter.setPen(
      QPen(QColor(box.holds ? success_color : error_color), 2, box.step.solid ? Qt::SolidLine : Qt::DashLine));
  for (int edge = 0; edge < 24; ++edge) {
    glm::dvec3 from = corner(edge / 3), to = corner(edge / 3 | 1 << edge % 3);
    if (ahead(from) > ahead(to)) std::swap(from, to);
    if (from == to || ahead(to) <= 0) continue;
    if (ahead(from) < 0) from = glm::mix(from, to, ahead(from) / (ahead(from) - ahead(to)));
    const glm::dvec3 one = camera.project(from, size), other = camera.project(to, size);
    painter.drawLine(QPointF(one.x, one.y), QPointF(other.x, other.y));
  }
}

}  // namespace

void paint_play(QPainter& painter, const QRect& area, const Playthrough& run,
                const std::optional<Result<PlayPicture>>& picture, const HudState& state) {
  const QRect inner = area.adjusted(hud_margin, hud_margin, -hud_margin, -hud_margin);
  if (!picture || !*picture) {
    painter.fillRect(area, QColor(panel_color));
    const QString text = picture ? "The level cannot be drawn. Esc leaves.\n\n" + to_qt(picture->error().message)
                                 : "Starting the renderer…";
    return painter.drawText(inner, Qt::AlignCenter | Qt::TextWordWrap, text);
  }
  const PlayPicture& shown = **picture;
  const Image& image = shown.frame.picture;
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  // Qt scales its own order of channels several times faster.
  painter.drawImage(area, QImage(image.pixels.data(), image.width, image.height, QImage::Format_RGBX8888)
                              .convertToFormat(QImage::Format_RGB32));
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Expectation& box : run.recording().expectations()) draw_expectation(painter, area, shown.camera, box);
  draw_crosshair(painter, QRectF(area).center(), run.can_fire() ? bright_color : error_color);
  draw_weapons(painter, inner, run.weapon);
  if (state.shows_readout) draw_table(painter, inner, Qt::TopLeftCorner, readout_of(run, shown), 17);
  if (state.shows_keys) draw_table(painter, inner, Qt::TopRightCorner, play_keys, 15);
  const QString notice = !state.message.isEmpty() ? state.message
                         : !state.holds_mouse     ? "Click to look around again"
                         : !run.can_fire()        ? "Go nearer to the level to put a charge on it"
                                                  : "";
  if (!notice.isEmpty()) draw_notice(painter, inner, notice);
}

}  // namespace brickyard::editor
