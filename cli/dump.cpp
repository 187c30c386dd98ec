#include "cli/frame/command.hpp"
#include "cli/voxel_printer.hpp"
#include "formats/package/package.hpp"

namespace brickyard::cli {
namespace {

class Dump final : public Command {
  std::filesystem::path package_;

  Usage usage() override {
    return {"dump",
            "Print every voxel as a line of JSON",
            {argument("PACKAGE", "A baked level (.bricks)", package_)},
            {{"house.bricks | head", "The first voxels."},
             {"house.bricks | grep -c '\"material\": \"glass\"'", "How many voxels are glass."}}};
  }

  Result<Status> run(Console& console) override {
    BY_TRY(const auto package, Package::open(package_));
    VoxelPrinter printer(console, package->catalog().materials);
    const Result<> read = package->for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) -> Result<> {
      printer.print(entry.at, chunk);
      return console.heard() ? Result<>{} : fail(Fault::machine, "nobody reads on");
    });
    if (!read && console.heard()) return fail(read.error());
    printer.finish();
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> dump_command() { return std::make_unique<Dump>(); }

}  // namespace brickyard::cli
