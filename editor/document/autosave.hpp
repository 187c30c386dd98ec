#pragma once

#include <filesystem>
#include <future>
#include <vector>

#include "editor/document/document.hpp"

namespace brickyard::editor {

/// Keeps a copy of a document's unsaved work in a folder, for as long as this object lives. If the program is killed,
/// the copy stays, and `abandoned_copies` finds it.
class Autosave {
 public:
  explicit Autosave(std::filesystem::path folder);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  ~Autosave();

  /// Starts to write the copy on another thread, if the document has changed; or removes it, if all is saved. The error
  /// is that of the write before.
  [[nodiscard]] Result<> update(const Document& document);
  /// Waits for the write in progress.
  [[nodiscard]] Result<> finish();

 private:
  Result<> claim_name();

  std::filesystem::path folder_, copy_;
  int lock_ = -1;  // Held on a file beside the copy. The system lets go of it when the program ends.
  std::shared_ptr<const Outline> written_;
  std::future<Result<>> writing_;
};

/// The copies in a folder that no running editor owns, the newest first.
[[nodiscard]] std::vector<std::filesystem::path> abandoned_copies(const std::filesystem::path& folder);

/// The level that a copy was made of, with the copy's content as a step that is not saved yet.
[[nodiscard]] Result<Document> recover(const std::filesystem::path& copy);

void discard_copy(const std::filesystem::path& copy);

}  // namespace brickyard::editor
