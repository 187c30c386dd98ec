#include "runtime/preview/renderer.hpp"

#include "runtime/preview/film.hpp"
#include "runtime/preview/light/glows.hpp"
#include "runtime/preview/light/lamp_list.hpp"
#include "runtime/preview/light/probe_field.hpp"
#include "runtime/preview/memory_plan.hpp"
#include "runtime/preview/objections.hpp"
#include "runtime/preview/picker.hpp"
#include "runtime/preview/raster/shadow_map.hpp"

namespace brickyard::preview {
namespace {

static_assert(static_cast<int>(View::cost) == layout::view_cost &&
              static_cast<int>(View::support) == layout::view_support &&
              static_cast<int>(Quality::reference) == layout::quality_reference);

/// At the default field of view, meshes are exact up to this many voxels away, and coarser with each doubling.
constexpr double usual_mesh_reach = 1024;

float farthest(std::span<const PlacedVolume> volumes, glm::vec3 eye) {
  float far = 1;
  for (const PlacedVolume& volume : volumes) {
    far = std::max(far, glm::distance(glm::vec3(volume.record.sphere), eye) + volume.record.sphere.w);
  }
  return far;
}

/// How far meshes are exact. A camera that magnifies the level sees them exactly from farther away.
double mesh_reach_of(const Camera& camera, double voxel_size) {
  const double magnified = usual_mesh_reach * Camera().half_extent({1, 1}).y / camera.half_extent({1, 1}).y;
  if (!camera.height) return magnified;
  return magnified * voxel_size >= 1 ? HUGE_VAL : usual_mesh_reach;
}

}  // namespace

class Renderer::Parts {
 public:
  /// What the views of one moment share.
  struct Setting {
    FrameSpace space;
    layout::FrameRecord frame{};
    std::vector<PlacedVolume> volumes;
    double probe_seconds = 0;
  };

  Parts(std::unique_ptr<Device> opened, std::unique_ptr<Queue> its_queue, Pipelines its_pipelines,
        const RendererOptions& options)
      : device(std::move(opened)),
        plan(MemoryPlan::of(device->memory_bytes(), options.memory_budget)),
        queue(std::move(its_queue)),
        pipelines(std::move(its_pipelines)),
        stage(*queue, plan.heap_bytes),
        rasterizer(*queue, pipelines, plan.heap_bytes),
        particles(*queue, pipelines),
        probes(*queue, pipelines),
        gatherer(*queue, pipelines),
        film(*queue, pipelines, particles, gatherer),
        light_budget(options.light_budget) {}
  /// No write may still wait once its buffer is gone.
  ~Parts() { std::ignore = queue->flush(); }

  /// `eye` is in voxels.
  Result<Setting> bind_stage(glm::dvec3 eye, const std::optional<SectionPlane>& section) {
    Setting setting{FrameSpace::around(eye, stage.voxel_size())};
    setting.frame.section = setting.space.plane(section);
    BY_TRY(setting.volumes, stage.bind(pipelines, setting.space, setting.frame));
    return setting;
  }

  Result<> bind_frame(const layout::FrameRecord& frame) {
    BY_CHECK(queue->fill<layout::FrameRecord>(frame_record, {&frame, 1}));
    pipelines.bind(layout::frame_binding, frame_record);
    return {};
  }

  /// Chooses the frame's lamps and glows, and brings the probes up to date with them.
  Result<> light(Setting& setting, const Camera& camera, const DrawSettings& settings) {
    layout::FrameRecord& frame = setting.frame;
    const Quality quality = settings.view == View::lit ? settings.quality : Quality::draft;
    frame.quality = static_cast<std::uint32_t>(quality);
    frame.ambient = quality == Quality::draft ? 1 : static_cast<float>(settings.ambient);
    BY_CHECK(queue->fill<layout::LampRecord>(lamp_records, list_lamps(lights, light_budget, setting.space, frame)));
    pipelines.bind(layout::lamps_binding, lamp_records);
    if (quality == Quality::draft) return {};

    glows.choose(stage, setting.space, frame);
    BY_CHECK(probes.ready());
    if (quality == Quality::reference) return {};
    const Circumstances now{stage.world_changes(), stage.piece_changes(), hash_of(lights), settings.section};
    probes.follow(camera, stage.world().bounds(), now, settings.light_steps, setting.space, frame);
    BY_CHECK(bind_frame(frame));
    BY_TRY(setting.probe_seconds, probes.advance(settings.light_steps));
    return {};
  }

  /// Readies the voxels, meshes, lights and shadow map for cameras at or near this one.
  Result<Setting> prepare(const Camera& camera, const DrawSettings& settings) {
    drawn.reset();
    BY_CHECK(check_settings(settings));
    BY_CHECK(check_camera(camera, stage.voxel_size()));
    viewer = camera.eye / stage.voxel_size();
    shows_floating = settings.view == View::support;
    BY_CHECK(stage.upload(*viewer, shows_floating));
    BY_TRY(Setting setting, bind_stage(*viewer, settings.section));
    layout::FrameRecord& frame = setting.frame;
    aim(frame, camera, settings.size, setting.space);
    frame.view = static_cast<std::uint32_t>(settings.view);
    if (settings.floor) {
      const glm::dvec3 crossing(std::round(camera.eye.x), *settings.floor, std::round(camera.eye.z));
      frame.floor_crossing = {setting.space.from_metres(crossing), 1};
    }
    frame.wireframe = settings.wireframe ? 1 : 0;
    frame.adapts = settings.adapt ? 1 : 0;
    frame.exposure = static_cast<float>(settings.exposure);
    BY_CHECK(light(setting, camera, settings));
    stage.note_poses();
    if (settings.path == Path::mesh) {
      const double reach = mesh_reach_of(camera, stage.voxel_size());
      BY_CHECK(rasterizer.update(stage, setting.volumes, settings.mesher, *viewer, reach));
    }
    if (maps_shadows(settings)) BY_CHECK(shadow_map.fit(*queue, pipelines, frame));
    return setting;
  }

  Result<Frame> shoot(const Setting& setting, const Camera& camera, const DrawSettings& settings) {
    Drawn picture{.frame = setting.frame, .probe_seconds = setting.probe_seconds};
    layout::FrameRecord& frame = picture.frame;
    aim(frame, camera, settings.size, setting.space);
    BY_CHECK(gatherer.load(frame));
    BY_CHECK(bind_frame(frame));
    BY_TRY(picture.particle_seconds, particles.simulate());
    BY_CHECK(film.load(settings, frame, farthest(setting.volumes, frame.eye)));
    if (maps_shadows(settings)) {
      BY_TRY(picture.shadow_seconds, shadow_map.draw(*queue, rasterizer, setting.volumes[0], frame));
    }
    if (settings.path == Path::mesh) {
      BY_TRY(picture.triangles, rasterizer.choose(setting.volumes, Frustum(to_clip(frame, {}, 1)), frame.eye));
    }
    picture.eye = *viewer;
    drawn = picture;
    return expose(settings.samples);
  }

  Result<Frame> expose(int samples) {
    BY_TRY(Frame frame, film.expose(samples, rasterizer));
    frame.times.shadow_map = drawn->shadow_seconds;
    frame.times.particles = drawn->particle_seconds;
    frame.times.probes = drawn->probe_seconds;
    frame.settled = drawn->frame.cascade_count == 0 || probes.settled();
    frame.triangles = drawn->triangles;
    return frame;
  }

  static bool maps_shadows(const DrawSettings& settings) {
    return settings.path == Path::mesh && settings.view == View::lit;
  }

  /// The picture that is on the film.
  struct Drawn {
    layout::FrameRecord frame;
    glm::dvec3 eye{0};
    double shadow_seconds = 0, particle_seconds = 0, probe_seconds = 0;
    TriangleCounts triangles;
  };

  std::unique_ptr<Device> device;
  MemoryPlan plan;
  std::unique_ptr<Queue> queue;
  Pipelines pipelines;
  Stage stage;
  LightRegistry lights;
  Rasterizer rasterizer;
  ShadowMap shadow_map;
  Particles particles;
  Glows glows;
  ProbeField probes;
  Gatherer gatherer;
  Film film;
  Picker picker;
  Buffer frame_record, lamp_records;
  std::size_t light_budget;
  std::optional<glm::dvec3> viewer;  // In voxels.
  bool shows_floating = false;
  std::optional<Drawn> drawn;
};

Result<Renderer> Renderer::open(const RendererOptions& options) {
  if (options.light_budget < 0 || options.light_budget > RendererOptions::light_limit) {
    return bad_input("the light budget goes from 0 to the limit of " + std::to_string(RendererOptions::light_limit));
  }
  BY_TRY(auto device, Device::open(options.device));
  BY_TRY(auto queue, Queue::open(*device));
  BY_TRY(Pipelines pipelines, Pipelines::make(*queue));
  Renderer renderer(std::make_unique<Parts>(std::move(device), std::move(queue), std::move(pipelines), options));
  BY_CHECK(renderer.set_catalog({}));
  return renderer;
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

std::string_view Renderer::device_name() const { return parts_->device->properties().deviceName; }

bool Renderer::in_software() const { return parts_->device->in_software(); }

glm::ivec2 Renderer::affordable_size(glm::ivec2 size) const { return parts_->plan.fit(size); }

Quality Renderer::fluid_quality() const {
  if (in_software() || !parts_->plan.has_probes) return Quality::draft;
  return parts_->device->properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? Quality::best
                                                                                         : Quality::good;
}

GpuMemoryUse Renderer::memory() const {
  const Stage& stage = parts_->stage;
  return {stage.heap().used_words() * 4, stage.world_map().chunks(), stage.world_map().exact_chunks(),
          parts_->queue->bytes_written()};
}

Result<> Renderer::set_catalog(const Catalog& catalog) {
  set_lights(catalog.lights);
  const Stage& stage = parts_->stage;
  if (catalog.voxel_size != stage.voxel_size() || catalog.materials != stage.materials()) clear_particles();
  parts_->glows.forget();
  parts_->probes.forget();
  parts_->gatherer.forget();
  BY_CHECK(parts_->stage.set_catalog(catalog));
  return parts_->queue->flush();
}

void Renderer::set_lights(std::span<const Light> lights) {
  parts_->drawn.reset();
  parts_->lights.set(lights);
}

void Renderer::set_world(Grid world) {
  parts_->drawn.reset();
  parts_->stage.set_world(std::move(world));
}

void Renderer::set_pieces(std::vector<MovingPiece> pieces) {
  parts_->drawn.reset();
  parts_->stage.set_pieces(std::move(pieces));
}

void Renderer::add_particles(const Burst& burst) {
  parts_->drawn.reset();
  parts_->particles.add(burst, parts_->stage.materials(), parts_->stage.voxel_size());
}

void Renderer::advance_particles(double seconds) {
  parts_->drawn.reset();
  parts_->particles.advance(seconds);
}

void Renderer::clear_particles() {
  parts_->drawn.reset();
  parts_->particles.clear();
}

Result<> Renderer::upload(glm::dvec3 eye) {
  BY_CHECK(check_eye(eye, parts_->stage.voxel_size()));
  parts_->drawn.reset();
  parts_->viewer = eye / parts_->stage.voxel_size();
  return parts_->stage.upload(*parts_->viewer, parts_->shows_floating);
}

Result<Frame> Renderer::draw(const Camera& camera, const DrawSettings& settings) {
  BY_TRY(const Parts::Setting setting, parts_->prepare(camera, settings));
  return parts_->shoot(setting, camera, settings);
}

Result<Frame> Renderer::refine(int samples) {
  BY_CHECK(check_samples(samples));
  if (!parts_->drawn) return bad_input("there is no picture to refine: nothing was drawn since the last change");
  // Picking may have bound the stage for another place.
  BY_CHECK(parts_->bind_stage(parts_->drawn->eye, {}));
  BY_CHECK(parts_->bind_frame(parts_->drawn->frame));
  return parts_->expose(samples);
}

Result<std::array<Frame, 2>> Renderer::draw_stereo(const Camera& left, const Camera& right,
                                                   const DrawSettings& settings) {
  BY_CHECK(check_camera(right, parts_->stage.voxel_size()));
  BY_TRY(Parts::Setting setting, parts_->prepare(left, settings));
  std::array<Frame, 2> frames;
  BY_TRY(frames[0], parts_->shoot(setting, left, settings));
  setting.probe_seconds = 0;
  BY_TRY(frames[1], parts_->shoot(setting, right, settings));
  return frames;
}

Result<std::vector<std::optional<Pick>>> Renderer::pick(std::span<const Ray> rays,
                                                        const std::optional<SectionPlane>& section) {
  BY_CHECK(check_section(section));
  if (rays.size() > Picker::ray_limit)
    return bad_input("picking is past the limit of " + std::to_string(Picker::ray_limit) + " rays");
  const auto first = std::ranges::find_if(rays, &Ray::usable);
  if (first == rays.end()) return std::vector<std::optional<Pick>>(rays.size());
  BY_CHECK(parts_->stage.upload(parts_->viewer.value_or(first->origin), parts_->shows_floating));
  BY_TRY(const Parts::Setting setting, parts_->bind_stage(first->origin, section));
  BY_CHECK(parts_->bind_frame(setting.frame));
  return parts_->picker.cast(*parts_->queue, parts_->pipelines, rays, setting.space, setting.volumes);
}

}  // namespace brickyard::preview
