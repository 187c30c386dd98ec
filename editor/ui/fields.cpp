#include "editor/ui/fields.hpp"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QtEvents>

#include "editor/document/material_edits.hpp"
#include "editor/document/properties.hpp"
#include "editor/document/references.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {
namespace {

/// The wheel scrolls the panel, unless the widget was clicked first.
template <class Widget>
class Calm : public Widget {
 public:
  Calm() { this->setFocusPolicy(Qt::StrongFocus); }

 private:
  void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Widget::wheelEvent(event) : event->ignore(); }
};

/// It shows no more digits than a number has.
class NumberBox final : public Calm<QDoubleSpinBox> {
 public:
  NumberBox() {
    setLocale(QLocale::c());
    setDecimals(6);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

  /// Its edge then has the colour of that axis in the viewport.
  std::optional<int> axis;

 private:
  void paintEvent(QPaintEvent* event) override {
    QDoubleSpinBox::paintEvent(event);
    if (axis) QPainter(this).fillRect(1, 4, 2, height() - 8, QColor(axis_colors[*axis]));
  }
  [[nodiscard]] QString textFromValue(double value) const override {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
  }
  QValidator::State validate(QString& text, int& position) const override {
    return QDoubleSpinBox::validate(text.replace(',', '.'), position);
  }
  /// After Enter, the keys are shortcuts again.
  void keyPressEvent(QKeyEvent* event) override {
    QDoubleSpinBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) clearFocus();
  }
  [[nodiscard]] QSize sizeHint() const override {
    return {fontMetrics().horizontalAdvance("00.000" + suffix()) + 12, QDoubleSpinBox::sizeHint().height()};
  }
  [[nodiscard]] QSize minimumSizeHint() const override { return {40, sizeHint().height()}; }
};

class LinesBox final : public QPlainTextEdit {
 public:
  std::function<void()> on_finished;

 private:
  void focusOutEvent(QFocusEvent* event) override {
    QPlainTextEdit::focusOutEvent(event);
    if (document()->isModified() && !signalsBlocked()) on_finished();
  }
};

QComboBox* narrow_combo() {
  auto* box = new Calm<QComboBox>;
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(7);
  box->setMaxVisibleItems(24);
  return box;
}

}  // namespace

QWidget* Fields::bind(QWidget* widget, std::function<void()> show) {
  const QSignalBlocker blocker(widget);
  shows_.emplace_back(widget, std::move(show)).second();
  return widget;
}

void Fields::refresh() {
  for (const auto& [widget, show] : shows_) {
    const QSignalBlocker blocker(widget);
    show();
  }
}

void Fields::clear() {
  for (const auto& [widget, show] : shows_) widget->blockSignals(true);
  shows_.clear();
}

QStringList Fields::captions(Names names) {
  QStringList list;
  for (const std::string_view name : names) list << caption(name);
  return list;
}

QWidget* Fields::check(const Field<bool>& field, const QString& text) {
  auto* box = new QCheckBox(text);
  QObject::connect(box, &QCheckBox::toggled, field.set);
  return bind(box, [=] { box->setChecked(field.get()); });
}

QWidget* Fields::number(const Field<double>& field, NumberRange range, double step, const QString& unit,
                        const QString& least_text) {
  auto* box = new NumberBox;
  box->setRange(std::max(range.least + (range.above ? 1e-4 : 0), -1e15), std::min(range.most, 1e15));
  box->setSingleStep(step);
  box->setSuffix(unit);
  box->setSpecialValueText(least_text);
  // Leaving the box rounds what it shows, which is no edit.
  QObject::connect(box, &QDoubleSpinBox::valueChanged, [=](double value) {
    if (std::abs(value - field.get()) > 6e-7) field.set(value);
  });
  return bind(box, [=] {
    if (std::abs(box->value() - field.get()) > 6e-7) box->setValue(field.get());
  });
}

template <int Size>
QWidget* Fields::numbers(const Field<glm::vec<Size, double>>& field, NumberRange range, double step) {
  std::vector<QWidget*> boxes;
  for (int axis = 0; axis < Size; ++axis) {
    boxes.push_back(
        number(field.part([axis](glm::vec<Size, double>& all) -> double& { return all[axis]; }), range, step));
    if (Size != 3) continue;
    boxes.back()->setToolTip(QString(QChar("XYZ"[axis])));
    static_cast<NumberBox*>(boxes.back())->axis = axis;
  }
  return row_of(boxes, Size);
}
template QWidget* Fields::numbers(const Field<glm::dvec2>&, NumberRange, double);
template QWidget* Fields::numbers(const Field<glm::dvec3>&, NumberRange, double);

QWidget* Fields::text(const Field<std::string>& field, const QString& placeholder) {
  auto* box = new QLineEdit;
  box->setPlaceholderText(placeholder);
  QObject::connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus, Qt::QueuedConnection);
  QObject::connect(box, &QLineEdit::editingFinished, [=] {
    if (!box->isModified()) return;
    box->setModified(false);
    field.set(box->text().trimmed().toStdString());
  });
  return bind(box, [=] {
    if (box->isModified() || box->text() == to_qt(field.get())) return;
    box->setText(to_qt(field.get()));
    box->setCursorPosition(0);
    box->setToolTip(box->text().isEmpty() ? "" : plain_tip(field.get()));
  });
}

QWidget* Fields::label(const std::function<std::string()>& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  return bind(label, [=] { label->setText(to_qt(text())); });
}

QWidget* Fields::lines(const Field<std::string>& field, const QString& placeholder) {
  auto* box = new LinesBox;
  box->setPlaceholderText(placeholder);
  box->setFixedHeight(box->fontMetrics().height() * 6);
  box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  box->setTabChangesFocus(true);
  box->on_finished = [=] {
    box->document()->setModified(false);
    field.set(box->toPlainText().toStdString());
  };
  return bind(box, [=] {
    if (!box->document()->isModified()) box->setPlainText(to_qt(field.get()));
  });
}

QWidget* Fields::choice(const Field<int>& field, const QStringList& names) {
  QComboBox* box = narrow_combo();
  box->addItems(names);
  QObject::connect(box, &QComboBox::activated, field.set);
  return bind(box, [=] { box->setCurrentIndex(field.get()); });
}

QWidget* Fields::material(const Field<std::string>& field, const QString& none, bool may_skip) {
  QComboBox* box = narrow_combo();
  QObject::connect(box, &QComboBox::activated, [=] { field.set(box->currentData().toString().toStdString()); });
  return bind(box, [=, this, listed = std::vector<MaterialDefinition>()]() mutable {
    const Level& level = session_.document().level();
    if (box->count() == 0 || listed != level.all_materials()) {
      listed = level.all_materials();
      box->clear();
      if (!none.isEmpty()) box->addItem(none, "");
      if (may_skip) box->addItem("nothing: skip it", to_qt(AssetObject::skip));
      for (const ResolvedMaterial& it : materials_of(level))
        box->addItem(swatch(it.material), to_qt(it.material.name), to_qt(it.material.name));
    }
    box->setCurrentIndex(box->findData(to_qt(field.get())));
  });
}

QWidget* Fields::style(const Field<std::string>& field) {
  QComboBox* box = narrow_combo();
  QObject::connect(box, &QComboBox::activated, [=] { field.set(box->currentText().toStdString()); });
  return bind(box, [=, this, listed = std::vector<std::string>()]() mutable {
    if (std::vector<std::string> names = style_names(session_.document().level()); names != listed) {
      listed = std::move(names);
      box->clear();
      for (const std::string& name : listed) box->addItem(to_qt(name));
    }
    box->setCurrentText(to_qt(field.get()));
  });
}

QWidget* Fields::color(const Field<Color>& field) {
  const auto set = [=](const QColor& color) {
    if (color.isValid()) field.set(Color::hex(color.rgb()));
  };
  auto* button = new QToolButton;
  button->setToolTip("Choose a colour");
  QObject::connect(button, &QToolButton::clicked,
                   [=] { set(QColorDialog::getColor(to_qt(field.get()), button->window())); });
  QWidget* code = text({[=] { return to_qt(field.get()).name().toStdString(); },
                        [=](const std::string& typed) {
                          set(QColor(QColor::isValidColor(to_qt(typed)) ? to_qt(typed) : '#' + to_qt(typed)));
                        }});
  return row_of({code, bind(button, [=] { button->setIcon(swatch({.color = field.get()})); })});
}

QWidget* Fields::faces(const Field<FaceSet>& field) {
  std::vector<QWidget*> buttons;
  for (const Face face : all_faces) {
    auto* button = new QToolButton;
    button->setText(to_qt(name_of(face)));
    button->setCheckable(true);
    QObject::connect(button, &QToolButton::toggled, [=](bool on) {
      FaceSet set;
      for (const Face other : all_faces) {
        if (other == face ? on : field.get().contains(other)) set.insert(other);
      }
      field.set(set);
    });
    buttons.push_back(bind(button, [=] { button->setChecked(field.get().contains(face)); }));
  }
  return row_of(buttons, buttons.size());
}

QWidget* Fields::file(const Field<std::string>& field, const QString& filter, bool optional) {
  QWidget* path = text(field, optional ? "none" : "");
  return row_of({path, icon_button("open", "Choose a file", [=, this] {
                   if (const std::string chosen = choose_file(path, filter); !chosen.empty()) field.set(chosen);
                 })});
}

std::string Fields::choose_file(QWidget* parent, const QString& filter) const {
  const std::filesystem::path folder = session_.document().folder();
  const QString chosen =
      QFileDialog::getOpenFileName(parent->window(), "Choose a file", to_qt(folder.string()), filter);
  return chosen.isEmpty() ? "" : reference_to(to_path(chosen), folder).path;
}

}  // namespace brickyard::editor
