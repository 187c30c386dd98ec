# brickyard_shaders(TARGET shader...) compiles GLSL to SPIR-V and links it into the target. The shader `light.comp`
# becomes `std::span<const std::uint32_t> brickyard::shaders::light_comp()`.
function(brickyard_shaders target)
  foreach(shader IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH shader)
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name})
    file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include <cstdint>
#include <span>
namespace brickyard::shaders {
std::span<const std::uint32_t> @name@() {
  static const std::uint32_t code[] = {
#include "@name@.words"
  };
  return code;
}
}
]])
    add_custom_command(OUTPUT ${stem}.words DEPENDS ${shader} DEPFILE ${stem}.d
      COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR} -MD -MF ${stem}.d
              ${shader} -o ${stem}.words
      COMMENT "Compiling shader ${name}" VERBATIM)
    set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS ${stem}.words SKIP_PRECOMPILE_HEADERS ON)
    target_sources(${target} PRIVATE ${stem}.cpp)
  endforeach()
endfunction()
