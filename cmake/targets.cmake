# brickyard_sources(VARIABLE folder...) lists the C++ files of folders below the current one.
function(brickyard_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# brickyard_unite(TARGET) compiles the files of each folder together, a few at a time. Most of a compile goes into the
# templates that they share, so this halves a whole build. Private names must therefore be unique within a folder.
function(brickyard_unite target)
  if(NOT BRICKYARD_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    math(EXPR files_of_${folder} "${files_of_${folder}} + 1")
    math(EXPR batch "(${files_of_${folder}} - 1) / 10")
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# brickyard_library(NAME PARTS folder... [PUBLIC target...] [PRIVATE target...] [PRECOMPILE header...])
# makes the static library brickyard_NAME. What it links is all that its parts may call.
function(brickyard_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARTS;PUBLIC;PRIVATE;PRECOMPILE")
  brickyard_sources(sources ${arg_PARTS})
  add_library(brickyard_${name} STATIC ${sources})
  brickyard_unite(brickyard_${name})
  target_include_directories(brickyard_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(brickyard_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  # The first library's precompiled header serves all that name no headers of their own.
  if(name STREQUAL "formats" OR arg_PRECOMPILE)
    target_precompile_headers(brickyard_${name} PRIVATE
      <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <unordered_map> <vector>
      <glm/glm.hpp> <tl/expected.hpp> ${arg_PRECOMPILE})
  else()
    target_precompile_headers(brickyard_${name} REUSE_FROM brickyard_formats)
  endif()
endfunction()

# brickyard_compile_quickly(TARGET...) is for code that holds no inner loop. It compiles in half the time.
function(brickyard_compile_quickly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# brickyard_keep_lean(TARGET file...) keeps a library's share of libbrickyard small: the linker can drop each function
# that is not used, and the files, which hold no inner loop, are optimized for size.
function(brickyard_keep_lean target)
  target_compile_options(${target} PRIVATE -ffunction-sections)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  set(lean ${ARGN})
  if(BRICKYARD_UNITY OR CMAKE_UNITY_BUILD)
    # CMake unites no file that has options of its own.
    set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
    list(TRANSFORM lean REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
    string(JOIN "" includes ${lean})
    set(lean ${CMAKE_CURRENT_BINARY_DIR}/${target}_lean.cpp)
    file(CONFIGURE OUTPUT ${lean} CONTENT "${includes}" @ONLY)
    target_sources(${target} PRIVATE ${lean})
  endif()
  set_source_files_properties(${lean} PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
endfunction()
