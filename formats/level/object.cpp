#include "formats/level/object.hpp"

#include <utility>

namespace brickyard {

double thickness_of(const Layers& layers) {
  double sum = 0;
  for (const Layer& layer : layers) sum += layer.thickness;
  return sum;
}

bool GroupObject::operator==(const GroupObject& other) const { return objects == other.objects; }

Effect LevelObject::effect() const {
  if (const auto* stroke = std::get_if<StrokeObject>(&details)) return stroke->effect;
  if (is<VeneerObject, PatchObject>()) return Effect::veneer;
  return is<AnchorObject>() ? Effect::anchor : Effect::voxels;
}

std::string LevelObject::label(std::size_t number) const {
  if (!name.empty()) return name;
  return id.empty() ? std::string(type()) + ' ' + std::to_string(number) : id;
}

ObjectDetails default_details(std::size_t type) {
  static const auto all = []<std::size_t... Type>(std::index_sequence<Type...>) {
    return std::array{ObjectDetails(std::in_place_index<Type>)...};
  }(std::make_index_sequence<object_type_names.size()>());
  return all[type];
}

}  // namespace brickyard
