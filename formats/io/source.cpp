#include "formats/io/source.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <unistd.h>

#include "formats/io/system_file.hpp"

namespace brickyard {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

class FileSource final : public Source {
 public:
  FileSource(int descriptor, std::string name, std::uint64_t size)
      : descriptor_(descriptor), name_(std::move(name)), size_(size) {}
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { ::close(descriptor_); }

  std::string name() const override { return name_; }
  std::uint64_t size() const override { return size_; }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    while (!into.empty()) {
      const std::int64_t got = system_file::read_at(descriptor_, offset, into);
      if (got < 0 && errno == EINTR) continue;
      if (got < 0) return fail(Fault::machine, name_ + ": cannot read: " + last_error());
      if (got == 0) return damaged(name_ + ": the file became shorter while it was open");
      into = into.subspan(got);
      offset += got;
    }
    return {};
  }

 private:
  int descriptor_;
  std::string name_;
  std::uint64_t size_;
};

class MemorySource final : public Source {
 public:
  MemorySource(Bytes bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {}

  std::string name() const override { return name_; }
  std::uint64_t size() const override { return bytes_.size(); }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    std::ranges::copy(ByteView(bytes_).subspan(offset, into.size()), into.begin());
    return {};
  }

 private:
  Bytes bytes_;
  std::string name_;
};

}  // namespace

Result<std::shared_ptr<const Source>> open_file(const std::filesystem::path& path) {
  const int descriptor = system_file::open_to_read(path);
  if (descriptor < 0) {
    const bool is_machine = errno == EIO || errno == EMFILE || errno == ENFILE || errno == ENOMEM;
    const std::string cause = last_error();
    return fail(is_machine ? Fault::machine : Fault::input, path.string() + ": cannot open: " + cause);
  }
  const std::int64_t size = system_file::plain_size(descriptor);
  if (size < 0) {
    ::close(descriptor);
    std::error_code unknown;
    const bool folder = std::filesystem::is_directory(path, unknown);
    return bad_input(path.string() + (folder ? ": is a folder, not a file" : ": is not a plain file"));
  }
  return std::make_shared<FileSource>(descriptor, path.string(), size);
}

std::shared_ptr<const Source> open_memory(Bytes bytes, std::string name) {
  return std::make_shared<MemorySource>(std::move(bytes), std::move(name));
}

Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t limit) {
  BY_TRY(const auto source, open_file(path));
  if (source->size() > limit) {
    return bad_input(path.string() + ": has " + std::to_string(source->size()) + " bytes, past the limit of " +
                     std::to_string(limit));
  }
  Bytes bytes(source->size());
  BY_CHECK(source->read(0, bytes));
  return bytes;
}

std::string start_of_file(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return "";
  const auto file = open_file(path);
  Bytes start(file ? std::min<std::uint64_t>((*file)->size(), 64) : 0);
  return file && (*file)->read(0, start) ? std::string(text_of(start)) : "";
}

}  // namespace brickyard
