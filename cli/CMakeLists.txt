# The commands are a library, so that tests can run them in their own process.
brickyard_library(cli PARTS . frame review
  PUBLIC brickyard_formats
  PRIVATE brickyard_bake brickyard_cache brickyard_export brickyard_image brickyard_json brickyard_play
          brickyard_runtime brickyard_scene brickyard_schema brickyard_templates CLI11::CLI11 fmt::fmt TBB::tbb
  PRECOMPILE <fmt/format.h>)
set_property(SOURCE frame/program.cpp review/sarif.cpp
             PROPERTY COMPILE_DEFINITIONS BRICKYARD_VERSION="${PROJECT_VERSION}")
brickyard_embed(brickyard_cli report_file ${CMAKE_CURRENT_SOURCE_DIR}/review *.css)
if(BRICKYARD_PREVIEW)
  target_link_libraries(brickyard_cli PRIVATE brickyard_preview)
  set_property(SOURCE commands.cpp play.cpp review/snapshots.cpp PROPERTY COMPILE_DEFINITIONS BRICKYARD_PREVIEW)
else()
  set_property(SOURCE photographer.cpp render.cpp scenario_film.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()

add_executable(brickyard main/main.cpp)
target_link_libraries(brickyard PRIVATE brickyard_cli)
