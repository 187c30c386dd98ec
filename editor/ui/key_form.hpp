#pragma once

#include "editor/ui/level_form.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {

/// A form that has rows for each kind of value in keys.hpp.
class KeyForm : public LevelForm {
 protected:
  using LevelForm::LevelForm;

  /// The lengths of a record's lists of records, on which its rows depend.
  template <HasKeys Record>
  [[nodiscard]] static std::string shape_of(const Record& record) {
    std::string shape;
    for_each_key<Record>([&](const auto& key) {
      if constexpr (requires { requires HasKeys<std::remove_cvref_t<decltype((record.*key.member).front())>>; })
        shape += ' ' + std::to_string((record.*key.member).size());
    });
    return shape;
  }

  template <class Value>
  void add_key(const QString& label, const Field<Value>& field, const KeyRule& rule) {
    if constexpr (std::is_same_v<Value, bool>) add_row(label, fields_.check(field));
    if constexpr (std::is_same_v<Value, double>) add_row(label, fields_.number(field, rule.range, 0.05));
    if constexpr (std::is_same_v<Value, glm::dvec2> || std::is_same_v<Value, glm::dvec3>)
      add_row(label, fields_.numbers(field, rule.range, 0.05));
    if constexpr (std::is_enum_v<Value>) add_row(label, fields_.choice(field));
    if constexpr (std::is_same_v<Value, Color>) add_row(label, fields_.color(field));
    if constexpr (std::is_same_v<Value, FaceSet>) add_row(label, fields_.faces(field));
    if constexpr (HasKeys<Value>) {
      add_heading(label);
      add_keys(field);
    }
  }

  void add_key(const QString& label, const Field<int>& field, const KeyRule& rule);
  void add_key(const QString& label, const Field<std::optional<int>>& field, const KeyRule& rule);
  void add_key(const QString& label, const Field<std::optional<double>>& field, const KeyRule& rule);
  /// The name of a material, or else of a style.
  void add_key(const QString& label, const Field<std::string>& field, const KeyRule& rule, bool may_be_empty = false);
  /// A choice of styles.
  void add_key(const QString& label, const Field<std::vector<std::string>>& field, const KeyRule& rule);
  void add_key(const QString& label, const Field<FileReference>& field, const KeyRule& rule);
  void add_key(const QString& label, const Field<std::optional<FileReference>>& field, const KeyRule& rule);
  void add_key(const QString& label, const Field<Layers>& field, const KeyRule& rule);

  /// A new item with a `source` starts with the choice of a level.
  template <HasKeys Item>
  void add_key(const QString& label, const Field<std::vector<Item>>& field, const KeyRule& /*rule*/) {
    for (std::size_t i = 0; i < field.get().size(); ++i) {
      add_heading(QString("%1, %2").arg(label).arg(i + 1), remove_button(field, i));
      add_keys(item_of(field, i));
    }
    const auto add_one = [=, this] {
      std::vector<Item> items = field.get();
      Item& item = items.emplace_back();
      if constexpr (requires { item.source; }) {
        item.source.path = fields_.choose_file(this, level_filter);
        if (item.source.path.empty()) return;
      }
      field.set(items);
    };
    add_heading(field.get().empty() ? label : "More " + label.toLower(), icon_button("plus", "Add one", add_one));
  }

 private:
  template <HasKeys Record>
  void add_keys(const Field<Record>& record) {
    for_each_key<Record>([&](const auto& key) {
      if constexpr (std::is_same_v<decltype(record.part(key.member)), Field<std::string>>) {
        this->add_key(caption(key.name), record.part(key.member), key.rule, (Record().*key.member).empty());
      } else {
        this->add_key(caption(key.name), record.part(key.member), key.rule);
      }
    });
  }

  template <class Item>
  [[nodiscard]] static QWidget* remove_button(const Field<std::vector<Item>>& list, std::size_t index) {
    return icon_button("minus", "Remove this one", [list, index] {
      std::vector<Item> items = list.get();
      if (index < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
      list.set(items);
    });
  }
};

}  // namespace brickyard::editor
