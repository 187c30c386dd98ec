#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/package/package.hpp"

namespace brickyard::cli {
namespace {

class Verify final : public Command {
  std::filesystem::path package_;

  Usage usage() override {
    return {"verify",
            "Check every byte of a package",
            {argument("PACKAGE", "A baked level (.bricks)", package_)},
            {{"house.bricks", "Ends with status 1, and says where, if the package is damaged."}}};
  }

  Result<Status> run(Console& console) override {
    const Result<> verified = verify(console);
    if (verified) return Status::done;
    if (verified.error().fault != Fault::damaged) return fail(verified.error());
    console.tell("error: " + verified.error().message);
    console.answer(JsonObject().add("error", verified.error().message), "");
    return Status::check_failed;
  }

  Result<> verify(Console& console) const {
    BY_TRY(const auto package, Package::open(package_));
    BY_CHECK(package->verify());
    const std::uint64_t chunks = package->info().totals.chunks;
    console.answer(JsonObject().add("chunks", chunks).add("bytes", package->bytes()),
                   fmt::format("{} is intact: {}, {}\n", package->name(), format_count(chunks, "chunk"),
                               format_bytes(package->bytes())));
    return {};
  }
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace brickyard::cli
