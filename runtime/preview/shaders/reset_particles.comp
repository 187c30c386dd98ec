#version 450
// Empties the draw, and ends the first `pass.count` particles.

#define PARTICLES_ACCESS
#include "bindings.glsl"
#include "particles.glsl"

layout(local_size_x = particle_group) in;

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (index < pass.count) particles[index].age = particles[index].life = 0;
  if (index != 0) return;
  vertices = first_vertex = first_instance = 0;
  instances = 1;
  if (pass.count != 0) spawned = uvec4(0);
}
