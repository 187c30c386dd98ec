brickyard_library(runtime PARTS world query surface support damage mesh debris lights character save replication
                  PUBLIC brickyard_formats Threads::Threads)

brickyard_keep_lean(brickyard_runtime damage/crack_stamps.cpp damage/strikes.cpp debris/debris.cpp debris/settle.cpp
                    lights/mount.cpp lights/mount_rules.cpp lights/shining.cpp mesh/detail.cpp mesh/mesh_set.cpp
                    mesh/texture_array.cpp replication/command_codec.cpp replication/digest.cpp replication/repair.cpp
                    save/save.cpp world/command.cpp world/index_cache.cpp world/ledger.cpp world/metres.cpp
                    world/pager.cpp world/rules.cpp world/state.cpp world/streamer.cpp world/swap.cpp world/tasks.cpp
                    world/world.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  # Of -O3, the masks need only that loops are unrolled and vectorized. The last two spare tables and padding.
  target_compile_options(brickyard_runtime PRIVATE -O2 -fpeel-loops -fvect-cost-model=dynamic
                         -fno-reorder-blocks-and-partition -falign-jumps=1)
endif()
add_subdirectory(c)

if(BRICKYARD_PHYSICS)
  brickyard_library(physics PARTS physics PUBLIC brickyard_runtime PRIVATE PkgConfig::bullet)
endif()

if(BRICKYARD_TOOLS)
  brickyard_library(play PARTS play PUBLIC brickyard_physics brickyard_scenario)
endif()

if(BRICKYARD_PREVIEW)
  brickyard_library(preview PARTS preview preview/brickmap preview/gpu preview/light preview/particles preview/raster
                    PUBLIC brickyard_runtime PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(brickyard_preview SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR})
  file(GLOB shaders CONFIGURE_DEPENDS preview/shaders/*.comp preview/shaders/*.vert preview/shaders/*.frag)
  brickyard_shaders(brickyard_preview ${shaders})
endif()
