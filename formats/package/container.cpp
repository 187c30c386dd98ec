#include "formats/package/container.hpp"

#include <algorithm>

#include "formats/io/lfs.hpp"

namespace brickyard {
namespace {

/// As in PNG, the first byte and the line ends show a file that was copied as text.
constexpr std::string_view magic =
    "\x89"
    "BRK\r\n\x1a\n";
constexpr std::uint64_t header_bytes = 16, trailer_bytes = 24, table_bytes_limit = 1 << 20;

std::string name_of(FileKind kind) {
  return kind == FileKind::package ? "package" : kind == FileKind::save ? "save" : "shard";
}

}  // namespace

std::optional<FileKind> container_kind(const std::filesystem::path& path) {
  const std::string start = start_of_file(path);
  ByteReader in(bytes_of(start));
  if (start.size() < header_bytes || text_of(in.raw(magic.size())) != magic) return std::nullopt;
  const auto found = static_cast<FileKind>(in.get<std::uint32_t>());
  return found < FileKind::package || found > FileKind::shard ? std::nullopt : std::optional(found);
}

Result<> check_replacement(const std::filesystem::path& path, std::optional<FileKind> kind) {
  const std::optional<FileKind> found = container_kind(path);
  if (!found || found == kind) return {};
  return bad_input(path.string() + ": this " + name_of(*found) + " would be replaced; give the output another name");
}

void Blob::write(ByteWriter& out) const {
  out.varint(offset);
  out.varint(size);
  out.put(checksum);
}

Blob Blob::read(ByteReader& in) { return {in.varint(), in.varint(), in.get<Hash>()}; }

Result<ContainerWriter> ContainerWriter::begin(Sink& sink, FileKind kind) {
  ByteWriter header;
  header.raw(bytes_of(magic));
  header.put(static_cast<std::uint32_t>(kind));
  header.put(container_format);
  ContainerWriter writer(sink);
  BY_CHECK(writer.append(header.view()));
  return writer;
}

Result<Blob> ContainerWriter::append(ByteView bytes) {
  BY_CHECK(sink_->write(bytes));
  size_ += bytes.size();
  return Blob{size_ - bytes.size(), bytes.size(), hash_of(bytes)};
}

Result<Blob> ContainerWriter::append_compressed(ByteView content, Literals literals) {
  if (content.size() > section_bytes_limit) return bad_input("a section is past the limit of 1 GiB");
  return append(compress(content, literals));
}

Result<> ContainerWriter::add_section(std::string tag, ByteView content, bool required) {
  BY_TRY(const Blob blob, append_compressed(content));
  sections_.push_back({std::move(tag), required, blob});
  return {};
}

Result<std::uint64_t> ContainerWriter::finish() {
  ByteWriter table;
  table.varint(sections_.size());
  for (const Section& section : sections_) {
    table.text(section.tag);
    table.put<std::uint8_t>(section.required ? 1 : 0);
    section.blob.write(table);
  }
  BY_TRY(const Blob blob, append(table.view()));
  ByteWriter trailer;
  trailer.put(blob.size);
  trailer.put(blob.checksum);
  trailer.raw(bytes_of(magic));
  BY_CHECK(append(trailer.view()));
  return size_;
}

tl::unexpected<Error> Container::damage(std::string_view cause) const {
  return damaged(source_->name() + ": the file is damaged: " + std::string(cause));
}

std::uint64_t Container::framing_bytes() const { return header_bytes + source_->size() - table_offset_; }

Result<> Container::check_header(FileKind kind) const {
  Bytes start(std::min<std::uint64_t>(source_->size(), 256));
  BY_CHECK(source_->read(0, start));
  const auto unusable = [&](const std::string& cause) { return bad_input(source_->name() + ": " + cause); };
  if (start.empty()) return unusable("the file is empty");
  if (is_lfs_pointer(start)) return bad_input(source_->name() + " " + std::string(lfs_pointer_message));
  if (!text_of(start).starts_with(magic.substr(0, 4))) return unusable("this is not a Brickyard " + name_of(kind));
  if (source_->size() < header_bytes + trailer_bytes) return damage("it is cut short");
  ByteReader in(start);
  if (text_of(in.raw(magic.size())) != magic) return damage("its first bytes are changed; was it copied as text?");
  const auto found = static_cast<FileKind>(in.get<std::uint32_t>());
  if (found < FileKind::package || found > FileKind::shard) return damage("its header is malformed");
  if (found != kind) return unusable("this is a " + name_of(found) + ", not a " + name_of(kind));
  if (const auto format = in.get<std::uint32_t>(); format != container_format) {
    return unusable("this " + name_of(kind) + " has format " + std::to_string(format) +
                    ", and this version of Brickyard reads format " + std::to_string(container_format));
  }
  return {};
}

Result<Container> Container::open(std::shared_ptr<const Source> source, FileKind kind,
                                  std::span<const std::string_view> known) {
  Container file(std::move(source));
  BY_CHECK(file.check_header(kind));
  const std::uint64_t end = file.source_->size() - trailer_bytes;
  std::array<std::uint8_t, trailer_bytes> trailer{};
  BY_CHECK(file.source_->read(end, trailer));
  ByteReader last(trailer);
  const auto size = last.get<std::uint64_t>();
  const auto checksum = last.get<Hash>();
  if (text_of(last.raw(magic.size())) != magic) return file.damage("it is cut short, or has bytes after its end");
  if (size > end - header_bytes) return file.damage("its table is misplaced");
  if (size > table_bytes_limit) return file.damage("its table is past the limit of 1 MiB");
  file.table_offset_ = end - size;

  BY_TRY(const Bytes table, file.read({file.table_offset_, size, checksum}, "its table"));
  ByteReader in(table);
  file.sections_.resize(in.count(12));
  for (Section& section : file.sections_) section = {in.text(), in.below(2) == 1, Blob::read(in)};
  if (!in.finished()) return file.damage("its table is malformed");
  for (const Section& section : file.sections_) {
    if (section.required && std::ranges::find(known, section.tag) == known.end()) {
      return bad_input(file.source_->name() + ": its section \"" + section.tag +
                       "\" needs a later version of Brickyard");
    }
  }
  return file;
}

Result<Bytes> Container::read(const Blob& blob, std::string_view what) const {
  const std::uint64_t size = source_->size();
  if (blob.offset > size || blob.size > size - blob.offset || blob.size > 2 * section_bytes_limit) {
    return damage(std::string(what) + " lies outside it");
  }
  Bytes bytes(blob.size);
  BY_CHECK(source_->read(blob.offset, bytes));
  if (hash_of(bytes) != blob.checksum) return damage(std::string(what) + " fails its checksum");
  return bytes;
}

Result<Bytes> Container::read_compressed(const Blob& blob, std::string_view what) const {
  BY_TRY(const Bytes frame, read(blob, what));
  auto content = decompress(frame, section_bytes_limit);
  if (!content) return damage(content.error().in(what).message);
  return content;
}

bool Container::has_section(std::string_view tag) const {
  return std::ranges::find(sections_, tag, &Section::tag) != sections_.end();
}

Result<Bytes> Container::section(std::string_view tag) const {
  const auto found = std::ranges::find(sections_, tag, &Section::tag);
  const std::string what = "its section \"" + std::string(tag) + "\"";
  if (found == sections_.end()) return damage(what + " is missing");
  return read_compressed(found->blob, what);
}

Result<> Container::verify(std::vector<Blob> others) const {
  for (const Section& section : sections_) {
    BY_CHECK(read_compressed(section.blob, "its section \"" + section.tag + "\""));
    others.push_back(section.blob);
  }
  others.push_back({table_offset_});
  std::ranges::sort(others, {}, &Blob::offset);
  std::uint64_t covered = header_bytes;
  for (const Blob& blob : others) {
    if (blob.offset != covered) return damage("no checksum covers the bytes from " + std::to_string(covered));
    covered += blob.size;
  }
  return {};
}

}  // namespace brickyard
