#include "cli/frame/command.hpp"
#include "cli/voxel_printer.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

class Dump final : public Command {
  std::filesystem::path package_, load_;

  Usage usage() override {
    return {"dump",
            "Print every voxel as a line of JSON",
            {argument("PACKAGE", "A baked level (.bricks)", package_), load_option(load_)},
            {{"house.bricks | head", "The first voxels."},
             {"house.bricks | grep -c '\"material\": \"glass\"'", "How many voxels are glass."}}};
  }

  Result<Status> run(Console& console) override {
    BY_TRY(const WorldState state, open_state(package_, load_));
    const Ledger& ledger = state.ledger;
    VoxelPrinter printer(console, ledger.package().catalog().materials);
    const Result<> read = ledger.for_each_chunk(ledger.bounds(), [&](ChunkCoord at, const auto& chunk) -> Result<> {
      printer.print(at, *chunk);
      return console.heard() ? Result<>{} : fail(Fault::machine, "nobody reads on");
    });
    printer.finish(read);
    if (!read && console.heard()) return fail(read.error());
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> dump_command() { return std::make_unique<Dump>(); }

}  // namespace brickyard::cli
