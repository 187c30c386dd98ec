#include "editor/document/arrange.hpp"
#include "editor/document/properties.hpp"
#include "editor/tools/stretch.hpp"
#include "editor/ui/key_form.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {
namespace {

constexpr std::size_t listed_points_limit = 32;

/// Shows the selected object by its keys, as keys.hpp lists them; or the level's settings, if nothing is selected.
class Inspector final : public KeyForm {
 public:
  explicit Inspector(Session& session) : KeyForm(session) {}

 private:
  [[nodiscard]] const OutlineEntry* lone() const {
    return session_.selection().size() == 1 ? session_.outline().find(*session_.selection().begin()) : nullptr;
  }

  /// The material names in the lone asset's file, once it is imported.
  [[nodiscard]] Ids surfaces() const {
    const UnfoldedLevel& unfolded = *session_.workspace.baked->unfolded;
    if (!lone()->object->is<AssetObject>()) return {};
    for (const Placement& placement : unfolded.scene.placements) {
      if (unfolded.outline->entries()[placement.entry].object->id == lone()->object->id)
        return surface_names(*placement.mesh);
    }
    return {};
  }

  [[nodiscard]] std::string subject() const override {
    if (!lone())
      return std::to_string(session_.selection().size()) + ' ' +
             std::to_string(session_.document().level().crack_stamps.size());
    const LevelObject& object = *lone()->object;
    std::string subject = std::string(object.type()) + (object.on.empty() ? "" : " on");
    const auto add_count = [&](std::size_t count) { subject += ' ' + std::to_string(count); };
    add_count(static_cast<std::size_t>(object.effect()));
    add_count(static_cast<std::size_t>(object.mode));
    if (const auto* light = std::get_if<LightObject>(&object.details)) add_count(static_cast<std::size_t>(light->kind));
    if (const auto* room = std::get_if<RoomObject>(&object.details)) {
      for (const Layers* layers : {&room->walls, &room->floor_layers(), &room->ceiling_layers()})
        add_count(layers->size());
    }
    if (const auto* duct = std::get_if<DuctObject>(&object.details)) add_count(duct->path.size());
    if (const auto* terrain = std::get_if<TerrainObject>(&object.details)) subject += shape_of(*terrain);
    if (object.is<DungeonObject>()) add_count(style_names(session_.document().level()).size());
    for (const std::string& surface : surfaces()) subject += '\n' + surface;
    return subject;
  }

  void add_rows() override {
    if (session_.selection().empty()) return add_level_rows();
    if (!lone()) {
      add_heading(QString("%1 objects").arg(session_.selection().size()));
      return add_material_row();
    }
    const LevelObject& object = *lone()->object;
    const Field<LevelObject> field = object_field(object);
    constexpr std::array deeds = {"", " that carves", " that paints"};
    add_heading((object.is<PatchObject>() ? "Veneer patch" : caption(object.type())) +
                (object.effect() == Effect::voxels ? deeds[static_cast<std::size_t>(object.mode)] : ""));
    add_row("Name", fields_.text(field.part(&LevelObject::name), "unnamed"));
    if (!object.on.empty()) add_host_row(field);
    if (!object.is<LightObject, MarkerObject, DungeonObject>())
      add_row("Mode", fields_.choice(field.part(&LevelObject::mode)));
    if (object.takes_material() && object.effect() != Effect::anchor && object.mode != Mode::carve) add_material_row();
    add_later([this] { add_own_rows(*lone()->object); });
  }

  void add_own_rows(const LevelObject& object) {
    const Field<LevelObject> field = object_field(object);
    const auto* light = std::get_if<LightObject>(&object.details);
    add_row(object.on.empty() ? "Position" : "Offset",
            fields_.numbers(field.part(&LevelObject::position), key_rules::coordinate.range, 0.05));
    if (!light || light->kind != LightKind::point)
      add_row("Rotation", fields_.numbers(field.part(&LevelObject::rotation), {-3600, 3600}, 15));
    if (!light) add_row("Mirror", fields_.check(field.part(&LevelObject::mirror), "along its own X"));
    std::visit([&](const auto& details) { add_details(details, field); }, object.details);
  }

  /// The rows serve any object of one type. During a drag they may outlast the selection, and then show `object`.
  Field<LevelObject> object_field(const LevelObject& object) {
    return {[this, object] { return lone() && lone()->object->type() == object.type() ? *lone()->object : object; },
            [this](const LevelObject& changed) {
              session_.edit("Change " + title_of(changed), retype(session_.workspace, changed));
            }};
  }

  template <class Details>
  void add_details([[maybe_unused]] const Details& now, const Field<LevelObject>& object) {
    const Field<Details> details =
        object.part([](LevelObject& it) -> Details& { return std::get<Details>(it.details); });
    if constexpr (std::is_same_v<Details, RoomObject>) {
      add_key("Size", details.part(&RoomObject::size), key_rules::length);
      add_layers("Walls", details.part(&RoomObject::walls));
      add_layers("Floor", details.part([](RoomObject& it) -> Layers& { return *(it.floor = it.floor_layers()); }));
      add_layers("Ceiling",
                 details.part([](RoomObject& it) -> Layers& { return *(it.ceiling = it.ceiling_layers()); }));
    } else {
      for_each_key<Details>([&](const auto& key) {
        if constexpr (std::is_same_v<Details, LightObject>) {
          if (key.name == "angle" && now.kind != LightKind::spot) return;
        }
        add_later([=, this] { this->add_key(caption(key.name), details.part(key.member), key.rule); });
      });
    }
  }

  using KeyForm::add_key;

  void add_key(const QString& label, const Field<FileReference>& field, const KeyRule& rule) {
    if (!lone()->object->is<AssetObject>()) return KeyForm::add_key(label, field, rule);
    add_row(label, fields_.file(field.part(&FileReference::path), mesh_filter, false));
  }

  void add_key(const QString& label, const Field<Properties>& field, const KeyRule& /*rule*/) {
    add_row(label, fields_.lines({[=] { return properties_text(field.get()); },
                                  [=](const std::string& text) { field.set(parse_properties(text)); }},
                                 "One on each line, such as\nscore = 100"));
  }

  void add_key(const QString& /*label*/, const Field<std::map<std::string, std::string>>& field,
               const KeyRule& /*rule*/) {
    const Ids names = surfaces();
    if (!names.empty()) add_heading("The file's materials");
    for (const std::string& name : names) {
      const auto set = [=](const std::string& material) {
        auto map = field.get();
        map[name] = material;
        if (material.empty()) map.erase(name);
        field.set(map);
      };
      add_row(to_qt(name), fields_.material({[=] { return field.get()[name]; }, set}, "the main material", true));
    }
  }

  /// What is painted is changed by painting.
  void add_key(const QString& label, const Field<std::vector<glm::dvec3>>& field, const KeyRule& rule) {
    const std::size_t count = field.get().size();
    if (!lone()->object->is<DuctObject>() || count > listed_points_limit) return;
    for (std::size_t i = 0; i < count; ++i)
      add_row(i == 0 ? label : "", fields_.numbers(item_of(field, i), rule.range, 0.05));
  }

  void add_layers(const QString& label, const Field<Layers>& field) {
    add_later([=, this] { add_key(label, field, {}); });
  }

  void add_host_row(const Field<LevelObject>& object) {
    const auto host = [this, object] {
      const OutlineEntry* entry = session_.outline().find(object.get().on);
      return entry ? title_of(*entry->object) : "";
    };
    const auto detach = [this, object] { session_.edit("Detach", attach({object.get().id}, "")); };
    add_row("Follows", row_of({fields_.label(host), icon_button("minus", "Stop following", detach)}));
  }

  void add_material_row() {
    const auto get = [this] {
      Ids materials;
      for (const std::string& id : session_.selection())
        materials.insert(session_.outline().find(id)->object->material);
      return materials.size() == 1 ? *materials.begin() : "\n";
    };
    const auto set = [this](const std::string& name) {
      session_.edit("Change material", give_material(session_.selection(), name));
    };
    add_row("Material", fields_.material({get, set}, "default"));
  }
};

}  // namespace

QWidget* make_inspector(Session& session) { return new Inspector(session); }

}  // namespace brickyard::editor
