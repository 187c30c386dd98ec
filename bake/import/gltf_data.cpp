#include "bake/import/gltf_data.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bake/import/meshopt.hpp"

namespace brickyard {
namespace {

using Json = nlohmann::json;

/// An accessor without a buffer takes no room in the file, so nothing else bounds it.
constexpr std::size_t unbacked_item_limit = std::size_t{1} << 24;

template <class T>
double number_at(const std::uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

struct ComponentType {
  int code;
  std::size_t size;
  double full;  ///< What stands for 1, where it is normalized.
  double (*read)(const std::uint8_t*);
};

constexpr std::array<ComponentType, 6> component_types{{{5120, 1, 127, number_at<std::int8_t>},
                                                        {5121, 1, 255, number_at<std::uint8_t>},
                                                        {5122, 2, 32767, number_at<std::int16_t>},
                                                        {5123, 2, 65535, number_at<std::uint16_t>},
                                                        {5125, 4, 4294967295, number_at<std::uint32_t>},
                                                        {GltfData::float_type, 4, 1, number_at<float>}}};

/// Reads either alphabet, and skips padding and line ends.
Bytes from_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> digits{};
  digits.fill(64);
  for (std::uint8_t digit = 0; digit < 64; ++digit) digits[alphabet[digit]] = digit;
  digits['-'] = 62;
  digits['_'] = 63;

  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t bits = 0;
  int held = 0;
  for (const std::uint8_t letter : bytes_of(text)) {
    if (digits[letter] == 64) continue;
    bits = bits << 6 | digits[letter];
    if ((held += 6) >= 8) bytes.push_back(static_cast<std::uint8_t>(bits >> (held -= 8)));
  }
  return bytes;
}

Result<Bytes> content_of(std::string_view uri, ByteView binary, Companions& companions) {
  if (uri.empty()) return Bytes(binary.begin(), binary.end());
  if (uri.starts_with("data:")) return from_base64(uri.substr(uri.find(',') + 1));
  BY_TRY(const auto path, companions.find(uri, companions.mesh()));
  return companions.read(path);
}

std::string name_of_buffer(std::size_t index) { return fmt::format("{}.bin", index); }

/// Null if the buffer or the view has none.
const Json* meshopt_keys(const Json& owner) {
  const auto extensions = owner.find("extensions");
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (extensions != owner.end() && extensions->contains(name)) return &extensions->at(name);
  }
  return nullptr;
}

auto in_accessor(std::size_t index) {
  return [index](const Error& error) { return error.in(fmt::format("accessor {}", index)); };
}

}  // namespace

/// Items that lie evenly spaced in a buffer, or are all zero.
struct GltfData::Items {
  const std::uint8_t* first = nullptr;
  const ComponentType* type = nullptr;
  std::size_t width = 0, count = 0, stride = 0;

  [[nodiscard]] double at(std::size_t item, std::size_t part) const {
    return first ? type->read(first + item * stride + part * type->size) : 0;
  }
};

Result<GltfData> GltfData::load(Json& document, ByteView binary, Companions& companions) {
  GltfData data(document);
  for (Json& buffer : document.at("buffers")) {
    const std::size_t index = data.buffers_.size(), size = buffer.at("byteLength");
    const bool is_fallback = meshopt_keys(buffer) && meshopt_keys(buffer)->value("fallback", false);
    const std::string uri = is_fallback ? "" : buffer.value("uri", "");
    auto content = content_of(uri, index == 0 ? binary : ByteView(), companions);
    if (!content) return fail(content.error().in(fmt::format("buffer {}", index)));
    // A buffer with neither a URI nor a chunk is the unused fallback of an extension.
    if (content->size() < size && !is_fallback && (index == 0 || !uri.empty())) {
      const std::string title = uri.empty() || uri.starts_with("data:") ? std::to_string(index) : '"' + uri + '"';
      return bad_input(fmt::format("buffer {} is cut short: it has {} of {} bytes", title, content->size(), size));
    }
    buffer = {{"uri", name_of_buffer(index)}, {"byteLength", content->size()}};
    data.buffers_.push_back(*std::move(content));
  }
  for (std::size_t index = 0; document.contains("bufferViews") && index < document["bufferViews"].size(); ++index) {
    const Result<> unpacked = data.unpack(document["bufferViews"].at(index));
    if (!unpacked) return fail(unpacked.error().in(fmt::format("buffer view {}", index)));
  }
  return data;
}

Result<> GltfData::unpack(Json& view) {
  const Json* keys = meshopt_keys(view);
  if (!keys) return {};
  const std::size_t buffer = keys->at("buffer"), length = keys->at("byteLength");
  const auto start = keys->value("byteOffset", std::size_t{0});
  const ByteView all = buffer < buffers_.size() ? ByteView(buffers_[buffer]) : ByteView();
  if (start > all.size() || length > all.size() - start) return bad_input("reaches past the end of its buffer");
  BY_TRY(Bytes content, decode_meshopt({all.subspan(start, length), keys->at("count"), keys->at("byteStride"),
                                        keys->at("mode"), keys->value("filter", "NONE")}));
  view.erase("extensions");
  view["byteOffset"] = 0;
  view["byteLength"] = content.size();
  view["buffer"] = add_buffer(std::move(content));
  return {};
}

std::size_t GltfData::add_buffer(Bytes content) {
  document_->at("buffers").push_back({{"uri", name_of_buffer(buffers_.size())}, {"byteLength", content.size()}});
  buffers_.push_back(std::move(content));
  return buffers_.size() - 1;
}

Result<GltfData::Items> GltfData::items(const Json& place, int type, std::size_t width, std::size_t count) const {
  const auto* component = std::ranges::find(component_types, type, &ComponentType::code);
  if (component == component_types.end()) return bad_input(fmt::format("there is no component type {}", type));
  if (!place.contains("bufferView")) {
    if (count <= unbacked_item_limit) return Items{nullptr, component, width, count};
    return bad_input(fmt::format("has {} items and no buffer, past the limit of {}", count, unbacked_item_limit));
  }

  const Json& view = document_->at("bufferViews").at(place.at("bufferView").get<std::size_t>());
  const std::size_t buffer = view.at("buffer"), length = view.at("byteLength"), item_size = width * component->size;
  const auto start = view.value("byteOffset", std::size_t{0}), offset = place.value("byteOffset", std::size_t{0});
  const std::size_t stride = std::max(view.value("byteStride", std::size_t{0}), item_size);
  const std::size_t size = buffer < buffers_.size() ? buffers_[buffer].size() : 0;
  const bool fits =
      size > 0 && start <= size && length <= size - start && offset <= length &&
      (count == 0 || (item_size <= length - offset && count - 1 <= (length - offset - item_size) / stride));
  if (!fits) return bad_input("reaches past the end of its buffer");
  return Items{buffers_[buffer].data() + start + offset, component, width, count, stride};
}

Result<GltfData::Items> GltfData::dense_items(const Json& accessor) const {
  if (accessor.at("type") == "MAT4") return items(accessor, accessor.at("componentType"), 16, accessor.at("count"));
  constexpr std::array<std::string_view, 4> shapes{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const auto* shape = std::ranges::find(shapes, accessor.at("type").get<std::string>());
  if (shape == shapes.end()) return bad_input("holds neither numbers nor vectors");
  return items(accessor, accessor.at("componentType"), shape - shapes.begin() + 1, accessor.at("count"));
}

Result<> GltfData::check(std::size_t accessor) const {
  BY_CHECK(dense_items(document_->at("accessors").at(accessor)).map_error(in_accessor(accessor)));
  return {};
}

Result<> GltfData::put_in_sparse(const Json& accessor, GltfValues& values) const {
  const Json& sparse = accessor.at("sparse");
  const std::size_t count = sparse.at("count");
  BY_TRY(const Items places, items(sparse.at("indices"), sparse.at("indices").at("componentType"), 1, count));
  BY_TRY(const Items given, items(sparse.at("values"), accessor.at("componentType"), values.width, count));
  for (std::size_t item = 0; item < count; ++item) {
    const double place = places.at(item, 0);
    if (!(place >= 0 && place < static_cast<double>(values.count()))) return bad_input("a sparse index is too large");
    double* into = &values.numbers[static_cast<std::size_t>(place) * values.width];
    for (std::size_t part = 0; part < values.width; ++part) into[part] = given.at(item, part);
  }
  return {};
}

Result<GltfValues> GltfData::read(std::size_t accessor) const {
  const Json& entry = document_->at("accessors").at(accessor);
  BY_TRY(const Items dense, dense_items(entry).map_error(in_accessor(accessor)));
  GltfValues values{dense.width, {}};
  values.numbers.reserve(dense.count * dense.width);
  for (std::size_t item = 0; item < dense.count; ++item) {
    for (std::size_t part = 0; part < dense.width; ++part) values.numbers.push_back(dense.at(item, part));
  }
  if (entry.contains("sparse")) BY_CHECK(put_in_sparse(entry, values).map_error(in_accessor(accessor)));
  if (entry.value("normalized", false) && dense.type->code != float_type) {
    for (double& number : values.numbers) number = std::max(number / dense.type->full, -1.0);
  }
  return values;
}

Result<> GltfData::restate_as_floats(std::size_t accessor) {
  BY_TRY(const GltfValues values, read(accessor));
  Json& entry = document_->at("accessors").at(accessor);
  entry = store_floats(values, entry.at("type").get<std::string>());
  return {};
}

Json GltfData::store_floats(const GltfValues& values, const std::string& type) {
  ByteWriter floats;
  for (const double number : values.numbers) floats.put(static_cast<float>(number));

  Json& views = (*document_)["bufferViews"];
  const std::size_t length = floats.view().size();
  views.push_back({{"buffer", add_buffer(floats.take())}, {"byteLength", length}});
  return {{"bufferView", views.size() - 1}, {"componentType", float_type}, {"count", values.count()}, {"type", type}};
}

std::map<std::string, Bytes> GltfData::release() && {
  std::map<std::string, Bytes> named;
  for (Bytes& buffer : buffers_) named.emplace(name_of_buffer(named.size()), std::move(buffer));
  return named;
}

}  // namespace brickyard
