#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// A zip file to read from. Its errors do not name it.
class ZipArchive {
 public:
  [[nodiscard]] static Result<ZipArchive> open(const std::filesystem::path& path);

  /// The member of this name, in any letter case and with or without a leading slash. Its checksum is verified.
  [[nodiscard]] Result<Bytes> read(const std::string& name) const;

 private:
  explicit ZipArchive(void* file);

  std::unique_ptr<void, int (*)(void*)> file_;
};

}  // namespace brickyard
