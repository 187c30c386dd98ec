#version 450
// Moves each chip by `pass.seconds` among the world, its pieces and the floor, and lists those that still live.

#define PARTICLES_ACCESS
#include "bindings.glsl"
#include "trace.glsl"
#include "particles.glsl"

layout(local_size_x = particle_group) in;

const float longest_step = 1.0 / 25, gravity = 9.81, air_drag = 0.7;
// What a bounce leaves of the speed into a surface, and of that along it.
const float spring = 0.3, grip = 0.55;
// Radians a metre, and voxels.
const float spin = 9, clearance = 0.02;

void fly(inout ParticleRecord particle, float seconds) {
  const float pull = gravity / frame.voxel_size * seconds;
  const vec3 motion = (particle.velocity - vec3(0, pull / 2, 0)) * seconds;
  particle.velocity = (particle.velocity - vec3(0, pull, 0)) * (1 - air_drag * seconds);
  const float way = length(motion);
  if (way == 0) return;
  const Ray ray = Ray(place_in_frame(particle), motion / way);
  const float to_floor = distance_to_floor(ray);
  Hit hit;
  const bool met_voxel = trace(ray, 0, min(way + clearance, to_floor), false, false, hit);
  const bool met = met_voxel || to_floor <= way + clearance;
  const float gone = met ? max((met_voxel ? hit.distance : to_floor) - clearance, 0) : way;
  particle.offset += motion / way * gone;
  particle.turn += gone * frame.voxel_size * spin;
  if (!met) return;
  vec3 normal = vec3(0, 1, 0);
  if (met_voxel) {
    if (hit.inside) particle.life = 0;
    normal = direction_to_frame(volume_at(hit.volume), vec3(equal(uvec3(hit.face >> 1), uvec3(0, 1, 2))));
  }
  const vec3 into = normal * dot(particle.velocity, normal);
  // A chip that has only fallen for a step or two stays down.
  const bool rebounds = length(into) >= gravity / frame.voxel_size * 2 * longest_step;
  particle.velocity = (particle.velocity - into) * grip - into * (rebounds ? spring : 0);
}

void main() {
  const uint index = gl_GlobalInvocationID.x;
  ParticleRecord particle = particles[index];
  if (particle.age >= particle.life) return;
  // A chip that was spawned since the last picture has a negative age.
  const float seconds = max(pass.seconds + min(particle.age, 0), 0);
  particle.age = max(particle.age, 0) + seconds;
  const int steps = int(ceil(seconds / longest_step));
  for (int done = 0; done < steps && particle.age < particle.life; ++done) fly(particle, seconds / steps);
  particles[index] = particle;
  if (particle.age < particle.life) living[atomicAdd(vertices, 6) / 6] = index;
}
