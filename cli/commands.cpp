#include "cli/commands.hpp"

namespace brickyard::cli {

// Each is defined in the file of its name.
std::unique_ptr<Command> bake_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> completion_command();
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> dump_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> info_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> new_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> schema_command();
std::unique_ptr<Command> style_command();
std::unique_ptr<Command> verify_command();

Commands all_commands() {
  Commands commands;
  commands.push_back(new_command());
  commands.push_back(check_command());
  commands.push_back(bake_command());
  commands.push_back(merge_command());
  commands.push_back(info_command());
  commands.push_back(diff_command());
  commands.push_back(verify_command());
  commands.push_back(dump_command());
  commands.push_back(export_command());
  commands.push_back(play_command());
#ifdef BRICKYARD_PREVIEW
  commands.push_back(render_command());
#endif
  commands.push_back(style_command());
  commands.push_back(schema_command());
  commands.push_back(completion_command());
  return commands;
}

}  // namespace brickyard::cli
