#include "editor/ui/key_form.hpp"

#include <QToolButton>

#include "editor/document/properties.hpp"
#include "editor/document/seeds.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {

void KeyForm::add_key(const QString& label, const Field<int>& field, const KeyRule& rule) {
  QWidget* number = fields_.number(as_number(field), rule.range, 1);
  if (label != "Seed") return add_row(label, number);
  auto* button = static_cast<QToolButton*>(
      icon_button("reroll", "Try another seed   Ctrl+R", [field] { field.set(fresh_seed(field.get())); }));
  button->setObjectName("Reroll button");
  button->setText("Reroll");
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  add_row(label, row_of({number, button}));
}

void KeyForm::add_key(const QString& label, const Field<std::optional<int>>& field, const KeyRule& rule) {
  add_row(label, fields_.number(or_zero(field), {0, rule.range.most}, 1, "", "automatic"));
}

void KeyForm::add_key(const QString& label, const Field<std::optional<double>>& field, const KeyRule& /*rule*/) {
  const auto get = [=] { return field.get() ? QString::number(*field.get(), 'g', 12).toStdString() : ""; };
  const auto set = [=](const std::string& typed) {
    bool is_number = false;
    const double number = to_qt(typed).replace(',', '.').toDouble(&is_number);
    field.set(is_number && std::isfinite(number) ? std::optional(number) : std::nullopt);
  };
  add_row(label, fields_.text({get, set}, "automatic"));
}

void KeyForm::add_key(const QString& label, const Field<std::string>& field, const KeyRule& rule, bool may_be_empty) {
  add_row(label, rule.names_material ? fields_.material(field, may_be_empty ? "automatic" : "") : fields_.style(field));
}

void KeyForm::add_key(const QString& label, const Field<std::vector<std::string>>& field, const KeyRule& /*rule*/) {
  add_heading(label);
  std::vector<QWidget*> pair;
  for (const std::string& name : style_names(session_.document().level())) {
    const auto set = [=](bool on) {
      std::vector<std::string> names = field.get();
      std::erase(names, name);
      if (on) names.push_back(name);
      field.set(names);
    };
    pair.push_back(fields_.check({[=] { return std::ranges::count(field.get(), name) != 0; }, set},
                                 to_qt(name).replace("&", "&&")));
    if (pair.size() == 2) add_row("", row_of(std::exchange(pair, {}), 2));
  }
  if (!pair.empty()) add_row("", pair.front());
}

void KeyForm::add_key(const QString& label, const Field<FileReference>& field, const KeyRule& /*rule*/) {
  add_row(label, fields_.file(field.part(&FileReference::path), level_filter, false));
}

void KeyForm::add_key(const QString& label, const Field<std::optional<FileReference>>& field, const KeyRule& /*rule*/) {
  const auto set = [=](const std::string& path) {
    field.set(path.empty() ? std::nullopt : std::optional(FileReference{path}));
  };
  add_row(label, fields_.file({[=] { return field.get().value_or(FileReference()).path; }, set}, image_filter, true));
}

void KeyForm::add_key(const QString& label, const Field<Layers>& field, const KeyRule& /*rule*/) {
  const bool is_ground = label == "Layers";
  const auto add_layer = [field, material = is_ground ? "soil" : "drywall"] {
    Layers layers = field.get();
    layers.push_back({0.05, material});
    field.set(layers);
  };
  add_heading(label + (is_ground ? ", from the top down" : ", from the outside in"),
              icon_button("plus", "Add a layer", add_layer));
  for (std::size_t i = 0; i < field.get().size(); ++i) {
    const Field<Layer> layer = item_of(field, i);
    add_row(QString("Layer %1").arg(i + 1),
            row_of({fields_.material(layer.part(&Layer::material), "main material"),
                    fields_.number(layer.part(&Layer::thickness), key_rules::lengths, 0.05, " m"),
                    remove_button(field, i)}));
  }
}

}  // namespace brickyard::editor
