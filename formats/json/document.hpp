#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/json/place.hpp"

namespace brickyard {

enum class JsonKind : std::uint8_t { null, boolean, number, text, list, object };

/// A key or a value. A list is followed by its items, and an object by its keys and values in turn.
struct JsonNode {
  JsonKind kind = JsonKind::null;
  std::uint32_t extent = 1;  ///< How many nodes it takes, with all that it holds.
  TextPlace place;
  double number = 0;  ///< Finite; 1 for true.
  std::string text;
};

/// A JSON file as people save it: in any encoding that `decode_text` knows, with comments and trailing commas. No
/// object in it has a key twice. formats/json/reader.hpp gives it meaning.
struct JsonDocument {
  static constexpr std::uint64_t bytes_limit = 256 << 20;
  static constexpr std::size_t values_limit = 16'000'000;
  static constexpr int depth_limit = 100;

  std::string file;             ///< What messages call it.
  std::vector<JsonNode> nodes;  ///< In the file's order, so the root is first.
  bool has_comments = false;
};

[[nodiscard]] Result<JsonDocument> parse_json(ByteView bytes, std::string file);
[[nodiscard]] Result<JsonDocument> read_json(const std::filesystem::path& path);

}  // namespace brickyard
