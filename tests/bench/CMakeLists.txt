find_path(NANOVDB_INCLUDE_DIR nanovdb/NanoVDB.h REQUIRED)
find_package(embree 3 CONFIG REQUIRED)

brickyard_sources(sources .)
add_executable(brickyard_bench ${sources})
set_target_properties(brickyard_bench PROPERTIES OUTPUT_NAME brickyard-bench)
# With hidden symbols, OpenVDB and its headers would each keep their own half of a static value, and crash.
set_source_files_properties(openvdb_peer.cpp PROPERTIES COMPILE_OPTIONS "-fvisibility=default;-fno-visibility-inlines-hidden")
target_link_libraries(brickyard_bench PRIVATE brickyard_bake brickyard_fixtures brickyard_physics brickyard_scene
                      embree fmt::fmt OpenVDB::openvdb TBB::tbb)
target_link_libraries(brickyard_bench PRIVATE brickyard_cli PkgConfig::zstd)
target_include_directories(brickyard_bench SYSTEM PRIVATE ${NANOVDB_INCLUDE_DIR})

if(BRICKYARD_PREVIEW)
  brickyard_sources(sources preview)
  target_sources(brickyard_bench PRIVATE ${sources})
  target_link_libraries(brickyard_bench PRIVATE brickyard_preview)
  brickyard_shaders(brickyard_bench preview/plain_dda.comp)
endif()
if(BRICKYARD_EDITOR)
  target_sources(brickyard_bench PRIVATE editor/editor_bench.cpp editor/window_bench.cpp)
  target_link_libraries(brickyard_bench PRIVATE brickyard_editor_ui Qt6::Test)
endif()
