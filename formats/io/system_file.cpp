#include "formats/io/system_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#undef near
#undef far
#endif

namespace brickyard::system_file {

#ifdef _WIN32

namespace {

unsigned one_call(std::size_t bytes) { return static_cast<unsigned>(std::min<std::size_t>(bytes, 1 << 30)); }

}  // namespace

int open_to_read(const std::filesystem::path& path) { return _wopen(path.c_str(), O_RDONLY | O_BINARY | O_NOINHERIT); }

int create(const std::filesystem::path& path) {
  return _wopen(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE);
}

std::int64_t plain_size(int descriptor) {
  struct _stati64 status{};
  return _fstati64(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD got = 0;
  const auto file = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
  if (ReadFile(file, into.data(), one_call(into.size()), &got, &place) || GetLastError() == ERROR_HANDLE_EOF)
    return got;
  errno = EIO;
  return -1;
}

std::int64_t write(int descriptor, ByteView bytes) { return _write(descriptor, bytes.data(), one_call(bytes.size())); }

bool sync(int descriptor) { return _commit(descriptor) == 0; }

bool replace(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
  errno = EACCES;
  return false;
}

// `tmpfile` would ask for the root of the drive, which few users may write to.
std::FILE* temporary() {
  wchar_t folder[MAX_PATH + 1], name[MAX_PATH];
  errno = EACCES;
  if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"by", 0, name)) return nullptr;
  return _wfopen(name, L"w+bD");
}

bool seek(int descriptor, std::uint64_t offset) { return _lseeki64(descriptor, offset, SEEK_SET) >= 0; }

#else

int open_to_read(const std::filesystem::path& path) { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

int create(const std::filesystem::path& path) {
  return ::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

std::int64_t plain_size(int descriptor) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into) {
  return ::pread(descriptor, into.data(), into.size(), static_cast<off_t>(offset));
}

std::int64_t write(int descriptor, ByteView bytes) { return ::write(descriptor, bytes.data(), bytes.size()); }

bool sync(int descriptor) { return ::fsync(descriptor) == 0; }

bool replace(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) return false;
  // The file is in place by now, and some file systems cannot sync a folder: a failure here is no error.
  if (const int folder = open_to_read(to.parent_path()); folder >= 0) {
    sync(folder);
    ::close(folder);
  }
  return true;
}

std::FILE* temporary() { return std::tmpfile(); }

bool seek(int descriptor, std::uint64_t offset) {
  return ::lseek(descriptor, static_cast<off_t>(offset), SEEK_SET) >= 0;
}

#endif

}  // namespace brickyard::system_file
