#include "editor/ui/picture_thread.hpp"

#include <catch2/catch.hpp>

#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

/// Keeps what a picture thread publishes.
class Darkroom {
 public:
  using Pictures = std::vector<std::shared_ptr<const ShotPicture>>;

  /// All pictures of a shot, up to the first that is settled and has all its pixels.
  Pictures develop(const Shot& shot) {
    thread_.request(shot);
    std::unique_lock lock(mutex_);
    const auto is_other = [&](const auto& picture) { return !picture->shot.looks_like(shot); };
    const auto is_final = [&](const auto& picture) {
      const Result<preview::Frame>& frame = picture->frame;
      return !is_other(picture) && (!frame || (frame->settled && frame->picture.width == shot.viewpoint.size.x));
    };
    REQUIRE(arrived_.wait_for(lock, std::chrono::minutes(5), [&] { return std::ranges::any_of(pictures_, is_final); }));
    Pictures own(std::ranges::find_if_not(pictures_, is_other), std::ranges::find_if(pictures_, is_final) + 1);
    REQUIRE(own.back()->frame);
    return own;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  Pictures pictures_;
  PictureThread thread_{[this](std::shared_ptr<const ShotPicture> picture) {
    const std::scoped_lock lock(mutex_);
    pictures_.push_back(std::move(picture));
    arrived_.notify_one();
  }};
};

}  // namespace

TEST_CASE("left alone, the viewport's picture gets all its pixels, and its light settles") {
  const Workbench bench(R"({"type": "box", "size": [1, 1, 1]})", R"("voxel_size": 0.25)");
  Darkroom darkroom;
  Shot shot{.baked = bench.workspace.baked, .viewpoint = {.size = {480, 240}}, .light = {preview::Quality::draft}};
  const Darkroom::Pictures sharpened = darkroom.develop(shot);
  CHECK(std::ranges::is_sorted(sharpened, {}, [](const auto& it) { return it->frame->picture.width; }));

  shot.viewpoint = {.distance = 4, .size = {32, 24}};
  shot.light.quality = preview::Quality::good;
  CHECK(darkroom.develop(shot).size() > 1);
}
