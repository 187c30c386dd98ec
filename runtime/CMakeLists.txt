brickyard_library(runtime PARTS world query surface support damage mesh debris save
                  PUBLIC brickyard_formats Threads::Threads)

if(BRICKYARD_TOOLS)
  brickyard_library(play PARTS play PUBLIC brickyard_runtime brickyard_scenario)
endif()
