#include "cli/commands.hpp"
#include "cli/frame/completion_scripts.hpp"

namespace brickyard::cli {
namespace {

class Completion final : public Command {
  Shell shell_ = Shell::bash;

  Usage usage() override {
    Option shell = required(choice<Shell>("", "The shell", {"bash", "zsh", "fish"}, shell_));
    std::swap(shell.names, shell.value);
    return {"completion",
            "Print a script with which a shell completes these commands",
            {shell},
            {{"bash > ~/.local/share/bash-completion/completions/brickyard", "Complete them in every new bash."}}};
  }

  Result<Status> run(Console& console) override {
    const Commands commands = all_commands();
    std::vector<Usage> usages;
    for (const auto& command : commands) usages.push_back(command->usage());
    const std::string script = completion_script(shell_, std::move(usages));
    console.answer(JsonObject().add("script", script), script);
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> completion_command() { return std::make_unique<Completion>(); }

}  // namespace brickyard::cli
