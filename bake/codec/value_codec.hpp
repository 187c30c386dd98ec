#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bake/codec/fields.hpp"
#include "formats/io/bytes.hpp"
#include "formats/voxel/coordinates.hpp"
#include "formats/voxel/material.hpp"

// Any value as bytes, field by field. The bytes follow the structs, so only the tool version that wrote them may read
// them.

namespace brickyard {
namespace value_kinds {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Array = requires { std::tuple_size<T>::value; } && std::ranges::range<T>;
template <class T>
concept Glm = requires { typename T::length_type; };

template <class T>
constexpr bool is_plain();

template <class... Fields>
constexpr bool are_plain_and_fill(std::size_t bytes, std::type_identity<std::tuple<Fields&...>> /*fields*/) {
  return (is_plain<Fields>() && ...) && (sizeof(Fields) + ...) == bytes;
}

/// Whether its bytes in memory are its value: they hold no padding, no address and no index into a table.
template <class T>
constexpr bool is_plain() {
  if constexpr (Array<T>) {
    return is_plain<typename T::value_type>();
  } else if constexpr (std::is_aggregate_v<T>) {
    return are_plain_and_fill(sizeof(T), std::type_identity<decltype(fields_of(std::declval<T&>()))>());
  } else {
    return std::is_arithmetic_v<T> || (std::is_enum_v<T> && !std::is_same_v<T, MaterialId>) || Glm<T> ||
           std::is_same_v<T, FaceSet>;
  }
}

}  // namespace value_kinds

/// `out` takes `raw` bytes, and decides how a `shared` value and a `material` are written.
template <class Out, class T>
void write_value(Out& out, const T& value) {
  using namespace value_kinds;
  if constexpr (is_plain<T>()) {
    out.raw({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
  } else if constexpr (std::is_same_v<T, MaterialId>) {
    out.material(value);
  } else if constexpr (is_a<T, std::shared_ptr>) {
    out.shared(value);
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    write_value(out, value.native());
  } else if constexpr (std::is_same_v<T, MaterialTable>) {
    write_value(out, value.all());
  } else if constexpr (is_a<T, std::optional>) {
    write_value(out, value.has_value());
    if (value) write_value(out, *value);
  } else if constexpr (is_a<T, std::variant>) {
    write_value(out, value.index());
    std::visit([&](const auto& held) { write_value(out, held); }, value);
  } else if constexpr (is_a<T, std::pair>) {
    write_value(out, value.first);
    write_value(out, value.second);
  } else if constexpr (std::ranges::range<T>) {
    write_value(out, value.size());
    if constexpr (std::ranges::contiguous_range<T> && is_plain<typename T::value_type>()) {
      out.raw({reinterpret_cast<const std::uint8_t*>(value.data()), std::span(value).size_bytes()});
    } else {
      for (const auto& item : value) write_value(out, item);
    }
  } else {
    for_each_field(value, [&](const auto& field) { write_value(out, field); });
  }
}

/// What is shared is written once, and is shared again when it is read.
template <bool HasMaterialTable = false>
class ValueEncoder {
 public:
  /// Says that the decoder will have this already.
  void know(const void* address) { numbers_.try_emplace(address, known_++); }
  void write(const auto&... values) { (write_value(*this, values), ...); }
  [[nodiscard]] Bytes take() { return out_.take(); }

  void raw(ByteView bytes) { out_.raw(bytes); }
  void material(MaterialId id) {
    static_assert(HasMaterialTable, "The level that reads a cache entry may number its materials in another way");
    out_.put(static_cast<std::uint16_t>(id));
  }
  template <class T>
  void shared(const std::shared_ptr<const T>& pointer) {
    const auto [entry, is_new] = numbers_.try_emplace(pointer.get(), known_);
    out_.varint(entry->second);
    if (!is_new) return;
    ++known_;
    if constexpr (std::is_default_constructible_v<T>) write(*pointer);
  }

 private:
  ByteWriter out_;
  std::map<const void*, std::size_t> numbers_{{nullptr, 0}};
  std::size_t known_ = 1;
};

class ValueDecoder {
 public:
  explicit ValueDecoder(ByteView bytes) : in_(bytes) {}

  /// In the order in which the encoder was told. A shared value that cannot be made empty must be known so.
  void know(std::shared_ptr<const void> pointer) { shared_.push_back(std::move(pointer)); }
  /// Whether the bytes held these values, and no more.
  [[nodiscard]] bool read_all(auto&... values) {
    (read(values), ...);
    return in_.finished();
  }

 private:
  template <class T>
  T get() {
    T value{};
    read(value);
    return value;
  }

  void read_raw(void* into, std::size_t size) {
    if (const ByteView bytes = in_.raw(size); !bytes.empty()) std::memcpy(into, bytes.data(), size);
  }

  template <class T>
  void read_shared(std::shared_ptr<const T>& pointer) {
    const std::size_t number = in_.below(shared_.size() + 1);
    if (number < shared_.size()) {
      pointer = std::static_pointer_cast<const T>(shared_[number]);
    } else if constexpr (std::is_default_constructible_v<T>) {
      const auto made = std::make_shared<T>();
      know(pointer = made);
      read(*made);
    } else {
      in_.refuse();
    }
  }

  template <class... Held>
  void read_variant(std::variant<Held...>& value) {
    auto index = get<std::size_t>();
    in_.require(((index-- == 0 && (read(value.template emplace<Held>()), true)) || ...));
  }

  template <class T>
  void read_range(T& range) {
    using Item = typename T::value_type;
    const auto size = get<std::size_t>();
    if constexpr (value_kinds::Array<T>) {
      for (Item& item : range) read(item);
    } else if constexpr (value_kinds::is_a<T, std::map>) {
      for (range.clear(); range.size() < size && in_.ok();) {
        in_.require(range.insert(get<std::pair<typename T::key_type, typename T::mapped_type>>()).second);
      }
    } else if constexpr (value_kinds::is_plain<Item>()) {
      const ByteView bytes = in_.raw(size * sizeof(Item));
      range.resize(bytes.size() / sizeof(Item));
      if (!range.empty()) std::memcpy(static_cast<void*>(range.data()), bytes.data(), bytes.size());
    } else {
      for (range.clear(); range.size() < size && in_.ok();) read(range.emplace_back());
    }
  }

  template <class T>
  void read(T& value) {
    using namespace value_kinds;
    if constexpr (is_plain<T>() || std::is_same_v<T, MaterialId>) {
      read_raw(&value, sizeof value);
    } else if constexpr (is_a<T, std::shared_ptr>) {
      read_shared(value);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
      value = get<std::string>();
    } else if constexpr (std::is_same_v<T, MaterialTable>) {
      value = MaterialTable(get<std::vector<Material>>());
    } else if constexpr (is_a<T, std::optional>) {
      value = get<bool>() ? T(get<typename T::value_type>()) : std::nullopt;
    } else if constexpr (is_a<T, std::variant>) {
      read_variant(value);
    } else if constexpr (is_a<T, std::pair>) {
      read(value.first);
      read(value.second);
    } else if constexpr (std::ranges::range<T>) {
      read_range(value);
    } else {
      for_each_field(value, [&](auto& field) { read(field); });
    }
  }

  ByteReader in_;
  std::vector<std::shared_ptr<const void>> shared_{nullptr};
};

[[nodiscard]] Bytes encode_values(const auto&... values) {
  ValueEncoder encoder;
  encoder.write(values...);
  return encoder.take();
}

}  // namespace brickyard
