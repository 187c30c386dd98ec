#include "formats/package/package_writer.hpp"

#include <cassert>

#include "formats/package/catalog_codec.hpp"

namespace brickyard {

Result<PackageWriter> PackageWriter::begin(Sink& sink) {
  BY_TRY(ContainerWriter file, ContainerWriter::begin(sink, FileKind::package));
  return PackageWriter(std::move(file));
}

Result<> PackageWriter::add(FinishedChunk chunk) {
  assert(entries_.empty() || stored_before(entries_.back().at, chunk.at));
  if (!entries_.empty() && region_of(entries_.back().at) != region_of(chunk.at)) close_page();
  BY_TRY(const Blob blob, file_.append(chunk.packed.frame));
  info_.totals += chunk.totals;
  info_.state += state_term(chunk.at, chunk.packed.content);
  entries_.push_back({chunk.at, blob, chunk.packed.content, std::move(chunk.support)});
  return {};
}

void PackageWriter::close_page() {
  const std::uint64_t origin = entries_.front().blob.offset;
  for (ChunkEntry& entry : entries_) entry.blob.offset = 0;  // Each follows the one before.
  ByteWriter page;
  write_page(page, entries_);
  pages_.push_back({region_of(entries_.front().at), origin, Bytes(page.view().begin(), page.view().end())});
  entries_.clear();
}

Result<> PackageWriter::write_index() {
  if (!entries_.empty()) close_page();
  std::vector<RegionEntry> regions;
  ByteWriter origins;
  for (const EncodedPage& page : pages_) {
    origins.varint(page.origin);
    BY_TRY(const Blob blob, file_.append_compressed(page.bytes, Literals::verbatim));
    regions.push_back({page.at, blob});
  }
  ByteWriter directory;
  write_regions(directory, regions);
  BY_CHECK(file_.add_section(std::string(regions_tag), directory.view()));
  return file_.add_section(std::string(origins_tag), origins.view());
}

Result<WrittenPackage> PackageWriter::finish(const Catalog& catalog) {
  BY_CHECK(write_index());
  ByteWriter hashes;
  hashes.put(info_.state);
  for (const CatalogSection& section : catalog_sections) {
    if (section.needed && !section.needed(catalog)) continue;
    ByteWriter content;
    section.write(content, catalog);
    hashes.put(hash_of(content.view()));
    BY_CHECK(file_.add_section(std::string(section.tag), content.view(), !section.needed));
  }
  info_.identity = hash_of(hashes.view());
  ByteWriter info;
  write_info(info, info_);
  BY_CHECK(file_.add_section(std::string(info_tag), info.view()));
  BY_TRY(const std::uint64_t bytes, file_.finish());
  return WrittenPackage{info_, bytes};
}

}  // namespace brickyard
