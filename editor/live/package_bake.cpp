#include "editor/live/package_bake.hpp"

#include "bake/scene/load.hpp"

namespace brickyard::editor {

Result<BakeReport> bake_package(const Level& level, const std::filesystem::path& path,
                                const std::filesystem::path& package, const BakeProgress& progress) {
  BY_TRY(const Scene scene, load_scene(level, path));
  BY_CHECK(check_output(scene, package));
  BY_CHECK(check_replacement(package, FileKind::package));
  BY_TRY(const auto file, AtomicFile::create(package));
  BY_TRY(BakeReport report, bake(scene, *file, progress));
  for (const Finding& finding : report.findings) {
    if (finding.severity == Severity::error) return bad_input(package.string() + " is not written: " + finding.message);
  }
  BY_CHECK(file->commit());
  return report;
}

}  // namespace brickyard::editor
