# brickyard_sources(VARIABLE folder...) lists the C++ files of folders below the current one.
function(brickyard_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# brickyard_library(NAME PARTS folder... [PUBLIC target...] [PRIVATE target...] [PRECOMPILE header...])
# makes the static library brickyard_NAME. What it links is all that its parts may use.
function(brickyard_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARTS;PUBLIC;PRIVATE;PRECOMPILE")
  brickyard_sources(sources ${arg_PARTS})
  add_library(brickyard_${name} STATIC ${sources})
  target_include_directories(brickyard_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(brickyard_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(brickyard_${name} PRIVATE
    <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <unordered_map> <vector>
    <glm/glm.hpp> <tl/expected.hpp> ${arg_PRECOMPILE})
endfunction()
