#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bake/import/provenance.hpp"
#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/io/source.hpp"

namespace brickyard {

/// Finds the files that a mesh names (buffers, material libraries, textures), and keeps the account of them. An
/// importer reads through it and in no other way, since the cache and the depfile rest on that account.
class Companions {
 public:
  explicit Companions(const std::filesystem::path& mesh) : mesh_(mesh), files_read_{mesh} {}

  [[nodiscard]] const std::filesystem::path& mesh() const { return mesh_; }

  /// The file that a path written on another machine means. It is sought from the folder of `named_in` and from the
  /// mesh's, with ever fewer of its leading folders. The error lists the places tried.
  [[nodiscard]] Result<std::filesystem::path> find(std::string_view as_written, const std::filesystem::path& named_in);
  /// The content of a file, which now counts as read. A Git LFS pointer is an error.
  [[nodiscard]] Result<Bytes> read(const std::filesystem::path& path, std::uint64_t limit = whole_file_limit);
  /// Notes that the mesh goes without a `kind` of thing, such as a texture.
  void report_lost(std::string_view kind, const Error& why);
  /// Notes that the mesh lacks shapes which its file has.
  void report_unread(std::string_view what);

  /// An error if the machine failed a read. A mesh goes without a file that is lost or bad, but not without that one.
  [[nodiscard]] const Result<>& soundness() const { return soundness_; }
  [[nodiscard]] const Provenance& provenance() const { return provenance_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& files_read() const { return files_read_; }
  [[nodiscard]] const std::vector<std::string>& lost() const { return lost_; }
  [[nodiscard]] const std::vector<std::string>& unread() const { return unread_; }

 private:
  std::filesystem::path mesh_;
  Provenance provenance_;
  std::vector<std::filesystem::path> files_read_;
  std::vector<std::string> lost_, unread_;
  Result<> soundness_;
};

}  // namespace brickyard
