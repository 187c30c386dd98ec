#include "formats/package/package.hpp"

#include <algorithm>

#include "formats/package/catalog_codec.hpp"
#include "formats/voxel/forms.hpp"

namespace brickyard {

Result<std::shared_ptr<const Package>> Package::open(const std::filesystem::path& path) {
  BY_TRY(auto source, open_file(path));
  return open(std::move(source));
}

Result<std::shared_ptr<const Package>> Package::open(std::shared_ptr<const Source> source) {
  std::vector<std::string_view> known = {info_tag, regions_tag, origins_tag};
  for (const CatalogSection& section : catalog_sections) known.push_back(section.tag);
  BY_TRY(Container file, Container::open(std::move(source), FileKind::package, known));
  Package package(std::move(file));
  BY_CHECK(package.read_section(info_tag, [&](ByteReader& in) { package.info_ = read_info(in); }));
  BY_CHECK(package.read_section(regions_tag, [&](ByteReader& in) { package.regions_ = read_regions(in); }));
  BY_CHECK(package.read_section(origins_tag, [&](ByteReader& in) {
    for (RegionEntry& region : package.regions_) region.origin = in.varint();
  }));
  for (const CatalogSection& section : catalog_sections) {
    if (section.needed && !package.file_.has_section(section.tag)) continue;
    BY_CHECK(package.read_section(section.tag, [&](ByteReader& in) { section.read(in, package.catalog_); }));
  }
  return std::make_shared<const Package>(std::move(package));
}

Result<> Package::read_section(std::string_view tag, const std::function<void(ByteReader&)>& read) const {
  BY_TRY(const Bytes content, file_.section(tag));
  ByteReader in(content);
  read(in);
  if (!in.finished()) return file_.damage("its section \"" + std::string(tag) + "\" is malformed");
  return {};
}

std::vector<SectionSize> Package::section_sizes() const {
  std::vector<SectionSize> sizes = {{"chunks", bytes()}, {"index"}, {"framing", file_.framing_bytes()}};
  for (const RegionEntry& region : regions_) sizes[1].bytes += region.page.size;
  for (const Section& section : file_.sections()) sizes.push_back({section.tag, section.blob.size});
  for (const SectionSize& other : std::span(sizes).subspan(1)) sizes[0].bytes -= std::min(other.bytes, sizes[0].bytes);
  std::ranges::stable_sort(sizes, std::greater(), &SectionSize::bytes);
  return sizes;
}

const RegionEntry* Package::find_region(RegionCoord at) const { return find_at(regions_, at); }

Result<RegionPage> Package::read_region(const RegionEntry& region) const {
  const std::string what = "the index from " + describe(chunk_of(region.at));
  BY_TRY(const Bytes content, file_.read_compressed(region.page, what));
  ByteReader in(content);
  RegionPage page = read_page(in, region.at);
  if (!in.finished()) return file_.damage(what + " is malformed");
  for (std::uint64_t end = region.origin; ChunkEntry & entry : page) end = (entry.blob.offset += end) + entry.blob.size;
  return page;
}

Result<Chunk> Package::read_chunk(const ChunkEntry& entry) const {
  const std::string what = describe(entry.at);
  BY_TRY(Bytes frame, file_.read(entry.blob, what));
  auto chunk = unpack_chunk({std::move(frame), entry.content}, catalog_.materials);
  if (!chunk) return file_.damage(chunk.error().in(what).message);
  return chunk;
}

Result<> Package::for_each_chunk(const std::function<Result<>(const ChunkEntry&, Chunk)>& visit) const {
  for (const RegionEntry& region : regions_) {
    BY_TRY(const RegionPage page, read_region(region));
    for (const ChunkEntry& entry : page) {
      BY_TRY(Chunk chunk, read_chunk(entry));
      BY_CHECK(visit(entry, std::move(chunk)));
    }
  }
  return {};
}

Result<> Package::verify() const {
  PackageInfo found{.identity = info_.identity};
  std::vector<Blob> blobs;
  for (const RegionEntry& region : regions_) blobs.push_back(region.page);
  BY_CHECK(for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) -> Result<> {
    const Totals totals = chunk.totals(entry.at);
    if (totals.voxels != entry.voxels() + soft_voxels(chunk, catalog_.materials))
      return file_.damage(describe(entry.at) + " differs from its support graph");
    found.totals += totals;
    found.state += state_term(entry.at, entry.content);
    blobs.push_back(entry.blob);
    return {};
  }));
  if (found != info_) return file_.damage("its chunks do not add up to its totals");
  return file_.verify(std::move(blobs));
}

}  // namespace brickyard
