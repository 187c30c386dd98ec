#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "cli/photographer.hpp"
#include "formats/image/image.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/sink.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

bool is_black(const Image& picture) {
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    if (at % 4 != 3 && picture.pixels[at] > 2) return false;
  }
  return true;
}

class Render final : public Command {
  std::filesystem::path package_, output_, load_;
  Photographer photographer_;

  Usage usage() override {
    Usage usage{
        "render",
        "Draw a package as a picture, with no display",
        {argument("PACKAGE", "A baked level (.bricks)", package_),
         required(option("-o,--output", "FILE", "The picture to write (.png)", output_)), load_option(load_)},
        {{"house.bricks -o house.png", "The whole level."},
         {"house.bricks -o hall.png --eye=7,1.7,5 --target=3,1.2,2 --load breach.save", "Indoors, after a scenario."},
         {"house.bricks -o still.png --samples 1024", "The reference: every bounce, and no filter."},
         {"house.bricks -o plan.png --section=0,2,0 --view support", "What floats, with the roof off."}}};
    std::ranges::move(photographer_.options(), std::back_inserter(usage.options));
    return usage;
  }

  Result<Status> run(Console& console) override {
    if (extension_of(output_) != ".png") return bad_input(output_.string() + ": a picture's name must end in .png");
    BY_TRY(const WorldState state, open_state(package_, load_));
    const std::vector<PosedPiece> pieces = state.pieces();
    BY_CHECK(photographer_.open(state.ledger, pieces));
    BY_CHECK(photographer_.show(state.ledger));
    BY_TRY(const preview::Frame frame, photographer_.draw(state, pieces));
    BY_CHECK(write_file(output_, encode_png(frame.picture)));
    report(console, frame);
    return Status::done;
  }

  void report(Console& console, const preview::Frame& frame) {
    const preview::Renderer& renderer = photographer_.renderer();
    const preview::GpuMemoryUse memory = renderer.memory();
    const std::string_view quality = preview::quality_names[static_cast<std::size_t>(photographer_.settings().quality)];
    JsonObject json;
    json.add("width", frame.picture.width)
        .add("height", frame.picture.height)
        .add("samples", frame.samples)
        .add("quality", quality)
        .add("device", renderer.device_name())
        .add("gpu_seconds", frame.times.total())
        .add("chunks", memory.chunks)
        .add("exact_chunks", memory.exact_chunks);
    std::string text =
        output_.string() + '\n' +
        format_row("Picture", fmt::format("{} x {}, {}, {} quality", frame.picture.width, frame.picture.height,
                                          format_count(frame.samples, "sample"), quality)) +
        format_row("Device", renderer.device_name()) + format_row("GPU time", format_seconds(frame.times.total()));
    if (photographer_.settings().path == preview::Path::mesh) {
      json.add("triangles", frame.triangles.all).add("triangles_in_frustum", frame.triangles.in_frustum);
      text += format_row("Triangles", fmt::format("{}, {} in the frustum", format_count(frame.triangles.all),
                                                  format_count(frame.triangles.in_frustum)));
    }
    if (memory.exact_chunks < memory.chunks) {
      console.tell(fmt::format("warning: memory is short, so {} far from the eye are drawn coarsely",
                               format_count(memory.chunks - memory.exact_chunks, "chunk")));
    }
    if (photographer_.settings().view == preview::View::lit && is_black(frame.picture)) {
      console.tell("warning: no light reaches what the camera sees; --ambient 0.3 or --quality draft shows it");
    }
    console.answer(json, text);
  }
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace brickyard::cli
