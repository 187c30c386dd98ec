#include "formats/io/sink.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/io/system_file.hpp"

namespace brickyard {

namespace fs = std::filesystem;

Result<std::unique_ptr<AtomicFile>> AtomicFile::create(const fs::path& path) {
  std::unique_ptr<AtomicFile> file(new AtomicFile(path));
  BY_CHECK(file->open());
  return file;
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (std::error_code ignored; !temporary_.empty()) fs::remove(temporary_, ignored);
}

Error AtomicFile::system_error() const {
  const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EACCES || errno == ENAMETOOLONG ||
                        errno == ELOOP || errno == EROFS || errno == EEXIST;
  return {bad_path ? Fault::input : Fault::machine,
          path_.string() + ": cannot write: " + std::generic_category().message(errno)};
}

template <class Claim>
bool AtomicFile::take_temporary_name(Claim claim) {
  for (int attempt = 0;; ++attempt) {
    const fs::path name =
        target_.parent_path() / (".brickyard-" + std::to_string(::getpid()) + "-" + std::to_string(attempt) + ".tmp");
    if (claim(name)) {
      temporary_ = name;
      return true;
    }
    if (errno != EEXIST) return false;
  }
}

Result<> AtomicFile::open() {
  if (!path_.has_filename()) return bad_input("'" + path_.string() + "': cannot write: not the name of a file");
  std::error_code code;
  target_ = fs::weakly_canonical(fs::absolute(path_, code), code);
  if (!code) fs::create_directories(target_.parent_path(), code);
  if (code) {
    errno = code.value();
    return fail(system_error());
  }
  const fs::file_status earlier = fs::status(target_, code);
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    return bad_input(path_.string() + ": cannot write: it is " +
                     (fs::is_directory(earlier) ? "a folder" : "not a plain file"));
  }
#ifdef O_TMPFILE
  // A file with no name leaves nothing behind when the process is killed. Naming it later needs /proc.
  if (::access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = ::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
#endif
  const auto create_named = [this](const fs::path& name) {
    descriptor_ = system_file::create(name);
    return descriptor_ >= 0;
  };
  if (descriptor_ < 0 && !take_temporary_name(create_named)) return fail(system_error());
#ifndef _WIN32
  if (fs::exists(earlier)) ::fchmod(descriptor_, static_cast<mode_t>(earlier.permissions() & fs::perms::all));
#endif
  return {};
}

Result<> AtomicFile::write(ByteView bytes) {
  constexpr std::size_t batch = 1 << 18;
  pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  return pending_.size() >= batch ? flush() : Result<>{};
}

Result<> AtomicFile::flush() {
  for (ByteView rest = pending_; !rest.empty();) {
    const std::int64_t written = system_file::write(descriptor_, rest);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return fail(system_error());
    rest = rest.subspan(written);
  }
  pending_.clear();
  return {};
}

Result<> AtomicFile::commit() {
  BY_CHECK(flush());
  if (!system_file::sync(descriptor_)) return fail(system_error());
#ifdef O_TMPFILE
  const auto link = [this](const fs::path& name) {
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (temporary_.empty() && !take_temporary_name(link)) return fail(system_error());
#endif
  ::close(std::exchange(descriptor_, -1));  // Windows renames no open file.
  if (!system_file::replace(temporary_, target_)) return fail(system_error());
  temporary_.clear();
  return {};
}

Result<> write_file(const fs::path& path, ByteView bytes) {
  BY_TRY(const auto file, AtomicFile::create(path));
  BY_CHECK(file->write(bytes));
  return file->commit();
}

}  // namespace brickyard
