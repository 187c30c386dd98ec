#include "bake/import/zip_archive.hpp"

#include <climits>

#include <fmt/core.h>
#include <unzip.h>

namespace brickyard {

ZipArchive::ZipArchive(void* file) : file_(file, unzClose) {}

Result<ZipArchive> ZipArchive::open(const std::filesystem::path& path) {
  unzFile file = unzOpen64(path.c_str());
  if (!file) return bad_input("is not a zip archive, or is cut short");
  return ZipArchive(file);
}

Result<Bytes> ZipArchive::read(const std::string& name) const {
  constexpr int any_case = 2;
  constexpr std::uint64_t member_limit = INT_MAX;
  unz_file_info64 member{};
  if (unzLocateFile(file_.get(), name.c_str() + (name.starts_with('/') ? 1 : 0), any_case) != UNZ_OK ||
      unzGetCurrentFileInfo64(file_.get(), &member, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
    return bad_input(fmt::format("\"{:.200}\" is not in the archive", name));
  }
  if (member.uncompressed_size > member_limit) {
    return bad_input(fmt::format("\"{:.200}\" is past the limit of {} bytes", name, member_limit));
  }
  Bytes bytes(member.uncompressed_size);
  const auto size = static_cast<int>(bytes.size());
  if (unzOpenCurrentFile(file_.get()) != UNZ_OK || unzReadCurrentFile(file_.get(), bytes.data(), size) != size ||
      unzCloseCurrentFile(file_.get()) != UNZ_OK) {
    return bad_input(fmt::format("\"{:.200}\" in the archive is damaged or encrypted", name));
  }
  return bytes;
}

}  // namespace brickyard
