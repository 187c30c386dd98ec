#pragma once

#include <array>
#include <memory>
#include <span>

#include "formats/io/result.hpp"
#include "runtime/debris/burst.hpp"
#include "runtime/preview/camera.hpp"
#include "runtime/preview/device_options.hpp"
#include "runtime/preview/draw_settings.hpp"
#include "runtime/preview/frame.hpp"
#include "runtime/preview/moving_piece.hpp"

namespace brickyard::preview {

struct RendererOptions {
  static constexpr int light_limit = 1024;

  DeviceOptions device;
  /// The most bytes for bricks, and as many again for meshes. By default, up to a quarter of the device's memory. A
  /// driver's largest buffer caps either.
  std::optional<std::size_t> memory_budget;
  int light_budget = 16;  ///< How many lights a frame has, beside the sun.
};

/// What a ray met.
struct Pick {
  std::optional<std::uint64_t> piece;  ///< Nothing for the world.
  VoxelCoord voxel;                    ///< In the grid of the world or the piece.
  Face face = Face::pos_x;
  double distance = 0;  ///< In the ray's own units.
};

struct GpuMemoryUse {
  std::size_t brick_bytes = 0;
  std::size_t chunks = 0, exact_chunks = 0;  ///< Of the world.
  std::uint64_t bytes_uploaded = 0;          ///< Ever.
};

/// Draws voxels through Vulkan, with no display. One thread at a time calls it, and each call waits for the GPU.
///
///     BY_TRY(auto renderer, Renderer::open());
///     BY_CHECK(renderer.set_catalog(world.catalog()));
///     renderer.set_world(world.grid());
///     BY_TRY(const Frame frame, renderer.draw(camera, {.size = {1280, 720}}));
class Renderer {
 public:
  /// With no Vulkan driver, the fault is the machine's and the message says what to install.
  [[nodiscard]] static Result<Renderer> open(const RendererOptions& options = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  [[nodiscard]] std::string_view device_name() const;
  /// Whether the device is the processor, which is about a thousand times slower than a graphics card.
  [[nodiscard]] bool in_software() const;
  /// The size itself, or the largest of its shape that the device has the memory to light.
  [[nodiscard]] glm::ivec2 affordable_size(glm::ivec2 size) const;
  /// The best that this kind of device draws fluidly, and has the memory for.
  [[nodiscard]] Quality fluid_quality() const;
  [[nodiscard]] GpuMemoryUse memory() const;

  /// The voxel size, materials, textures and lights. It must hold the material of every voxel and chip. The
  /// indirect light starts afresh.
  [[nodiscard]] Result<> set_catalog(const Catalog& catalog);
  /// Replaces the catalog's lights.
  void set_lights(std::span<const Light> lights);
  /// The copy shares the grid's chunks. Only the bricks that differ from the last grid's are uploaded.
  void set_world(Grid world);
  /// Replaces all pieces. Their ids differ.
  void set_pieces(std::vector<MovingPiece> pieces);
  /// Chips live for up to three seconds. They are spawned and moved when the next picture is drawn, each burst for
  /// the time since it was added. An empty burst readies the shaders, so that the first real one causes no hitch.
  void add_particles(const Burst& burst);
  void advance_particles(double seconds);
  /// A catalog with other materials or another voxel size does this too.
  void clear_particles();
  /// Uploads what was set, as drawing does. Chunks are exact near `eye`, and coarser far from it if memory is short.
  [[nodiscard]] Result<> upload(glm::dvec3 eye);

  [[nodiscard]] Result<Frame> draw(const Camera& camera, const DrawSettings& settings);
  /// Adds samples to the picture that was drawn last. Nothing may have been set since.
  [[nodiscard]] Result<Frame> refine(int samples);
  /// Two views with the same lights, levels of detail and shadow map.
  [[nodiscard]] Result<std::array<Frame, 2>> draw_stereo(const Camera& left, const Camera& right,
                                                         const DrawSettings& settings);

  /// The first voxel, of the world or a piece, on each ray. They are exact within some thousand voxels of the first
  /// one's origin. `Camera::ray_through` gives a pixel's.
  [[nodiscard]] Result<std::vector<std::optional<Pick>>> pick(std::span<const Ray> rays,
                                                              const std::optional<SectionPlane>& section = {});

 private:
  class Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace brickyard::preview
