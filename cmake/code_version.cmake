# brickyard_code_version(TARGET) defines `brickyard::code_version` in the target: a hash of all the code that can decide
# a baked byte, and of what compiles it. It has no path or time in it, so two builds of one commit share a cache.
function(brickyard_code_version target)
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB_RECURSE code CONFIGURE_DEPENDS RELATIVE ${root}
       ${root}/bake/*.?pp ${root}/formats/*.?pp ${root}/runtime/*.?pp ${root}/cmake/toolchain.cmake)
  list(FILTER code EXCLUDE REGEX "^runtime/(play|preview)/")
  file(SHA256 ${STB_INCLUDE_DIR}/stb/stb_image.h stb)
  set(tools ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR} ${glm_VERSION}
            ${meshoptimizer_VERSION} ${OpenVDB_VERSION} ${pugixml_VERSION} ${stb})

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/code_version)
  file(CONFIGURE OUTPUT ${stem}.cmake @ONLY CONTENT [=[
set(code [[@code@]])
set(all [[@tools@]])
foreach(file IN LISTS code)
  file(SHA256 "@root@/${file}" hash)
  string(APPEND all " ${file} ${hash}")
endforeach()
string(SHA256 version "${all}")
file(WRITE [[@stem@.cpp]] "#include <string_view>
namespace brickyard { extern const std::string_view code_version = \"${version}\"; }\n")
]=])
  list(TRANSFORM code PREPEND ${root}/)
  add_custom_command(OUTPUT ${stem}.cpp COMMAND ${CMAKE_COMMAND} -P ${stem}.cmake DEPENDS ${stem}.cmake ${code}
                     COMMENT "Hashing the code that bakes" VERBATIM)
  set_source_files_properties(${stem}.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()
