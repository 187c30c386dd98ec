#include "editor/ui/picture_thread.hpp"

#include "bake/compose/stopwatch.hpp"
#include "runtime/preview/renderer.hpp"

namespace brickyard::editor {
namespace {

using namespace std::chrono_literals;

constexpr double fluid_seconds = 0.05;
constexpr int coarsest = 6, final_samples = 48, samples_a_picture = 8;
constexpr double work_light_share = 0.3;
/// Two sweeps over the probes' directions.
constexpr int settling_steps = 12;

preview::DrawSettings settings_for(const Shot& shot, int pixel_edge) {
  const glm::dvec2 size = glm::dvec2(shot.viewpoint.size) * shot.pixel_ratio / static_cast<double>(pixel_edge);
  preview::DrawSettings settings{
      .size = glm::max(glm::ivec2(glm::round(size)), 1), .path = shot.path, .view = shot.view, .depth = true};
  if (shot.section) settings.section = {shot.section->point(), shot.section->normal()};
  return settings;
}

}  // namespace

void LightChoice::apply(const preview::Renderer& renderer, bool settling, preview::DrawSettings& settings) const {
  settings.quality = quality.value_or(renderer.fluid_quality());
  settings.light_steps = settling && !renderer.in_software() ? settling_steps : 1;
  settings.ambient = work_light ? work_light_share : 0;
  settings.size = renderer.affordable_size(settings.size);
}

bool Shot::looks_like(const Shot& other) const {
  return other.baked && baked->revision == other.baked->revision && viewpoint == other.viewpoint &&
         pixel_ratio == other.pixel_ratio && section == other.section && view == other.view && path == other.path &&
         light == other.light;
}

PictureThread::PictureThread(Publish publish)
    : publish_(std::move(publish)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void PictureThread::request(Shot shot) {
  const std::scoped_lock lock(mutex_);
  request_ = std::move(shot);
  wake_.notify_one();
}

void PictureThread::lend(Errand errand) {
  const std::scoped_lock lock(mutex_);
  errand_ = std::move(errand);
  wake_.notify_one();
}

bool PictureThread::interrupted(const std::stop_token& stop, std::chrono::milliseconds wait) {
  std::unique_lock lock(mutex_);
  return wake_.wait_for(lock, stop, wait, [&] { return request_ || errand_; }) || stop.stop_requested();
}

void PictureThread::run(const std::stop_token& stop) {
  Result<preview::Renderer> renderer = preview::Renderer::open();
  if (renderer && renderer->in_software()) seconds_a_pixel_ = 5e-7;
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!wake_.wait(lock, stop, [&] { return request_ || errand_; }) || stop.stop_requested()) return;
    if (const Errand errand = std::exchange(errand_, nullptr)) {
      lock.unlock();
      errand(renderer, std::exchange(staged_, nullptr) != nullptr);
      continue;
    }
    const Shot shot = *std::exchange(request_, std::nullopt);
    lock.unlock();
    const Result<> outcome = renderer ? develop(*renderer, shot, stop) : fail(renderer.error());
    if (!outcome) publish_(std::make_shared<ShotPicture>(ShotPicture{shot, fail(outcome.error())}));
  }
}

Result<> PictureThread::stage(preview::Renderer& renderer, const std::shared_ptr<const BakedLevel>& baked) {
  if (staged_ && baked->revision == staged_->revision) return {};
  const Catalog& catalog = baked->catalog();
  if (!staged_ || staged_->voxel_size() != catalog.voxel_size || staged_->catalog().materials != catalog.materials ||
      staged_->catalog().textures != catalog.textures) {
    BY_CHECK(renderer.set_catalog(catalog));
  }
  renderer.set_lights(catalog.lights);
  renderer.set_world(baked->grid);
  renderer.set_pieces({});
  renderer.clear_particles();
  staged_ = baked;
  return {};
}

Result<> PictureThread::develop(preview::Renderer& renderer, const Shot& shot, const std::stop_token& stop) {
  bool settled = false;
  const auto show = [&](Result<preview::Frame> frame) -> Result<> {
    if (!frame) return fail(frame.error());
    settled = frame->settled;
    publish_(std::make_shared<ShotPicture>(ShotPicture{shot, std::move(frame)}));
    return {};
  };
  const preview::Camera camera = shot.viewpoint.camera();
  const auto draw = [&](int pixel_edge, bool settling) {
    preview::DrawSettings settings = settings_for(shot, pixel_edge);
    shot.light.apply(renderer, settling, settings);
    return show(renderer.draw(camera, settings));
  };
  BY_CHECK(stage(renderer, shot.baked));
  BY_CHECK(renderer.upload(camera.eye));

  const glm::dvec2 full = settings_for(shot, 1).size;
  const double pixels = full.x * full.y;
  int edge = std::clamp(static_cast<int>(std::ceil(std::sqrt(pixels * seconds_a_pixel_ / fluid_seconds))), 1, coarsest);
  Stopwatch watch;
  BY_CHECK(draw(edge, false));
  // One slow frame, as when a shader is compiled, does not make the next ones coarse.
  const double measured = watch.lap() * edge * edge / pixels;
  seconds_a_pixel_ = std::min(glm::mix(seconds_a_pixel_, measured, 0.3), 1.5 * seconds_a_pixel_ + 1e-8);

  // While shots keep coming, each takes the probes one step further.
  if (!settled && interrupted(stop, shot.in_gesture ? 300ms : 50ms)) return {};
  // A GPU sharpens the picture first, and lets the light settle in that.
  for (int drawn = 0; !settled && (drawn < 2 || renderer.in_software()); ++drawn) {
    BY_CHECK(draw(edge, true));
    if (interrupted(stop, 0ms)) return {};
  }

  // A frame cannot be stopped, so the longer it will take, the longer the artist must have paused first.
  while (edge > 1) {
    edge = (edge + 1) / 2;
    const double seconds = pixels * seconds_a_pixel_ / (edge * edge);
    const auto pause = std::chrono::milliseconds(static_cast<int>(1000 * std::clamp(seconds / 2, 0.1, 1.0)));
    if ((shot.in_gesture && seconds > 6 * fluid_seconds) || interrupted(stop, pause)) return {};
    BY_CHECK(draw(edge, false));
  }
  while (!settled && !interrupted(stop, 0ms)) BY_CHECK(draw(1, true));
  if (renderer.in_software() || shot.in_gesture || interrupted(stop, 200ms)) return {};
  for (int samples = 0; samples < final_samples && !interrupted(stop, 0ms); samples += samples_a_picture) {
    BY_CHECK(show(renderer.refine(samples_a_picture)));
  }
  return {};
}

}  // namespace brickyard::editor
