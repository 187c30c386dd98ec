#include "cli/frame/completion_scripts.hpp"

#include <fmt/format.h>

namespace brickyard::cli {
namespace {

using Words = std::vector<std::string_view>;

Words split(std::string_view text, char separator) {
  Words words;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end, text.size() - 1) + 1)) {
    end = text.find(separator);
    words.push_back(text.substr(0, end));
  }
  return words;
}

std::string with_backslashes(std::string_view text, std::string_view before) {
  std::string marked;
  for (const char letter : text) marked.append(before.find(letter) != std::string_view::npos, '\\') += letter;
  return marked;
}

/// Between double quotes, which all three shells read alike but for the backtick: fish would keep a backslash before
/// it.
std::string in_quotes(std::string text) {
  std::ranges::replace(text, '`', '\'');
  return '"' + with_backslashes(text, R"("\$)") + '"';
}

/// How one shell says each kind of offer.
struct Offers {
  std::string_view choices, folders, files, nothing;

  [[nodiscard]] std::string for_value_of(const Option& option) const {
    const std::string& value = option.value.empty() ? option.names : option.value;
    const auto has = [&](std::string_view part) { return value.find(part) != std::string::npos; };
    if (has("|")) return fmt::format(fmt::runtime(choices), fmt::join(split(value, '|'), " "));
    if (value == "DIR") return std::string(folders);
    return std::string(option.positional() || has("FILE") || has("OUT") || has(".") ? files : nothing);
  }
};

std::string bash_script(std::span<const Usage> usages) {
  constexpr Offers offers{R"(words="{}")", "kind=dirnames", "kind=default", ":"};
  std::string names, cases;
  for (const Usage& usage : usages) {
    names += fmt::format("{} ", usage.name);
    std::string options, argument(offers.nothing);
    for (const Option& option : usage.options) {
      if (option.positional()) {
        argument = offers.for_value_of(option);
        continue;
      }
      for (const std::string_view name : split(option.names, ',')) {
        options += fmt::format(" {}", name);
        if (!option.value.empty())
          cases += fmt::format("    \"{} {} \"*) {} ;;\n", usage.name, name, offers.for_value_of(option));
      }
    }
    cases += fmt::format("    \"{0} \"*\" -\"*) words=\"{1}\" ;;\n    \"{0} \"*) {2} ;;\n", usage.name,
                         options.substr(1), argument);
  }
  return fmt::format(R"(_brickyard() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words='' kind=''
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $typed == = ]] && typed=''
  ((COMP_CWORD == 1)) && words="{}--help --version"
  ((COMP_CWORD > 1)) && case "${{COMP_WORDS[1]}} $before $typed" in
{}  esac
  [[ $kind ]] && compopt -o "$kind"
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -F _brickyard brickyard
)",
                     names, cases);
}

std::string zsh_script(std::span<const Usage> usages) {
  constexpr Offers offers{"({})", "_files -/", "_files", " "};
  std::string commands, cases;
  for (const Usage& usage : usages) {
    commands += fmt::format("  {}\n", in_quotes(fmt::format("{}:{}", usage.name, usage.summary)));
    cases += fmt::format("  {}) _arguments -S", usage.name);
    const auto add = [&](const std::string& specification) { cases += " \\\n    " + in_quotes(specification); };
    for (const Option& option : usage.options) {
      const std::string help = with_backslashes(option.help, "[]:"), offer = offers.for_value_of(option);
      if (option.positional()) {
        add(fmt::format("{}:{}:{}", option.repeated ? "*" : "", help, offer));
        continue;
      }
      for (const std::string_view name : split(option.names, ',')) {
        add(option.value.empty() ? fmt::format("{}[{}]", name, help)
                                 : fmt::format("{}{}[{}]:{}:{}", name, name.starts_with("--") ? "=" : "", help,
                                               with_backslashes(option.value, ":"), offer));
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef brickyard
local -a commands=(
{})
if ((CURRENT == 2)); then
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     commands, cases);
}

std::string fish_script(std::span<const Usage> usages) {
  constexpr Offers offers{R"(-x -a "{}")", "-x -a '(__fish_complete_directories)'", "-r -F", "-x"};
  std::string script = "complete -c brickyard -f\n";
  for (const Usage& usage : usages) {
    script += fmt::format("complete -c brickyard -n __fish_use_subcommand -a {} -d {}\n", usage.name,
                          in_quotes(std::string(usage.summary)));
    for (const Option& option : usage.options) {
      script += fmt::format("complete -c brickyard -n '__fish_seen_subcommand_from {}'", usage.name);
      for (const std::string_view name : option.positional() ? Words() : split(option.names, ','))
        script +=
            name.starts_with("--") ? fmt::format(" -l {}", name.substr(2)) : fmt::format(" -s {}", name.substr(1));
      if (option.positional() || !option.value.empty()) script += ' ' + offers.for_value_of(option);
      script += fmt::format(" -d {}\n", in_quotes(option.help));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(Shell shell, std::vector<Usage> usages) {
  for (Usage& usage : usages) {
    usage.options.push_back({.names = "--json", .help = "Answer with one JSON object"});
    usage.options.push_back({.names = "-h,--help", .help = "Show its options and examples"});
  }
  return shell == Shell::bash ? bash_script(usages) : shell == Shell::zsh ? zsh_script(usages) : fish_script(usages);
}

}  // namespace brickyard::cli
