#include "cli/commands.hpp"
#include "cli/frame/completion_scripts.hpp"

namespace brickyard::cli {
namespace {

class Completion final : public Command {
  Shell shell_ = Shell::bash;

  Usage usage() override {
    return {"completion",
            "Print a script with which a shell completes these commands",
            {required(choice<Shell>("SHELL", "The shell", {"bash", "zsh", "fish"}, shell_))},
            {{"bash > ~/.local/share/bash-completion/completions/brickyard", "Complete them in every new bash."}}};
  }

  Result<Status> run(Console& console) override {
    const Commands commands = all_commands();
    std::vector<Usage> usages;
    for (const auto& command : commands) usages.push_back(command->usage());
    const std::string script = completion_script(shell_, std::move(usages));
    console.answer(JsonObject().add("text", script), script);
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> completion_command() { return std::make_unique<Completion>(); }

}  // namespace brickyard::cli
