#include <QActionGroup>
#include <QLabel>
#include <QMenu>
#include <QSlider>
#include <QToolBar>

#include "editor/document/arrange.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/menus.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {
namespace {

constexpr std::array snaps = {0.0, 0.1, 0.25, 0.5, 1.0, 2.0};

QToolBar* add_bar(MainWindow& window, const QString& name) {
  QToolBar* bar = window.addToolBar(name);
  bar->setObjectName(name + " bar");
  bar->setMovable(false);
  bar->setIconSize({20, 20});
  bar->toggleViewAction()->setVisible(false);
  return bar;
}

void add_gap(QToolBar* bar) {
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar->addWidget(gap);
}

QAction* add_labelled(QToolBar* bar, const QString& text, QWidget* widget) {
  auto* label = new QLabel(text);
  label->setForegroundRole(QPalette::PlaceholderText);
  label->setContentsMargins(text.isEmpty() ? 4 : 10, 0, 2, 0);
  QWidget* row = row_of({label, widget}, 0);
  row->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  return bar->addWidget(row);
}

int snap_index(const ToolOptions& options) {
  return static_cast<int>(std::ranges::lower_bound(snaps, options.snap) - snaps.begin());
}

/// The brush's size if the tool has one, and else the snap.
void step_size(Session& session, int by) {
  ToolOptions& options = session.workspace.options;
  const double voxel = session.document().level().voxel_size;
  if (info_of(session.tool_kind()).options.brush_width) {
    const double voxels = std::round(options.brush_width / voxel);
    options.brush_width = tidy(std::clamp(voxels + by * std::ceil(voxels / 5), 1.0, 200.0) * voxel);
  } else {
    options.snap = snaps[std::clamp<int>(snap_index(options) + by, 0, snaps.size() - 1)];
  }
  session.sync();
}

void add_tools(MainWindow& window) {
  Session& session = window.session();
  QToolBar* bar = add_bar(window, "Tools");
  auto* menu = window.findChild<QMenu*>("Tools");
  for (const char* name : {"Open…", "Save", "Undo", "Redo"}) bar->addAction(window.findChild<QAction*>(name));
  auto* group = new QActionGroup(bar);
  std::string_view family;
  for (const ToolInfo& info : all_tools()) {
    if (std::exchange(family, info.family) != info.family) bar->addAction(menu->addSeparator());
    QAction* action = group->addAction(icon(info.id), to_qt(info.name));
    action->setObjectName(to_qt(info.name));
    action->setCheckable(true);
    action->setShortcut(to_qt(info.shortcut));
    action->setToolTip(to_qt(info.name) + "   " + to_qt(info.shortcut));
    QObject::connect(action, &QAction::triggered, [&window, kind = info.kind] {
      window.viewport().setFocus();
      window.session().take_tool(kind);
    });
    bar->addAction(action);
    menu->addAction(action);
  }
  menu->addSeparator();
  menu->addAction("Smaller brush or snap", QKeySequence("["), [&session] { step_size(session, -1); });
  menu->addAction("Larger brush or snap", QKeySequence("]"), [&session] { step_size(session, 1); });
  session.watch([&session, group](const Changes& /*changes*/) {
    group->actions()[static_cast<int>(session.tool_kind())]->setChecked(true);
  });
  bar->addSeparator();
  bar->addAction(window.findChild<QAction*>("Import…"));
}

/// A value that the window shows, whose change gives the keys back to the viewport.
template <class Value>
Field<Value> setting(MainWindow& window, Value& value) {
  return {[&value] { return value; },
          [&window, &value](const Value& changed) {
            value = changed;
            window.viewport().setFocus();
            window.session().sync();
          }};
}

void add_tool_options(MainWindow& window, QToolBar* bar, Fields& fields) {
  Session& session = window.session();
  ToolOptions& options = session.workspace.options;
  auto* title = new QLabel;
  title->setStyleSheet("font-weight: bold");
  title->setMinimumSize(130, 28);
  bar->addWidget(title);
  QWidget* material = fields.material(setting(window, options.material));
  material->setMinimumWidth(150);
  const Field<int> snap{[&] { return snap_index(options); },
                        [set = setting(window, options.snap).set](int index) { set(snaps[index]); }};
  const auto width = [&](double& metres) { return fields.number(setting(window, metres), {0.01, 20}, 0.05, " m"); };
  const std::vector<std::pair<bool OptionSet::*, QAction*>> shown = {
      {&OptionSet::material, add_labelled(bar, "Material", material)},
      {&OptionSet::style, add_labelled(bar, "Style", fields.style(setting(window, options.style)))},
      {&OptionSet::mode, add_labelled(bar, "Mode", fields.choice(setting(window, options.mode)))},
      {&OptionSet::brush_width, add_labelled(bar, "Width", width(options.brush_width))},
      {&OptionSet::wall_thickness, add_labelled(bar, "Thickness", width(options.wall_thickness))},
      {&OptionSet::duct_width, add_labelled(bar, "Width", width(options.duct_width))},
      {&OptionSet::snap,
       add_labelled(bar, "Snap", fields.choice(snap, {"Voxel", "10 cm", "25 cm", "50 cm", "1 m", "2 m"}))},
      {&OptionSet::snap_degrees,
       add_labelled(bar, "Snap", fields.number(setting(window, options.snap_degrees), {0.1, 180}, 5, "°"))},
      {&OptionSet::lined,
       add_labelled(bar, "", fields.check(setting(window, options.lined), "Drywall and floorboards"))},
      {&OptionSet::round, add_labelled(bar, "", fields.check(setting(window, options.round), "Round"))},
      {&OptionSet::same_material,
       add_labelled(bar, "", fields.check(setting(window, options.same_material), "Stop at other materials"))}};
  session.watch([&session, title, shown](const Changes& changes) {
    if (!changes.tool) return;
    const ToolInfo& info = info_of(session.tool_kind());
    title->setText(to_qt(info.name));
    for (const auto& [option, action] : shown) action->setVisible(info.options.*option);
  });
}

/// From above, it cuts at head height over the floor that is nearest below the camera's target, and under the roof.
Section first_section(const Workspace& workspace, Face face) {
  const glm::dvec3 target = workspace.viewpoint.target;
  const double floor =
      target.y - workspace.baked->clearance(target, {0, -1, 0}, HUGE_VAL).value_or(target.y - workspace.ground());
  const Bounds bounds = workspace.baked->bounds();
  const double height = bounds.size().y > 2 ? std::min(floor + 2, bounds.high.y - 1) : floor + 2;
  return {face, tidy(workspace.snapped(face == Face::pos_y ? height : target[axis_of(face)]))};
}

void add_section_controls(MainWindow& window, QToolBar* bar, Fields& fields) {
  static constexpr std::array sides = {Face::pos_y, Face::pos_z, Face::neg_z, Face::pos_x, Face::neg_x};
  Session& session = window.session();
  Workspace& workspace = session.workspace;
  const Field<std::optional<Section>> section = setting(window, workspace.section);
  const Field<int> side{
      [&] {
        return workspace.section
                   ? static_cast<int>(std::ranges::find(sides, workspace.section->face) - sides.begin()) + 1
                   : 0;
      },
      [&workspace, section](int index) {
        section.set(index == 0 ? std::nullopt : std::optional(first_section(workspace, sides[index - 1])));
      }};
  const Field<double> offset{[&] { return workspace.section.value_or(Section()).offset; },
                             [&workspace, section](double metres) {
                               if (workspace.section) section.set(Section{workspace.section->face, metres});
                             }};
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setFixedWidth(120);
  slider->setFocusPolicy(Qt::NoFocus);
  QObject::connect(slider, &QSlider::valueChanged,
                   [&workspace, offset](int voxels) { offset.set(tidy(voxels * workspace.baked->voxel_size())); });
  QWidget* place = row_of({slider, fields.number(offset, {-1e5, 1e5}, 0.25, " m")}, 0);
  add_labelled(bar, "Section",
               row_of({fields.choice(side, {"Off", "Above", "Front", "Back", "Right", "Left"}), place}, 0));
  auto* toggle = new QAction("Section", &window);
  toggle->setObjectName("Section");
  toggle->setShortcut(QKeySequence("Z"));
  toggle->setCheckable(true);
  const auto last = std::make_shared<std::optional<Section>>();  // Of this level.
  QObject::connect(toggle, &QAction::triggered, [&workspace, section, last](bool on) {
    section.set(on ? std::optional(last->value_or(first_section(workspace, Face::pos_y))) : std::nullopt);
  });
  window.findChild<QMenu*>("View")->insertAction(window.findChild<QAction*>("Grid"), toggle);
  session.watch([&workspace, slider, place, toggle, last](const Changes& changes) {
    if (workspace.section || changes.document) *last = workspace.section;
    toggle->setChecked(workspace.section.has_value());
    place->setEnabled(workspace.section.has_value());
    if (!workspace.section) return;
    const QSignalBlocker blocker(slider);
    const VoxelBox& bounds = workspace.baked->totals.bounds;
    slider->setRange(bounds.min[axis_of(workspace.section->face)], bounds.max[axis_of(workspace.section->face)] + 1);
    slider->setValue(static_cast<int>(std::round(workspace.section->offset / workspace.baked->voxel_size())));
  });
}

void add_view_choice(MainWindow& window, QToolBar* bar, Fields& fields) {
  struct ViewWords {
    const char *title, *legend;
  };
  static constexpr auto views = std::to_array<ViewWords>({
      {"Lit", "The level in its light"},
      {"Plain colours", "Exact colours, with no light or shade"},
      {"Materials", "A hue for each material"},
      {"Crack planes", "The surfaces that cracks run along: a hue for each direction, and dark for none"},
      {"Anchors", "Blue voxels are anchors, which hold up all that is joined to them"},
      {"Support", "Blue voxels are anchors, and red ones float: nothing holds them up"},
      {"Veneers", "A hue for each veneer's material, and grey for bare faces"},
      {"Damage", "From yellow for a scratch to dark violet. A level starts with none"},
      {"Chunks", "A hue for each chunk: a cube of 64 voxels a side, which a game loads as one"},
      {"Drawing cost", "Dark blue is quick to draw, and yellow is slow"},
  });
  static_assert(views.size() == preview::view_names.size());
  QStringList titles;
  for (const ViewWords& words : views) titles << words.title;
  const Field<preview::View> view = setting(window, window.viewport().view);
  const auto choose = [&window, view](int index) {
    view.set(static_cast<preview::View>(index));
    window.say(views[index].legend);
  };
  QWidget* choice = fields.choice({[view] { return static_cast<int>(view.get()); }, choose}, titles);
  choice->setMinimumWidth(120);
  add_labelled(bar, "Show", choice);
}

}  // namespace

void add_tool_bars(MainWindow& window) {
  add_tools(window);
  window.addToolBarBreak();
  QToolBar* bar = add_bar(window, "Options");
  const auto fields = std::make_shared<Fields>(window.session());
  add_tool_options(window, bar, *fields);
  add_gap(bar);
  add_section_controls(window, bar, *fields);
  add_view_choice(window, bar, *fields);
  window.session().watch([fields](const Changes& /*changes*/) { fields->refresh(); });
}

}  // namespace brickyard::editor
