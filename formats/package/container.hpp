#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/io/compression.hpp"
#include "formats/io/hash.hpp"
#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"

namespace brickyard {

/// Packages, saves and shards are the same container: a header, blobs end to end, and a table of tagged sections.
/// docs/package-format.md has the bytes.
enum class FileKind : std::uint32_t { package = 1, save = 2, shard = 3 };

inline constexpr std::uint32_t container_format = 1;
/// The most that any section or page of an index holds, uncompressed.
inline constexpr std::size_t section_bytes_limit = std::size_t{1} << 30;

/// Nothing unless the file is there, and is a container.
[[nodiscard]] std::optional<FileKind> container_kind(const std::filesystem::path& path);
/// Refuses to let a file of one kind, or of none, be written over a container of another.
[[nodiscard]] Result<> check_replacement(const std::filesystem::path& path, std::optional<FileKind> kind);

/// A stretch of a file, with its checksum.
struct Blob {
  std::uint64_t offset = 0, size = 0;
  Hash checksum = 0;

  void write(ByteWriter& out) const;
  [[nodiscard]] static Blob read(ByteReader& in);
  friend bool operator==(const Blob&, const Blob&) = default;
};

struct Section {
  std::string tag;
  bool required = true;  ///< A reader that does not know the tag must refuse the file.
  Blob blob;
};

/// Writes from front to back, and holds nothing but the table.
class ContainerWriter {
 public:
  [[nodiscard]] static Result<ContainerWriter> begin(Sink& sink, FileKind kind);

  [[nodiscard]] Result<Blob> append(ByteView bytes);
  /// Compresses `content`, which is at most `section_bytes_limit`.
  [[nodiscard]] Result<Blob> append_compressed(ByteView content, Literals literals = Literals::coded);
  [[nodiscard]] Result<> add_section(std::string tag, ByteView content, bool required = true);
  /// Gives the size of the file.
  [[nodiscard]] Result<std::uint64_t> finish();

 private:
  explicit ContainerWriter(Sink& sink) : sink_(&sink) {}

  Sink* sink_;
  std::uint64_t size_ = 0;
  std::vector<Section> sections_;
};

/// Reads from any thread. Every error names the file.
class Container {
 public:
  /// Reads only the header and the table. `known` lists the tags that the caller understands.
  [[nodiscard]] static Result<Container> open(std::shared_ptr<const Source> source, FileKind kind,
                                              std::span<const std::string_view> known);

  [[nodiscard]] const Source& source() const { return *source_; }
  [[nodiscard]] std::span<const Section> sections() const { return sections_; }
  /// Of the header, the table and the trailer.
  [[nodiscard]] std::uint64_t framing_bytes() const;
  /// `what` names the blob in a message.
  [[nodiscard]] Result<Bytes> read(const Blob& blob, std::string_view what) const;
  [[nodiscard]] Result<Bytes> read_compressed(const Blob& blob, std::string_view what) const;
  [[nodiscard]] bool has_section(std::string_view tag) const;
  /// The content of a section that must be there.
  [[nodiscard]] Result<Bytes> section(std::string_view tag) const;
  /// Checks every section, and that with `others` they cover the file with no gap or overlap.
  [[nodiscard]] Result<> verify(std::vector<Blob> others) const;
  /// The error for a part of this file that is not as it must be.
  [[nodiscard]] tl::unexpected<Error> damage(std::string_view cause) const;

 private:
  explicit Container(std::shared_ptr<const Source> source) : source_(std::move(source)) {}
  Result<> check_header(FileKind kind) const;

  std::shared_ptr<const Source> source_;
  std::vector<Section> sections_;
  std::uint64_t table_offset_ = 0;
};

}  // namespace brickyard
