#pragma once

#include <filesystem>
#include <memory>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Where written bytes go, in order.
class Sink {
 public:
  virtual ~Sink() = default;
  [[nodiscard]] virtual Result<> write(ByteView bytes) = 0;
};

class MemorySink final : public Sink {
 public:
  Result<> write(ByteView bytes) override {
    writer_.raw(bytes);
    return {};
  }
  [[nodiscard]] Bytes take() { return writer_.take(); }

 private:
  ByteWriter writer_;
};

/// A file that takes its name only when it is whole. Until `commit` succeeds, an earlier file of that name is
/// untouched, and what was written vanishes with this object.
class AtomicFile final : public Sink {
 public:
  /// Makes the file's folder if need be. A symbolic link is followed, and an earlier file's permissions are kept.
  [[nodiscard]] static Result<std::unique_ptr<AtomicFile>> create(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() override;

  Result<> write(ByteView bytes) override;
  /// Syncs the file, renames it and syncs its folder.
  [[nodiscard]] Result<> commit();

 private:
  explicit AtomicFile(std::filesystem::path path) : path_(std::move(path)) {}
  Result<> open();
  Result<> flush();
  template <class Claim>
  bool take_temporary_name(Claim claim);
  [[nodiscard]] Error system_error() const;

  std::filesystem::path path_;       // As the user gave it.
  std::filesystem::path target_;     // With links resolved.
  std::filesystem::path temporary_;  // Empty while the file has no name.
  int descriptor_ = -1;
  Bytes pending_;
};

/// Writes a whole file through AtomicFile.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, ByteView bytes);

}  // namespace brickyard
