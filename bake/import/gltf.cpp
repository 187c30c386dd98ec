#include "bake/import/gltf.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/io/text.hpp"
#include "formats/json/document.hpp"

namespace brickyard {
namespace {

using Json = nlohmann::json;

struct Container {
  ByteView json, binary;
};

Result<Container> open_container(ByteView content) {
  if (!text_of(content).starts_with("glTF")) return Container{content, {}};
  ByteReader reader(content.subspan(4));
  if (reader.get<std::uint32_t>() == 1) return bad_input("is glTF 1.0; export it as glTF 2.0");
  const auto size = reader.get<std::uint32_t>();
  const auto chunk = [&] {
    const auto length = reader.get<std::uint32_t>();
    reader.get<std::uint32_t>();
    return reader.raw(length);
  };
  Container container{chunk(), {}};
  if (size > container.json.size() + 28) {
    reader.raw(-container.json.size() % 4);
    container.binary = chunk();
  }
  if (!reader.ok())
    return bad_input(fmt::format("is cut short or damaged: it has {} of {} bytes", content.size(), size));
  return container;
}

Result<Json> parse(ByteView bytes) {
  BY_TRY(const std::string text, decode_text(bytes));
  bool too_deep = false;
  const auto watch_depth = [&](int depth, Json::parse_event_t, const Json&) {
    too_deep |= depth > JsonDocument::depth_limit;
    return !too_deep;
  };
  Json document = Json::parse(text, watch_depth, true, true);
  if (too_deep) return bad_input(fmt::format("is nested past the limit of {} levels", JsonDocument::depth_limit));
  return document;
}

Result<> check_extensions(const Json& document) {
  constexpr std::array<std::string_view, 3> read{"KHR_draco_mesh_compression", "KHR_texture_transform",
                                                 "KHR_lights_punctual"};
  for (const std::string name : document.value("extensionsRequired", Json::array())) {
    if (std::ranges::count(read, name) != 0 || name.starts_with("KHR_materials_")) continue;
    return bad_input(fmt::format("needs the glTF extension {}, which is not read; export it without", name));
  }
  return {};
}

Result<AssimpInput> restate(ByteView content, Companions& companions) {
  BY_TRY(const Container container, open_container(content));
  BY_TRY(Json document, parse(container.json));
  BY_CHECK(check_extensions(document));
  AssimpInput input;
  for (Json& buffer : document.at("buffers")) {
    const std::string uri = buffer.value("uri", ""), name = fmt::format("{}.bin", input.buffers.size());
    if (uri.starts_with("data:")) continue;
    if (uri.empty()) {
      input.buffers[name].assign(container.binary.begin(), container.binary.end());
    } else {
      BY_TRY(const auto path, companions.find(uri, companions.mesh()));
      BY_TRY(input.buffers[name], companions.read(path));
    }
    buffer["uri"] = name;
  }
  const std::string text = document.dump();
  input.content.assign(text.begin(), text.end());
  return input;
}

}  // namespace

Result<AssimpInput> prepare_gltf(ByteView content, Companions& companions) {
  try {
    return restate(content, companions);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    return bad_input(fmt::format("is not valid glTF: {:.200}", cause.substr(cause.find(' ') + 1)));
  }
}

}  // namespace brickyard
