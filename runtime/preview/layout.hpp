#pragma once

#include <cstdint>

#include <glm/glm.hpp>

namespace brickyard::preview::layout {

using glm::ivec2, glm::ivec3, glm::ivec4, glm::mat3x4, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::vec2, glm::vec3, glm::vec4;
using uint = std::uint32_t;

#include "runtime/preview/shaders/layout.glsl"

static_assert(sizeof(LampRecord) == 64 && sizeof(SeedRecord) == 128 && sizeof(ParticleRecord) == 64);
static_assert(sizeof(CascadeRecord) == 112 && sizeof(ProbeRecord) == 16 && sizeof(ProbeRayRecord) == 32);
static_assert(sizeof(PassRecord) <= 128, "all that every driver takes as push constants");

}  // namespace brickyard::preview::layout
