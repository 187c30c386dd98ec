#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "bake/import/companions.hpp"

namespace brickyard {

/// The values of an accessor, with normalized integers scaled and sparse ones put in.
struct GltfValues {
  std::size_t width = 1;  ///< Numbers an item.
  std::vector<double> numbers;

  [[nodiscard]] std::size_t count() const { return numbers.size() / width; }
};

/// The buffers of a glTF document. A key that is missing or of the wrong type throws, as the JSON library does.
class GltfData {
 public:
  static constexpr int float_type = 5126;

  /// Reads every buffer: from `binary`, the chunk of a GLB file, from a data URI, or from a file. Views that meshopt
  /// has packed get plain buffers of their own.
  [[nodiscard]] static Result<GltfData> load(nlohmann::json& document, ByteView binary, Companions& companions);

  /// Checks that the accessor lies within its buffer.
  [[nodiscard]] Result<> check(std::size_t accessor) const;
  [[nodiscard]] Result<GltfValues> read(std::size_t accessor) const;
  /// Gives the accessor a buffer of its own, with its values as plain floats.
  [[nodiscard]] Result<> restate_as_floats(std::size_t accessor);
  /// Puts the values into a new buffer, and returns an accessor of that `type` for them.
  [[nodiscard]] nlohmann::json store_floats(const GltfValues& values, const std::string& type);

  /// The buffers, by the names that the document now gives them.
  [[nodiscard]] std::map<std::string, Bytes> release() &&;

 private:
  struct Items;

  explicit GltfData(nlohmann::json& document) : document_(&document) {}
  [[nodiscard]] Result<> unpack(nlohmann::json& view);
  /// Returns its index.
  std::size_t add_buffer(Bytes content);
  [[nodiscard]] Result<Items> items(const nlohmann::json& place, int type, std::size_t width, std::size_t count) const;
  [[nodiscard]] Result<Items> dense_items(const nlohmann::json& accessor) const;
  [[nodiscard]] Result<> put_in_sparse(const nlohmann::json& accessor, GltfValues& values) const;

  nlohmann::json* document_;
  std::vector<Bytes> buffers_;
};

}  // namespace brickyard
