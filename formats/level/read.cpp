#include "formats/level/read.hpp"

#include <fmt/core.h>

#include "formats/io/paths.hpp"
#include "formats/json/literals.hpp"
#include "formats/level/known_materials.hpp"
#include "formats/level/objections.hpp"
#include "formats/level/outline.hpp"
#include "formats/level/style_reader.hpp"
#include "formats/level/value_reader.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t includes_limit = 64;
constexpr std::size_t defined_materials_limit = 10'000;

class LevelReader {
 public:
  explicit LevelReader(const JsonDocument& document, bool forgives_lost_includes = false)
      : folder_(fs::path(document.file).parent_path()), reader_(document), forgives_(forgives_lost_includes) {
    for (const Material& material : built_in_) values_.know_material(material.name);
  }

  Result<Level> read() {
    JsonObject top = reader_.root().object();
    Level level;
    if (const auto schema = top.find("$schema")) level.schema = schema->text();
    check_format(top.at("format"), Level::format);
    if (const auto size = top.find("voxel_size")) level.voxel_size = size->number(key_rules::voxel_size.range);
    if (const auto ground = top.find("ground")) level.ground = read_ground(*ground);
    if (const auto includes = top.find("include")) read_includes(*includes, level);
    if (const auto materials = top.find("materials")) read_materials(*materials, level, level.materials);
    if (const auto styles = top.find("styles")) level.styles = read_styles(*styles, values_);
    values_.know_styles(level.styles);
    if (const auto stamps = top.find("crack_stamps")) level.crack_stamps = read_crack_stamps(*stamps);
    level.objects = read_objects(top.at("objects"));
    if (const auto checks = top.find("checks")) level.checks = read_checks(*checks);
    if (const auto budgets = top.find("budgets")) {
      values_.read(*budgets, {}, level.budgets);
      level.budgets_at = {budgets->place()};
    }
    if (const auto weapons = top.find("weapons")) values_.read(*weapons, {}, level.weapons);
    top.finish();
    BY_CHECK(reader_.outcome());

    if (const auto outline = outline_of(level); !outline) {
      const BrokenLink& link = outline.error();
      objects_[link.entry].at(link.key).refuse(link.complaint);
    }
    BY_CHECK(reader_.outcome());
    return level;
  }

  /// Reads the document as the last of the files that a level includes.
  Result<> read_included(Level& level) {
    for (const MaterialFile& earlier : level.includes) know_materials(earlier);
    MaterialFile& file = level.includes.back();
    JsonObject top = reader_.root().object();
    if (const auto format = top.find("format")) check_format(*format, Level::format);
    const std::optional<JsonValue> styles = top.find("styles");
    if (!styles || top.find("materials")) read_materials(top.at("materials"), level, file.materials);
    if (styles) file.styles = read_styles(*styles, values_);
    top.finish();
    return reader_.outcome();
  }

 private:
  static std::optional<double> read_ground(const JsonValue& json) {
    if (json.kind() == JsonKind::null) return std::nullopt;
    return json.number(key_rules::coordinate.range);
  }

  Checks read_checks(const JsonValue& json) const {
    Checks checks;
    values_.read(json, {}, checks);
    if (const auto both = std::ranges::find_first_of(checks.waive, checks.raise); both != checks.waive.end()) {
      json.refuse("both waives and raises " + quote_briefly(rule_ids[static_cast<std::size_t>(*both)]));
    }
    return checks;
  }

  std::vector<FileReference> read_crack_stamps(const JsonValue& json) const {
    std::vector<FileReference> stamps;
    values_.read(json, {}, stamps);
    if (stamps.size() > Level::crack_stamps_limit) {
      json.refuse(fmt::format("is past the limit of {} files", Level::crack_stamps_limit));
    }
    return stamps;
  }

  void read_includes(const JsonValue& json, Level& level) {
    const std::vector<JsonValue> items = texts_in(json);
    if (items.size() > includes_limit) json.refuse(fmt::format("is past the limit of {} files", includes_limit));
    level.includes.reserve(items.size());  // `stand_ins` points into it.
    for (const JsonValue& item : items) {
      ValueReader::read(item, {}, level.includes.emplace_back().source);
      if (!reader_.outcome()) return;
      if (forgives_ && !find_path(folder_, level.includes.back().source.path)) {
        if (!values_.stand_ins) values_.stand_ins = &level.includes.back();
        continue;
      }
      if (const Result<> read = read_last_include(level); !read)
        item.refuse("cannot be read: " + read.error().message, read.error().fault);
      know_materials(level.includes.back());
      values_.know_styles(level.includes.back().styles);
    }
  }

  Result<> read_last_include(Level& level) const {
    MaterialFile& file = level.includes.back();
    const std::optional<fs::path> path = find_path(folder_, file.source.path);
    if (!path) return bad_input("there is no file " + quote_briefly((folder_ / file.source.path).string()));
    BY_TRY(const JsonDocument document, read_json(*path));
    LevelReader included(document);
    included.values_.stand_ins = values_.stand_ins;
    BY_CHECK(included.read_included(level));
    const fs::path folder = fs::path(file.source.path).parent_path();
    for (MaterialDefinition& material : file.materials)
      material.for_each_file([&](FileReference& texture) { texture = {(folder / texture.path).generic_string()}; });
    return {};
  }

  void know_materials(const MaterialFile& file) {
    for (const MaterialDefinition& definition : file.materials) values_.know_material(definition.name);
  }

  /// `definitions` are the last that `level` has.
  void read_materials(const JsonValue& json, const Level& level, std::vector<MaterialDefinition>& definitions) {
    const std::vector<JsonValue> members = json.members();
    if (members.size() > defined_materials_limit) {
      json.refuse(fmt::format("is past the limit of {} materials", defined_materials_limit));
    }
    for (const JsonValue& member : members) values_.know_material(member.key());

    std::vector<JsonObject> objects;
    for (const JsonValue& member : members) {
      if (!reader_.outcome()) break;
      if (member.key().empty()) member.refuse("is no name for a material");
      JsonObject& object = objects.emplace_back(member.object());
      object.describe("material " + quote_briefly(member.key()));
      values_.read_keys(object, definitions.emplace_back(MaterialDefinition{.name = std::string(member.key())}));
      object.finish();
    }
    const std::vector<MaterialDefinition> all = level.all_materials();
    const auto resolved = resolve_materials(all);
    if (resolved) return;
    const std::string& name = all[resolved.error()].name;
    const auto own = std::ranges::find(definitions, name, &MaterialDefinition::name);
    if (own == definitions.end() || own->base.empty())
      return json.refuse("make a cycle of bases, through the included " + quote_briefly(name));
    objects[own - definitions.begin()].at("base").refuse("makes a cycle: it leads back to this material");
  }

  std::vector<LevelObject> read_objects(const JsonValue& json) {
    std::vector<LevelObject> objects;
    for (const JsonValue& item : json.list()) {
      if (!reader_.outcome()) break;
      objects.push_back(read_object(item));
    }
    return objects;
  }

  LevelObject read_object(const JsonValue& item) {
    JsonObject json = item.object();
    const bool has_type = json.find("type").has_value();
    json.describe(subject_of(json, "object"));
    LevelObject object{.details = default_details(json.at("type").choice(object_type_names))};
    if (has_type) json.describe(subject_of(json, object.type()));
    objects_.push_back(json);
    object.read_at = {item.place()};

    values_.read_keys(json, object);
    if (has_type) std::visit([&](auto& details) { values_.read_keys(json, details); }, object.details);
    if (object.takes_material()) values_.read_key(json, object_material_key, object);
    if (auto* group = std::get_if<GroupObject>(&object.details)) group->objects = read_objects(json.at("objects"));
    json.finish();
    if (const auto objection = reader_.outcome() ? objection_to(object) : std::nullopt) {
      json.at(objection->key).refuse(objection->complaint);
    }
    return object;
  }

  /// Such as `box "wall"`, or `box 3` for the file's third object.
  std::string subject_of(JsonObject& json, std::string_view type) const {
    for (const std::string_view key : {"name", "id"}) {
      const std::optional<JsonValue> value = json.find(key);
      if (value && value->kind() == JsonKind::text) return fmt::format("{} {}", type, quote_briefly(value->text()));
    }
    return fmt::format("{} {}", type, objects_.size() + 1);
  }

  const std::vector<Material> built_in_ = known_materials();
  fs::path folder_;
  JsonReader reader_;
  bool forgives_;
  ValueReader values_;
  std::vector<JsonObject> objects_;  // In the outline's order.
};

}  // namespace

Result<Level> level_from(const JsonDocument& document) { return LevelReader(document).read(); }

Result<Level> level_with_stand_ins(const JsonDocument& document) { return LevelReader(document, true).read(); }

Result<MaterialFile> material_file_from(const JsonDocument& document) {
  Level level{.includes = {{}}};
  BY_CHECK(LevelReader(document).read_included(level));
  return std::move(level.includes.back());
}

Result<Level> parse_level(ByteView bytes, std::string file) {
  return parse_json(bytes, std::move(file)).and_then(level_from);
}

Result<Level> read_level(const std::filesystem::path& path) { return read_json(path).and_then(level_from); }

}  // namespace brickyard
