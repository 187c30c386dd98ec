brickyard_library(runtime PARTS world query surface support damage mesh debris character save replication
                  PUBLIC brickyard_formats Threads::Threads)

brickyard_keep_lean(brickyard_runtime replication/command_codec.cpp replication/digest.cpp replication/repair.cpp
                    save/save.cpp world/command.cpp world/metres.cpp world/pager.cpp world/state.cpp world/swap.cpp
                    world/tasks.cpp world/index_cache.cpp damage/crack_stamps.cpp damage/strikes.cpp debris/debris.cpp)
add_subdirectory(c)

if(BRICKYARD_PHYSICS)
  brickyard_library(physics PARTS physics PUBLIC brickyard_runtime PRIVATE PkgConfig::bullet)
endif()

if(BRICKYARD_TOOLS)
  brickyard_library(play PARTS play PUBLIC brickyard_physics brickyard_scenario)
endif()

if(BRICKYARD_PREVIEW)
  brickyard_library(preview PARTS preview preview/brickmap preview/gpu preview/particles preview/raster
                    PUBLIC brickyard_runtime PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(brickyard_preview SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR})
  file(GLOB shaders CONFIGURE_DEPENDS preview/shaders/*.comp preview/shaders/*.vert preview/shaders/*.frag)
  brickyard_shaders(brickyard_preview ${shaders})
endif()
