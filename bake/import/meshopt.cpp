#include "bake/import/meshopt.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <meshoptimizer.h>

namespace brickyard {
namespace {

/// No codec packs tighter, so a false count cannot claim memory.
constexpr std::size_t best_ratio = 2048;

/// The library asserts what `fits` checks.
struct Codec {
  std::string_view name;
  bool (*fits)(std::size_t count, std::size_t stride);
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
};

struct Filter {
  std::string_view name;
  bool (*fits)(std::size_t stride);
  void (*decode)(void*, std::size_t, std::size_t);
};

constexpr std::array<Codec, 3> codecs{
    {{"ATTRIBUTES", [](std::size_t, std::size_t stride) { return stride > 0 && stride <= 256 && stride % 4 == 0; },
      meshopt_decodeVertexBuffer},
     {"TRIANGLES", [](std::size_t count, std::size_t stride) { return count % 3 == 0 && (stride == 2 || stride == 4); },
      meshopt_decodeIndexBuffer},
     {"INDICES", [](std::size_t, std::size_t stride) { return stride == 2 || stride == 4; },
      meshopt_decodeIndexSequence}}};

constexpr std::array<Filter, 4> filters{
    {{"NONE", [](std::size_t) { return true; }, [](void*, std::size_t, std::size_t) {}},
     {"OCTAHEDRAL", [](std::size_t stride) { return stride == 4 || stride == 8; }, meshopt_decodeFilterOct},
     {"QUATERNION", [](std::size_t stride) { return stride == 8; }, meshopt_decodeFilterQuat},
     {"EXPONENTIAL", [](std::size_t stride) { return stride % 4 == 0; }, meshopt_decodeFilterExp}}};

}  // namespace

Result<Bytes> decode_meshopt(const MeshoptView& view) {
  const auto* codec = std::ranges::find(codecs, view.mode, &Codec::name);
  const auto* filter = std::ranges::find(filters, view.filter, &Filter::name);
  if (codec == codecs.end() || filter == filters.end()) {
    return bad_input(
        fmt::format("the meshopt mode {:.20} with the filter {:.20} is not read; export it with less "
                    "compression",
                    view.mode, view.filter));
  }
  if (!codec->fits(view.count, view.stride) || !filter->fits(view.stride) ||
      view.count > view.packed.size() * best_ratio / view.stride) {
    return bad_input(fmt::format("its meshopt data cannot hold {} items of {} bytes", view.count, view.stride));
  }
  Bytes bytes(view.count * view.stride);
  const int status = codec->decode(bytes.data(), view.count, view.stride, view.packed.data(), view.packed.size());
  if (status == -1) return bad_input("its meshopt data is damaged, or newer than the installed meshoptimizer reads");
  if (status != 0) return bad_input("its meshopt data is damaged");
  filter->decode(bytes.data(), view.count, view.stride);
  return bytes;
}

}  // namespace brickyard
