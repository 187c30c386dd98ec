#include "editor/ui/theme.hpp"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <clocale>
#include <map>

namespace brickyard::editor {
namespace {

constexpr auto style_sheet = R"(
QMainWindow::separator { background: #17191d; width: 3px; height: 3px; }
QToolBar { border: none; border-bottom: 1px solid #17191d; padding: 3px 6px; spacing: 0; }
QToolBar::separator { background: #3b3f47; width: 1px; margin: 5px 4px; }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px; }
QToolBarExtension { qproperty-icon: url(:/icons/more.svg); padding: 0; }
QToolButton:hover { background: #383c45; }
QToolButton:checked { background: #54402f; border-color: #e8833a; }
QDockWidget { titlebar-close-icon: url(:/icons/close.svg); titlebar-normal-icon: url(:/icons/float.svg); }
QDockWidget::close-button, QDockWidget::float-button { border: none; icon-size: 12px; }
QDockWidget::title { background: #2e3138; padding: 5px 8px; }
QAbstractItemView { border: none; outline: none; }
QTreeView::item, QListView::item { min-height: 22px; }
QLineEdit, QAbstractSpinBox, QPlainTextEdit { background: #1b1d21; border: 1px solid #3b3f47; border-radius: 4px; padding: 2px 3px; }
QLineEdit:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus { border-color: #e8833a; }
QTabBar::tab { background: transparent; color: #8b919c; padding: 5px 10px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: #e4e7ec; border-bottom-color: #e8833a; }
QListView::item { padding-left: 3px; }
QMenuBar::item { padding: 6px 9px; }
QMenuBar::item:selected { background: #8a5226; }
QMenu { background: #2e3138; border: 1px solid #17191d; padding: 3px; }
QMenu::item { padding: 3px 20px 3px 12px; }
QMenu::item:selected { background: #8a5226; }
QMenu::item:disabled { color: #6a707b; }
QMenu::separator { background: #3b3f47; height: 1px; margin: 3px 4px; }
QMenu::icon, QMenu::indicator { left: 4px; }
QMenu::indicator { width: 10px; height: 10px; left: 6px; border: 1px solid #8b919c; border-radius: 2px; }
QMenu::indicator:exclusive { border-radius: 6px; }
QMenu::icon:checked { background: #54402f; border: 1px solid #e8833a; border-radius: 4px; padding: 2px; }
QCheckBox::indicator { width: 11px; height: 11px; border: 1px solid #6a707b; border-radius: 2px; background: #1b1d21; }
QMenu::indicator:checked, QCheckBox::indicator:checked { background: #f09a55; border-color: #f09a55; }
QMenu::indicator:non-exclusive:checked, QCheckBox::indicator:checked { image: url(:/icons/check.svg); }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QStatusBar { background: #1b1d21; }
QStatusBar::item { border: none; }
QToolTip { background: #17191d; color: #e4e7ec; border: 1px solid #3b3f47; padding: 4px; }
)";

QPalette dark_palette() {
  QPalette palette(QColor(0x353941), QColor(0x26292e));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, 0xe4e7ec);
    palette.setColor(QPalette::Disabled, role, 0x6a707b);
  }
  palette.setColor(QPalette::Base, 0x1f2126);
  palette.setColor(QPalette::AlternateBase, 0x26292e);
  palette.setColor(QPalette::Highlight, 0x8a5226);
  palette.setColor(QPalette::HighlightedText, 0xffffff);
  palette.setColor(QPalette::PlaceholderText, quiet_color);
  return palette;
}

/// Fusion would tint an icon in a selected row, and on a dark ground its disabled icons look enabled and its arrows
/// are lost.
class EditorStyle final : public QProxyStyle {
 public:
  EditorStyle() : QProxyStyle("Fusion") {}

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
    switch (which) {
      case SP_ArrowBack: return icon("back");
      case SP_ArrowForward: return icon("forward");
      case SP_FileDialogToParent: return icon("up");
      default: return QProxyStyle::standardIcon(which, option, widget);
    }
  }

  QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* /*option*/) const override {
    if (mode != QIcon::Disabled) return pixmap;
    QPixmap faded = pixmap;
    QPainter painter(&faded);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(faded.rect(), QColor(0, 0, 0, 80));
    painter.end();
    return faded;
  }
};

QPixmap rounded_square(const QColor& color) {
  constexpr int edge = 48;
  QPixmap pixmap(edge, edge);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(QColor(255, 255, 255, 50), 2));
  painter.setBrush(color);
  painter.drawRoundedRect(2, 2, edge - 4, edge - 4, 9, 9);
  painter.end();
  return pixmap;
}

}  // namespace

void set_up_application() {
  std::setlocale(LC_NUMERIC, "C");  // Qt has just set the user's, in which libraries misread decimal points.
  QApplication::setOrganizationName("brickyard");
  QApplication::setApplicationName("editor");
  QApplication::setApplicationDisplayName("Brickyard");
  QApplication::setStyle(new EditorStyle);
  QApplication::setPalette(dark_palette());
  QApplication::setWindowIcon(icon("brickyard"));
  qApp->setStyleSheet(style_sheet);
}

QIcon icon(std::string_view name) {
  static std::map<std::string, QIcon, std::less<>> loaded;
  const auto [known, is_new] = loaded.try_emplace(std::string(name));
  if (is_new) known->second = QIcon(":/icons/" + to_qt(name) + ".svg");
  return known->second;
}

std::string_view icon_name(const LevelObject& object) {
  const bool removes = object.mode == Mode::carve;
  if (object.effect() == Effect::anchor) return object.is<AnchorObject>() ? "anchor-volume" : "anchor";
  if (object.effect() == Effect::veneer) return removes ? "eraser" : object.is<StrokeObject>() ? "brush" : "rectangle";
  if (object.is<StrokeObject>()) return removes ? "erase" : object.mode == Mode::paint ? "recolor" : "add";
  return removes ? "carve" : object.type();
}

QIcon swatch(const Material& material) {
  const QString key = "swatch" + to_qt(material.color).name();
  QPixmap pixmap;
  if (!QPixmapCache::find(key, &pixmap)) QPixmapCache::insert(key, pixmap = rounded_square(to_qt(material.color)));
  return pixmap;
}

QString caption(std::string_view key) {
  const QString words = to_qt(key).replace('_', ' ').replace("color", "colour");
  return words.left(1).toUpper() + words.mid(1);
}

QString plain_tip(std::string_view text) { return "<p>" + to_qt(text).toHtmlEscaped() + "</p>"; }

}  // namespace brickyard::editor
