#include "formats/package/index.hpp"

#include <algorithm>

namespace brickyard {
namespace {

void require_order(ByteReader& in, const auto& entries) {
  in.require(std::ranges::adjacent_find(entries, [](const auto& a, const auto& b) { return a.at >= b.at; }) ==
             entries.end());
}

}  // namespace

std::uint64_t ChunkEntry::voxels() const {
  std::uint64_t voxels = 0;
  for (const Piece& piece : support.pieces) voxels += piece.voxels;
  return voxels;
}

void write_info(ByteWriter& out, const PackageInfo& info) {
  const Totals& totals = info.totals;
  for (const std::uint64_t number :
       {info.identity, info.state, totals.voxels, totals.bricks, totals.chunks, totals.veneers, totals.anchors}) {
    out.put(number);
  }
  write_coord(out, totals.bounds.min);
  write_coord(out, totals.bounds.max);
}

PackageInfo read_info(ByteReader& in) {
  PackageInfo info;
  Totals& totals = info.totals;
  for (std::uint64_t* number : {&info.identity, &info.state, &totals.voxels, &totals.bricks, &totals.chunks,
                                &totals.veneers, &totals.anchors}) {
    *number = in.get<std::uint64_t>();
  }
  totals.bounds = {read_coord<0>(in), read_coord<0>(in, coordinate_limit)};
  return info;
}

void write_regions(ByteWriter& out, std::span<const RegionEntry> regions) {
  out.varint(regions.size());
  for (const RegionEntry& region : regions) {
    write_coord(out, region.at);
    region.page.write(out);
  }
}

std::vector<RegionEntry> read_regions(ByteReader& in) {
  std::vector<RegionEntry> regions(in.count(22));
  for (RegionEntry& region : regions) region = {read_coord<10>(in), Blob::read(in)};
  require_order(in, regions);
  return regions;
}

// Like is written beside like, since checksums between them would hide their repeats from the compressor.
void write_page(ByteWriter& out, std::span<const ChunkEntry> page) {
  out.varint(page.size());
  for (const ChunkEntry& entry : page) out.varint(place_in_region(entry.at));
  for (const ChunkEntry& entry : page) {
    entry.blob.write(out);
    out.put(entry.content);
  }
  for (const ChunkEntry& entry : page) entry.support.write(out);
}

RegionPage read_page(ByteReader& in, RegionCoord region) {
  RegionPage page(in.below(region_places + 1));
  for (ChunkEntry& entry : page) entry.at = chunk_in_region(region, in.below<int>(region_places));
  for (ChunkEntry& entry : page) {
    entry.blob = Blob::read(in);
    entry.content = in.get<Hash>();
  }
  for (ChunkEntry& entry : page) entry.support = ChunkSupport::read(in);
  require_order(in, page);
  return page;
}

std::string describe(ChunkCoord at) {
  return "the chunk at " + std::to_string(at.x) + ", " + std::to_string(at.y) + ", " + std::to_string(at.z);
}

}  // namespace brickyard
