#include "bake/import/fbx.hpp"

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view fbx_signature = "Kaydara FBX Binary  \0\x1a"sv;

/// What follows the first `mark`. It is empty if there is none.
std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

std::string_view take_fbx_string(ByteReader& reader) {
  reader.get<char>();
  return text_of(reader.raw(reader.get<std::uint32_t>()));
}

void note_binary_wraps(std::string_view file, AssimpInput& input) {
  constexpr std::string_view start = "\x07TextureL";  // The record's name, and the type of its id.
  const std::size_t header = ByteReader(bytes_of(file.substr(23))).get<std::uint32_t>() >= 7500 ? 24 : 12;
  for (std::size_t at = file.find(start, header); at != std::string_view::npos; at = file.find(start, at + 1)) {
    const std::size_t end = ByteReader(bytes_of(file.substr(at - header))).get<std::uint32_t>();
    if (end <= at) continue;
    const std::string_view record = file.substr(at, end - at);
    const auto wrap = [&](std::string_view key) {
      ByteReader property(bytes_of(after(record, key)));
      for (int skipped = 0; skipped < 3; ++skipped) take_fbx_string(property);
      return property.get<char>() == 'I' && property.get<std::int32_t>() == 1 ? Wrap::clamp : Wrap::repeat;
    };
    ByteReader name(bytes_of(after(record, "\x10RelativeFilename")));
    input.wraps[std::string(take_fbx_string(name))].insert({wrap("WrapModeU"), wrap("WrapModeV")});
  }
}

void note_text_wraps(std::string_view text, AssimpInput& input) {
  std::string name;
  std::array<Wrap, 2> wrap{};
  for (int depth = 0; !text.empty();) {
    const std::string_view line = trimmed(take_line(text));
    if (depth == 0 && !line.starts_with("Texture:")) continue;
    if (line.ends_with('{')) ++depth;
    if (line.starts_with("RelativeFilename:")) name = after(line.substr(0, line.rfind('"')), "\"");
    for (const int axis : {0, 1}) {
      const std::string_view values = after(line, axis == 0 ? "\"WrapModeU\"" : "\"WrapModeV\"");
      if (values.ends_with('1')) wrap[axis] = Wrap::clamp;
    }
    if (line == "}" && --depth == 0) input.wraps[std::exchange(name, {})].insert(std::exchange(wrap, {}));
  }
}

/// Assimp passes over a property of the type `Visibility`, but keeps a `double` as its node's metadata. `number` is as
/// long as `type`, since a binary file holds offsets.
void retype_visibility(std::string& file, std::string_view type, std::string_view number) {
  for (std::size_t at = file.find(type); at != std::string::npos; at = file.find(type, at + type.size())) {
    const std::size_t next = file.find_first_not_of(", \t", at + type.size());
    if (next != std::string::npos && file.compare(next, type.size(), type) == 0)
      file.replace(next, type.size(), number);
  }
}

}  // namespace

Result<AssimpInput> prepare_fbx(ByteView content) {
  AssimpInput input{AssimpFormat::fbx};
  std::string file(text_of(content));
  if (file.starts_with(fbx_signature.substr(0, 18))) {
    if (file.size() < fbx_signature.size() + 5) return bad_input("is cut short");
    if (!file.starts_with(fbx_signature))
      return bad_input("is a binary FBX file that was damaged by being saved or copied as text; export it again");
    note_binary_wraps(file, input);
    retype_visibility(file, "S\x0a\0\0\0Visibility"sv, "S\x0a\0\0\0double\0\0\0\0"sv);
  } else {
    BY_TRY(file, decode_text(content));
    note_text_wraps(file, input);
    retype_visibility(file, R"("Visibility")", R"("double"    )");
  }
  input.content.assign(file.begin(), file.end());
  return input;
}

}  // namespace brickyard
