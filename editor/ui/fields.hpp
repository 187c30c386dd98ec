#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "editor/ui/session.hpp"
#include "formats/level/keys.hpp"

namespace brickyard::editor {

/// A value that a widget shows and changes.
template <class Value>
struct Field {
  std::function<Value()> get;
  std::function<void(const Value&)> set;

  /// The field for a part of it. `part_of` takes a Value and returns a reference into it.
  template <class PartOf>
  [[nodiscard]] auto part(const PartOf& part_of) const {
    using Part = std::remove_reference_t<std::invoke_result_t<PartOf, Value&>>;
    return Field<Part>{[get = get, part_of] {
                         Value whole = get();
                         return Part(std::invoke(part_of, whole));
                       },
                       [*this, part_of](const Part& part) {
                         Value whole = get();
                         std::invoke(part_of, whole) = part;
                         set(whole);
                       }};
  }
};

template <class Number>
Field<double> as_number(const Field<Number>& field) {
  return {field.get, [=](double value) {
            field.set(static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value));
          }};
}

/// A count that may be left out, as a number that is zero then.
template <class Count>
Field<double> or_zero(const Field<std::optional<Count>>& field) {
  return {[=] { return static_cast<double>(field.get().value_or(0)); },
          [=](double value) {
            field.set(value < 1 ? std::nullopt : std::optional(static_cast<Count>(std::round(value))));
          }};
}

/// An item of a list. The rows are made again when the list's length changes, but may be asked once more before that.
template <class Item>
Field<Item> item_of(const Field<std::vector<Item>>& list, std::size_t index) {
  return list.part([index](std::vector<Item>& all) -> Item& {
    all.resize(std::max(all.size(), index + 1));
    return all[index];
  });
}

/// Makes widgets for fields, and keeps them showing the fields' values.
class Fields {
 public:
  explicit Fields(Session& session) : session_(session) {}

  void refresh();
  /// Before their widgets go.
  void clear();

  [[nodiscard]] QWidget* check(const Field<bool>& field, const QString& text = {});
  /// `least_text`, if any, is shown for the least value.
  [[nodiscard]] QWidget* number(const Field<double>& field, NumberRange range, double step, const QString& unit = {},
                                const QString& least_text = {});
  template <int Size>
  [[nodiscard]] QWidget* numbers(const Field<glm::vec<Size, double>>& field, NumberRange range, double step);
  [[nodiscard]] QWidget* text(const Field<std::string>& field, const QString& placeholder = {});
  [[nodiscard]] QWidget* label(const std::function<std::string()>& text);
  [[nodiscard]] QWidget* lines(const Field<std::string>& field, const QString& placeholder);
  [[nodiscard]] QWidget* choice(const Field<int>& field, const QStringList& names);
  template <class Choice>
  [[nodiscard]] QWidget* choice(const Field<Choice>& field) {
    return choice(
        {[=] { return static_cast<int>(field.get()); }, [=](int index) { field.set(static_cast<Choice>(index)); }},
        captions(std::is_same_v<Choice, Units> ? unit_titles : choices_of(Choice{})));
  }
  /// With `none`, that is the text for the empty name. `may_skip` offers to leave a file's triangles out.
  [[nodiscard]] QWidget* material(const Field<std::string>& field, const QString& none = {}, bool may_skip = false);
  [[nodiscard]] QWidget* style(const Field<std::string>& field);
  [[nodiscard]] QWidget* color(const Field<Color>& field);
  [[nodiscard]] QWidget* faces(const Field<FaceSet>& field);
  /// A file from the level's folder. If it is optional, an empty path is none.
  [[nodiscard]] QWidget* file(const Field<std::string>& field, const QString& filter, bool optional);
  /// Asks for such a file. Empty if none is chosen.
  [[nodiscard]] std::string choose_file(QWidget* parent, const QString& filter) const;

 private:
  static constexpr std::array<std::string_view, units_names.size()> unit_titles = {
      "auto", "metres", "centimetres", "millimetres", "inches", "feet"};

  static QStringList captions(Names names);
  /// `show` runs now and at each refresh, with the widget's signals blocked.
  QWidget* bind(QWidget* widget, std::function<void()> show);

  Session& session_;
  std::vector<std::pair<QWidget*, std::function<void()>>> shows_;
};

inline const QString mesh_filter =
    "Meshes and voxels (*.glb *.gltf *.obj *.fbx *.dae *.3ds *.stl *.ply *.ifc *.3mf *.vox *.vdb)";
inline const QString image_filter = "Images (*.png *.jpg *.jpeg *.tga *.bmp)";
inline const QString package_filter = "Packages, to play (*.bricks)";
inline const QString level_filter = "Levels (*.level.json *.json)";

}  // namespace brickyard::editor
