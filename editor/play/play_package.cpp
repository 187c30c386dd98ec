#include "editor/play/play_package.hpp"

#include "bake/scene/load.hpp"

namespace brickyard::editor {
namespace {

Result<std::shared_ptr<const Package>> bake_to_memory(const Scene& scene, const BakeProgress& progress) {
  MemorySink sink;
  BY_CHECK(bake(scene, sink, progress));
  return Package::open(open_memory(sink.take(), scene.file));
}

}  // namespace

PlayPackage::Job PlayPackage::job_for(const Workspace& workspace) {
  const Document& document = workspace.document;
  return [this, live = workspace.baked->unfolded, outline = document.snapshot(),
          path = document.path()](const BakeProgress& progress) -> Result<std::shared_ptr<const Package>> {
    const bool is_current = live->outline == outline;
    if (is_current && made_from_.lock() == live) return package_;
    if (is_current && live->whole) {
      BY_TRY(package_, bake_to_memory(live->scene, progress));
    } else {
      BY_TRY(const Scene scene, SceneLoader().load(outline->shared_level(), path));
      BY_TRY(package_, bake_to_memory(scene, progress));
    }
    made_from_ = is_current ? live : nullptr;
    return package_;
  };
}

}  // namespace brickyard::editor
