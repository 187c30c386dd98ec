#include "editor/document/autosave.hpp"

#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"

// A copy is a level file whose first line is a comment: "// file PATH", or "// untitled PATH" if it was never saved.

namespace brickyard::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view saved_mark = "// file ", untitled_mark = "// untitled ";

fs::path lock_of(fs::path copy) { return copy.replace_extension(".lock"); }

bool is_owned(const fs::path& copy) {
  const int lock = open(lock_of(copy).c_str(), O_RDONLY | O_CLOEXEC);
  if (lock < 0) return false;
  const bool owned = flock(lock, LOCK_SH | LOCK_NB) != 0;
  close(lock);
  return owned;
}

}  // namespace

Autosave::Autosave(fs::path folder) : folder_(std::move(folder)) {}

Autosave::~Autosave() {
  if (writing_.valid()) writing_.wait();
  if (lock_ < 0) return;
  discard_copy(copy_);
  close(lock_);
}

Result<> Autosave::claim_name() {
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  std::string name = (folder_ / "XXXXXX.lock").string();
  lock_ = mkostemps(name.data(), static_cast<int>(std::strlen(".lock")), O_CLOEXEC);
  if (lock_ < 0) return fail(Fault::machine, folder_.string() + ": " + std::strerror(errno));
  flock(lock_, LOCK_EX);
  copy_ = fs::path(name).replace_extension(".json");
  return {};
}

Result<> Autosave::finish() {
  Result<> outcome = writing_.valid() ? writing_.get() : Result<>();
  if (!outcome) written_.reset();
  return outcome;
}

Result<> Autosave::update(const Document& document) {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
  BY_CHECK(finish());
  if (!document.modified()) {
    std::error_code ignored;
    if (std::exchange(written_, nullptr)) fs::remove(copy_, ignored);
    return {};
  }
  if (written_ == document.settled()) return {};
  if (lock_ < 0) BY_CHECK(claim_name());
  written_ = document.settled();
  std::string head = std::string(document.has_file() ? saved_mark : untitled_mark) + document.path().string() + '\n';
  writing_ = std::async(std::launch::async, [copy = copy_, head = std::move(head), level = document.saved_form()] {
    return write_file(copy, bytes_of(head + level_text(level)));
  });
  return {};
}

std::vector<fs::path> abandoned_copies(const fs::path& folder) {
  std::vector<fs::path> copies;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".json" && !is_owned(entry.path())) copies.push_back(entry.path());
  }
  std::ranges::sort(copies, std::greater(), [](const fs::path& copy) { return FileStamp::of(copy).written; });
  return copies;
}

Result<Document> recover(const fs::path& copy) {
  BY_TRY(const Bytes bytes, read_file(copy));
  const auto head_end = std::ranges::find(bytes, '\n');
  const std::string head(bytes.begin(), head_end);
  const bool was_saved = head.starts_with(saved_mark);
  if (!was_saved && !head.starts_with(untitled_mark)) return bad_input(copy.string() + ": this is no autosaved level");
  const fs::path path = head.substr((was_saved ? saved_mark : untitled_mark).size());
  Result<Level> level = parse_json(ByteView(head_end, bytes.end()), path.string()).and_then(level_with_stand_ins);
  if (!level) return fail(level.error().in(copy.string()));
  Result<Document> document = was_saved ? Document::open(path) : bad_input("");
  if (!document) document = Document::untitled({}, path);
  BY_CHECK(document->replace("Recover", *std::move(level)));
  return document;
}

void discard_copy(const fs::path& copy) {
  std::error_code ignored;
  fs::remove(copy, ignored);
  fs::remove(lock_of(copy), ignored);
}

}  // namespace brickyard::editor
