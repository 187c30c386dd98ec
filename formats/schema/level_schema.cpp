#include "formats/level/style_keys.hpp"
#include "formats/level/value_reader.hpp"
#include "formats/schema/schema.hpp"
#include "formats/schema/shapes.hpp"

namespace brickyard {
namespace {

using namespace schema;

template <class Type, template <class...> class Template>
constexpr bool is_made_from = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_made_from<Template<Arguments...>, Template> = true;

template <HasKeys Record>
Members members_of();

/// What ValueReader takes for a type. For one that is not listed here, it is anything.
template <class Value>
Shape shape_of(const KeyRule& rule) {
  if constexpr (HasKeys<Value>) {
    return record(members_of<Value>());
  } else if constexpr (std::is_same_v<Value, bool>) {
    return of_type("boolean");
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return number(rule.range, std::is_integral_v<Value> ? "integer" : "number");
  } else if constexpr (std::is_enum_v<Value>) {
    return choice(choices_of(Value{}));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return rule.names_style ? either(choice(built_in_styles), of_type("string")) : of_type("string");
  } else if constexpr (std::is_same_v<Value, FileReference>) {
    return R"({"type": "string", "minLength": 1})";
  } else if constexpr (std::is_same_v<Value, Color>) {
    return R"({"type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$"})";
  } else if constexpr (std::is_same_v<Value, FaceSet>) {
    return either(list_of(choice(face_names)), choice(face_names));
  } else if constexpr (std::is_same_v<Value, Property>) {
    return R"({"type": ["string", "number", "boolean"]})";
  } else if constexpr (std::is_same_v<Value, std::map<std::string, std::string>>) {
    return map_of(R"({"type": ["string", "null"]})");
  } else if constexpr (is_made_from<Value, std::map>) {
    return map_of(shape_of<typename Value::mapped_type>(rule));
  } else if constexpr (is_made_from<Value, std::optional>) {
    return shape_of<typename Value::value_type>(rule);
  } else if constexpr (is_made_from<Value, std::vector>) {
    const Shape item = shape_of<typename Value::value_type>(rule);
    return is_text_valued<typename Value::value_type> ? either(list_of(item), item) : list_of(item);
  } else if constexpr (requires { typename Value::length_type; }) {
    const Shape each = shape_of<typename Value::value_type>(rule), all = list_of(each, Value::length());
    return rule.one_for_all ? either(all, each) : all;
  } else {
    return "{}";
  }
}

template <class Record, class Value>
Member member_of(const Key<Record, Value>& key) {
  return {key.name, shape_of<Value>(key.rule), key.rule.required};
}

template <HasKeys Record>
Members members_of() {
  Members members;
  for_each_key<Record>([&](const auto& key) { members.push_back(member_of(key)); });
  return members;
}

Members members_of_type(std::size_t type) {
  const LevelObject object{.details = default_details(type)};
  Members members = std::visit([]<class Details>(const Details&) { return members_of<Details>(); }, object.details);
  std::ranges::move(members_of<LevelObject>(), std::back_inserter(members));
  if (object.takes_material()) members.push_back(member_of(object_material_key));
  if (object.is<GroupObject>()) members.push_back({"objects", list_of(file_item()), true});
  return members;
}

}  // namespace

std::string level_schema() {
  std::vector<Members> types;
  for (std::size_t type = 0; type < object_type_names.size(); ++type) types.push_back(members_of_type(type));
  return file("Brickyard level", Level::format,
              {member_of(Key("voxel_size", &Level::voxel_size, key_rules::voxel_size)),
               {"ground", either(number(key_rules::coordinate.range), of_type("null"))},
               {"include", shape_of<std::vector<FileReference>>({})},
               {"materials", map_of(shape_of<MaterialDefinition>({}))},
               member_of(Key("styles", &Level::styles)),
               member_of(Key("crack_stamps", &Level::crack_stamps)),
               {"objects", list_of(file_item()), true},
               member_of(Key("checks", &Level::checks)),
               member_of(Key("budgets", &Level::budgets)),
               member_of(Key("weapons", &Level::weapons))},
              one_kind_of("type", object_type_names, std::move(types)));
}

}  // namespace brickyard
