#include <QApplication>
#include <QCommandLineParser>
#include <cstdio>

#include "editor/ui/main_window.hpp"
#include "editor/ui/theme.hpp"

int main(int argc, char** argv) {
  using namespace brickyard::editor;
  const auto is_set = [](const char* name) { return !qEnvironmentVariableIsEmpty(name); };
  const bool has_display = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("QT_QPA_PLATFORM");
  if (!has_display) qputenv("QT_QPA_PLATFORM", "offscreen");  // Qt would abort, even for --help.
  const QApplication application(argc, argv);
  set_up_application();
  QCommandLineParser parser;
  parser.setApplicationDescription("Build, dress, play and bake a Brickyard level.");
  parser.addHelpOption();
  parser.addPositionalArgument("LEVEL", "A level (.level.json) to open, or a package (.bricks) to play", "[LEVEL]");
  parser.process(application);
  if (!has_display) {
    std::fputs("brickyard-editor: there is no display; neither DISPLAY nor WAYLAND_DISPLAY is set\n", stderr);
    return 3;
  }

  MainWindow window;
  window.show();
  QTimer::singleShot(0, &window, [&] { window.files().start(to_path(parser.positionalArguments().value(0))); });
  return QApplication::exec();
}
