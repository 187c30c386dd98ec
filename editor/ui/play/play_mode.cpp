#include "editor/ui/play/play_mode.hpp"

#include <QFileDialog>

#include "editor/ui/dialogs.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/main_window.hpp"
#include "editor/ui/play/play_view.hpp"
#include "editor/ui/theme.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {

bool is_package_file(const std::filesystem::path& path) { return extension_of(path) == ".bricks"; }

void PlayMode::play_level(bool from_marker) {
  Session& session = window_.session();
  // A value that is being typed is taken first, and a gesture ends.
  window_.viewport().setFocus();
  session.act([] {});
  Result<std::shared_ptr<const Package>> package;
  const bool finished =
      wait_for_job(&window_, "Baking", [&, job = level_package_.job_for(session.workspace)](JobState& state) {
        package = job([&](std::size_t done, std::size_t total) { return state.report(done, total); });
      });
  if (!finished) return;
  if (!package) return tell(&window_, "The level cannot be played.", package.error());
  const std::optional<PlayStart> marker = from_marker ? PlayStart::at_marker((*package)->catalog()) : std::nullopt;
  enter(*package, marker.value_or(PlayStart::at_camera(session.workspace.viewpoint)), session.document().path());
}

void PlayMode::play_package(std::filesystem::path path) {
  if (path.empty()) {
    path = to_path(QFileDialog::getOpenFileName(&window_, "Play a package",
                                                to_qt(window_.session().document().folder().string()), package_filter));
  }
  if (path.empty()) return;
  const Result<std::shared_ptr<const Package>> package = Package::open(path);
  if (!package) return tell(&window_, "This package cannot be played.", package.error());
  enter(*package, PlayStart::at_marker((*package)->catalog()).value_or(PlayStart::before(**package)), path);
}

void PlayMode::enter(std::shared_ptr<const Package> package, const PlayStart& start,
                     const std::filesystem::path& source) {
  if (PlayView::of(window_)) return;
  const std::filesystem::path scenario = source.parent_path() / (bare_name(source) + ".scenario.json");
  (new PlayView(window_, std::move(package), start, scenario))->show();
}

}  // namespace brickyard::editor
