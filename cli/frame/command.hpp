#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "cli/frame/console.hpp"
#include "cli/frame/option.hpp"

namespace brickyard::cli {

/// The exit status.
enum class Status : std::uint8_t { done, check_failed, bad_input, machine_failed };

struct Example {
  std::string_view line;  ///< What follows the command's name.
  std::string_view purpose;
};

/// How a command is typed. Every command also takes `--json` and `--help`.
struct Usage {
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;
  std::vector<Example> examples;  ///< At least one.
};

class Command {
 public:
  virtual ~Command() = default;
  /// Its options write to the members of this command.
  [[nodiscard]] virtual Usage usage() = 0;
  /// An error is printed for the command, and its fault decides the status.
  [[nodiscard]] virtual Result<Status> run(Console& console) = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace brickyard::cli
