#include "editor/document/material_edits.hpp"
#include "editor/ui/form_panel.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

/// It shows each value as the material has it, inherited or not. A change becomes the level's own value.
class MaterialEditor final : public FormPanel {
 public:
  explicit MaterialEditor(Session& session) : FormPanel(session) {}

 private:
  using Definition = MaterialDefinition;

  [[nodiscard]] const std::string& name() const { return session_.workspace.options.material; }
  [[nodiscard]] std::string subject() const override { return ""; }

  Field<Definition> definition() {
    return {[this] { return definition_of(session_.document().level(), name()); },
            [this](const Definition& changed) { session_.edit("Change " + name(), define_material(changed)); }};
  }

  const ResolvedMaterial& resolved() {
    const Level& level = session_.document().level();
    if (resolved_.material.name != name() || definitions_ != level.all_materials()) {
      definitions_ = level.all_materials();
      for (ResolvedMaterial& it : materials_of(level)) {
        if (it.material.name == name()) resolved_ = std::move(it);
      }
    }
    return resolved_;
  }

  template <class Value, class Owner, class Shown>
  Field<Value> value(const Field<Owner>& owner, std::optional<Value> Owner::* own, const Shown& shown) {
    return {[&shown, this] {
              resolved();
              // A float's digits past the seventh are noise.
              if constexpr (std::is_same_v<Shown, float>)
                return QString::number(shown, 'g', 7).toDouble();
              else
                return shown;
            },
            owner.part(own).set};
  }

  void add_rows() override {
    const Field<Definition> own = definition();
    const Material& shown = resolved_.material;
    const auto add_number = [&](const QString& label, std::optional<double> Definition::* member, const float& number,
                                NumberRange range, double step, const QString& unit = {}) {
      add_row(label, fields_.number(value(own, member, number), range, step, unit));
    };
    add_row("Name", fields_.text({[this] { return name(); }, [this](const std::string& wanted) { rename(wanted); }}));
    add_row("Based on", fields_.material(own.part(&Definition::base), "nothing"));
    add_row("Colour", fields_.color(value(own, &Definition::color, shown.color)));
    add_heading("Physics");
    add_number("Strength", &Definition::strength, shown.strength, key_rules::positive_amount.range, 10);
    add_number("Density", &Definition::density, shown.density, key_rules::positive_amount.range, 100, " kg/m³");
    add_row("", fields_.check(value(own, &Definition::indestructible, shown.indestructible), "Indestructible"));
    add_row("", fields_.check(value(own, &Definition::anchor, shown.anchor), "Is an anchor"));
    add_row("", fields_.check(value(own, &Definition::blocks_blast, shown.blocks_blast), "Blocks blasts"));
    add_row("", fields_.check(value(own, &Definition::falls, shown.falls), "Falls, like sand"));
    add_heading("Light");
    add_number("Roughness", &Definition::roughness, shown.optics.roughness, key_rules::share.range, 0.05);
    add_number("Metalness", &Definition::metalness, shown.optics.metalness, key_rules::share.range, 0.05);
    add_number("Opacity", &Definition::opacity, shown.optics.opacity, key_rules::share.range, 0.05);
    add_number("Emission", &Definition::emission, shown.optics.emission, key_rules::amount.range, 0.5);
    add_number("Refraction", &Definition::refractive_index, shown.optics.refractive_index, {1, 5}, 0.05);
    add_row("Form", fields_.choice(value(own, &Definition::form, shown.form)));
    add_row("Styling", fields_.choice(value(own, &Definition::styling, resolved_.styling)));
    add_heading("Textures");
    add_texture("Top", &TextureFiles::top);
    add_texture("Sides", &TextureFiles::side);
    add_texture("Bottom", &TextureFiles::bottom);
    add_heading("Sounds");
    const Field<SoundNames> sounds = own.part(&Definition::sounds);
    add_row("Step", fields_.text(value(sounds, &SoundNames::step, shown.sounds.step)));
    add_row("Hit", fields_.text(value(sounds, &SoundNames::hit, shown.sounds.hit)));
    add_row("Break", fields_.text(value(sounds, &SoundNames::breaking, shown.sounds.breaking)));
  }

  void add_texture(const QString& label, std::optional<FileReference> TextureFiles::* face) {
    const auto get = [=, this] { return (resolved().textures.*face).value_or(FileReference{}).path; };
    const auto set = [=, this](const std::string& path) {
      Definition changed = definition().get();
      for (auto* file : {&changed.textures.top, &changed.textures.side, &changed.textures.bottom}) {
        if (!*file) *file = changed.texture;
      }
      changed.texture.reset();
      changed.textures.*face = path.empty() ? std::nullopt : std::optional(FileReference{path});
      definition().set(changed);
    };
    add_row(label, fields_.file({get, set}, image_filter, true));
  }

  void rename(const std::string& wanted) {
    if (wanted.empty() || wanted == name()) return fields_.refresh();
    session_.act([&] {
      const std::string free = free_material_name(session_.document().level(), wanted);
      if (session_.workspace.edit("Rename " + name(), rename_material(name(), free)))
        session_.workspace.options.material = free;
    });
  }

  ResolvedMaterial resolved_;
  std::vector<Definition> definitions_;  // Those that it was resolved from.
};

}  // namespace

QWidget* make_material_editor(Session& session) { return new MaterialEditor(session); }

}  // namespace brickyard::editor
