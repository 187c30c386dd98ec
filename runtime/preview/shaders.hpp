#pragma once

#include <cstdint>
#include <span>

/// The SPIR-V of each file in shaders/. The build generates their definitions.
namespace brickyard::shaders {

std::span<const std::uint32_t> blend_probes_comp();
std::span<const std::uint32_t> cull_quads_comp();
std::span<const std::uint32_t> depth_comp();
std::span<const std::uint32_t> develop_comp();
std::span<const std::uint32_t> fill_quads_comp();
std::span<const std::uint32_t> filter_comp();
std::span<const std::uint32_t> floor_surfaces_comp();
std::span<const std::uint32_t> gather_comp();
std::span<const std::uint32_t> light_comp();
std::span<const std::uint32_t> link_probes_comp();
std::span<const std::uint32_t> list_errands_comp();
std::span<const std::uint32_t> meter_comp();
std::span<const std::uint32_t> move_particles_comp();
std::span<const std::uint32_t> particle_frag();
std::span<const std::uint32_t> particle_surfaces_comp();
std::span<const std::uint32_t> particle_vert();
std::span<const std::uint32_t> pick_comp();
std::span<const std::uint32_t> place_probes_comp();
std::span<const std::uint32_t> quad_frag();
std::span<const std::uint32_t> quad_surfaces_comp();
std::span<const std::uint32_t> quad_vert();
std::span<const std::uint32_t> remember_comp();
std::span<const std::uint32_t> reset_particles_comp();
std::span<const std::uint32_t> smooth_comp();
std::span<const std::uint32_t> spawn_particles_comp();
std::span<const std::uint32_t> trace_probes_comp();
std::span<const std::uint32_t> trace_surfaces_comp();
std::span<const std::uint32_t> wipe_ids_comp();

}  // namespace brickyard::shaders
