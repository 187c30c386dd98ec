#include "bake/import/transfer.hpp"

#include <algorithm>
#include <map>
#include <variant>

#include "bake/codec/fields.hpp"

namespace brickyard {
namespace {

/// Unlike the cache's codec, it holds no second copy of a mesh and its textures, at either end.
class Carrier {
 public:
  explicit Carrier(Channel& channel) : channel_(channel) {}

  void carry(Result<ImportedMesh>& outcome) {
    bool has_value = outcome.has_value();
    carry(has_value);
    if (channel_.receives()) outcome = has_value ? Result<ImportedMesh>() : fail({});
    has_value ? carry(*outcome) : carry(outcome.error());
  }

 private:
  template <class Value>
  void carry(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value> || std::is_same_v<Value, std::string>) {
      channel_.carry(value);
    } else {
      for_each_field(value, [&](auto& field) { carry(field); });
    }
  }

  template <class Item>
  void carry(std::vector<Item>& list) {
    if constexpr (std::is_trivially_copyable_v<Item>) {
      channel_.carry(list);
    } else {
      channel_.carry_size(list);
      for (Item& item : list) carry(item);
    }
  }

  void carry(std::map<std::string, Property>& properties) {
    std::vector<std::pair<std::string, Property>> list(properties.begin(), properties.end());
    carry(list);
    properties = {list.begin(), list.end()};
  }

  void carry(std::pair<std::string, Property>& property) {
    std::size_t kind = property.second.index();
    carry(property.first);
    carry(kind);
    if (channel_.receives()) property.second = kind == 0 ? Property(false) : kind == 1 ? Property(0.0) : std::string();
    std::visit([&](auto& value) { carry(value); }, property.second);
  }

  void carry(std::filesystem::path& path) {
    std::string text = path.string();
    carry(text);
    path = text;
  }

  /// An image that surfaces share goes over once, and is then known by its number.
  void carry(std::shared_ptr<const Image>& image) {
    std::size_t number = std::ranges::find(images_, image) - images_.begin();
    carry(number);
    if (number < images_.size()) {
      image = images_[number];
      return;
    }
    if (channel_.receives()) image = std::make_shared<Image>();
    carry(const_cast<Image&>(*image));  // Only the receiver writes, into its new one.
    images_.push_back(image);
  }

  Channel& channel_;
  std::vector<std::shared_ptr<const Image>> images_{nullptr};
};

}  // namespace

void carry_import(Channel& channel, Result<ImportedMesh>& outcome) { Carrier(channel).carry(outcome); }

}  // namespace brickyard
