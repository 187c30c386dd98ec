#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "cli/package_summary.hpp"
#include "formats/package/package.hpp"

namespace brickyard::cli {
namespace {

class Info final : public Command {
  std::filesystem::path package_;

  Usage usage() override {
    return {"info",
            "Say what a package holds, without reading its chunks",
            {argument("PACKAGE", "A baked level (.bricks)", package_)},
            {{"house.bricks", "Its size, voxels and materials."}, {"house.bricks --json", "The same, for a script."}}};
  }

  Result<Status> run(Console& console) override {
    BY_TRY(const auto package, Package::open(package_));
    const Catalog& catalog = package->catalog();
    const PackageSummary summary{package->info(), catalog, package->bytes()};
    JsonObject sections;
    std::string sizes;
    for (const SectionSize& section : package->section_sizes()) {
      sections.add(section.name, section.bytes);
      const double share = 100 * static_cast<double>(section.bytes) / static_cast<double>(package->bytes());
      sizes += format_row("", fmt::format("{:<10} {:>8} {:>5.1f}%", section.name, format_bytes(section.bytes), share));
    }
    console.answer(summary.json().add("sections", sections),
                   package->name() + '\n' + summary.text() + sizes +
                       format_row("Materials", fmt::format("{}", fmt::join(summary.material_names(), ", "))) +
                       format_row("Lights", format_count(catalog.lights.size())) +
                       format_row("Markers", format_count(catalog.markers.size())) +
                       format_row("Identity", hash_text(package->info().identity)));
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<Info>(); }

}  // namespace brickyard::cli
