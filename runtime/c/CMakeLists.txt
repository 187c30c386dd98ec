# libbrickyard: the C interface with all that it needs, shared and static.

brickyard_library(c PARTS . PUBLIC brickyard_runtime)
target_include_directories(brickyard_c PUBLIC include)
target_compile_definitions(brickyard_c PRIVATE BY_BUILDING BRICKYARD_VERSION="${PROJECT_VERSION}")
target_compile_options(brickyard_c PRIVATE $<$<CONFIG:Release>:-Os>) # It only converts, so smaller is better.
set_target_properties(brickyard_c PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # Those are made for another -O.

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(brickyard_${kind} ${type} $<TARGET_OBJECTS:brickyard_c> $<TARGET_OBJECTS:brickyard_runtime>
              $<TARGET_OBJECTS:brickyard_formats>)
  add_library(Brickyard::${kind} ALIAS brickyard_${kind})
  set_target_properties(brickyard_${kind} PROPERTIES OUTPUT_NAME brickyard EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
  target_include_directories(brickyard_${kind} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(brickyard_${kind} PRIVATE $<BUILD_INTERFACE:PkgConfig::zstd> $<BUILD_INTERFACE:Threads::Threads>)
endforeach()
target_link_libraries(brickyard_static INTERFACE "$<INSTALL_INTERFACE:zstd;stdc++;m;pthread>")

set_target_properties(brickyard_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  set_target_properties(brickyard_shared PROPERTIES PREFIX "")
elseif(NOT APPLE)
  # Without the map, the standard library's templates would be exported too.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(brickyard_shared PRIVATE LINKER:--version-script=${exports},--gc-sections)
  set_target_properties(brickyard_shared PROPERTIES LINK_DEPENDS ${exports})
endif()
