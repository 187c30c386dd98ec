#include "editor/ui/level_form.hpp"

#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {

template <class Weapon>
void LevelForm::add_weapon(std::string_view name, const Field<Weapon>& weapon) {
  add_heading("Weapon in play: " + to_qt(name));
  for_each_key<Weapon>([&](const auto& key) {
    const double step = std::is_same_v<decltype(weapon.part(key.member)), Field<int>> ? 1 : 0.05;
    add_row(caption(key.name), fields_.number(as_number(weapon.part(key.member)), key.rule.range, step));
  });
}

void LevelForm::add_level_rows() {
  const Field<Level> level{[this] { return settings_of(session_.document().level()); },
                           [this](const Level& settings) {
                             session_.edit("Change the level", [&](Level& edited, const Outline& /*before*/) {
                               std::vector<LevelObject> objects = std::move(edited.objects);
                               (edited = settings).objects = std::move(objects);
                               return std::nullopt;
                             });
                           }};
  const Field<std::optional<double>> ground = level.part(&Level::ground);
  add_heading("Level");
  add_row("Voxel size", fields_.number(level.part(&Level::voxel_size), key_rules::voxel_size.range, 0.01, " m"));
  add_row("Ground", row_of({fields_.number({[=] { return ground.get().value_or(0); }, ground.set},
                                           key_rules::coordinate.range, 0.05, " m"),
                            fields_.check({[=] { return ground.get().has_value(); },
                                           [=](bool on) { ground.set(on ? std::optional(0.0) : std::nullopt); }},
                                          "holds things up")}));
  add_row("Floating pieces", fields_.choice(level.part(&Level::checks).part(&Checks::floating)));
  add_later([=, this] { add_budgets(level.part(&Level::budgets)); });
  add_later([=, this] { add_crack_stamps(level.part(&Level::crack_stamps)); });
  for_each_key<Weapons>([&](const auto& key) {
    add_later([=, this] { this->add_weapon(key.name, level.part(&Level::weapons).part(key.member)); });
  });
}

void LevelForm::add_budgets(const Field<Budgets>& budgets) {
  const auto add_budget = [&](const QString& label, auto member, double step, const QString& unit) {
    add_row(label, fields_.number(or_zero(budgets.part(member)), {.least = 0}, step, unit, "none"));
  };
  add_heading("Budgets, which a bake must meet");
  add_budget("Package", &Budgets::package_bytes, 1e5, " bytes");
  add_budget("Voxels", &Budgets::voxels, 1e5, "");
  add_budget("One chunk", &Budgets::chunk_quads, 1e3, " quads");
  add_budget("Memory", &Budgets::resident_bytes, 1e6, " bytes");
  add_row("View distance", fields_.number(budgets.part(&Budgets::view_distance), key_rules::length.range, 10, " m"));
}

/// The last row is empty, to add one in. A row that is emptied goes.
void LevelForm::add_crack_stamps(const Field<std::vector<FileReference>>& stamps) {
  const auto set = [=](std::vector<FileReference> files) {
    std::erase(files, FileReference{});
    stamps.set(files);
  };
  add_heading("Crack stamps: shapes of bullet damage");
  for (std::size_t i = 0; i <= stamps.get().size(); ++i) {
    add_row(QString("Image %1").arg(i + 1),
            fields_.file(item_of<FileReference>({stamps.get, set}, i).part(&FileReference::path), image_filter, true));
  }
}

}  // namespace brickyard::editor
