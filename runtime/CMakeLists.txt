brickyard_library(runtime PARTS world query surface support damage mesh debris save
                  PUBLIC brickyard_formats Threads::Threads)
