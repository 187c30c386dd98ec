# The document, the live bake, play and the tools are free of Qt, and are tested with no window.
brickyard_library(editor PARTS document live play tools
  PUBLIC brickyard_play brickyard_preview brickyard_scene
  PRIVATE brickyard_bake fmt::fmt TBB::tbb
  PRECOMPILE <set> <variant> <fmt/core.h>)

brickyard_library(editor_ui PARTS ui ui/play
  PUBLIC brickyard_editor Qt6::Svg Qt6::Widgets
  PRECOMPILE <QApplication> <QBoxLayout> <QFileDialog> <QLabel> <QListWidget> <QMainWindow> <QPainter> <QtEvents>
             <condition_variable> <set> <thread> <variant>)
target_compile_definitions(brickyard_editor_ui PUBLIC QT_NO_KEYWORDS)
# The samples and the guide are found from the program's own folder, in the build's tree as in an installed one.
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/brickyard)
file(RELATIVE_PATH docs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DOCDIR}/docs)
set_property(SOURCE ui/dialogs.cpp PROPERTY COMPILE_DEFINITIONS BRICKYARD_SAMPLES="${data}/samples"
             BRICKYARD_DOCS="${docs}" BRICKYARD_VERSION="${PROJECT_VERSION}")
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data}/samples SYMBOLIC)
file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ui/icons/*.svg)
qt_add_resources(brickyard_editor_ui icons PREFIX / BASE ui FILES ${icons})

brickyard_compile_quickly(brickyard_editor brickyard_editor_ui) # Their time is spent in the bake, the preview and Qt.

add_executable(brickyard-editor main/main.cpp)
target_link_libraries(brickyard-editor PRIVATE brickyard_editor_ui)
