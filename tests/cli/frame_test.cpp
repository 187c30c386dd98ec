#include <csignal>

#include <catch2/catch.hpp>
#include <unistd.h>

#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "tests/cli/run_cli.hpp"

namespace brickyard::cli {
namespace {

using Catch::Contains;

/// Answers with what it was given.
class Echo final : public Command {
  std::vector<std::filesystem::path> files_;
  std::optional<double> ground_;
  glm::dvec3 eye_{0};
  int threads_ = 0, way_ = 0;
  bool hungry_ = false;

  Usage usage() override {
    return {
        "echo",
        "Repeat",
        {arguments("FILE", "", files_), option("-g,--ground", "Y", "", ground_), option("--eye", "X,Y,Z", "", eye_),
         threads_option(threads_), choice<int>("--way", "", {"left", "right"}, way_), flag("--hungry", "", hungry_)},
        {{"a", "Repeats a."}}};
  }

  Result<Status> run(Console& console) override {
    if (hungry_) throw std::bad_alloc();
    console.answer(
        JsonObject().add("last", files_.back().string()).add("ground", ground_).add("eye", eye_).add("way", way_),
        "text\n");
    return Status::check_failed;
  }
};

test::Answer echo(std::vector<std::string> words, std::FILE* out = nullptr) {
  Commands commands;
  commands.push_back(std::make_unique<Echo>());
  return test::run_cli(std::move(words), commands, out);
}

}  // namespace

TEST_CASE("options are read as people type them, and JSON is valid whatever a name holds") {
  CHECK(
      echo({"echo", "a", "-g", "1", "--ground", "-2.5", "--eye=-1, +2,.5", "[b,c]", "--way", "RIGHT", "--json"}).out ==
      "{\"last\": \"[b,c]\", \"ground\": -2.5, \"eye\": [-1, 2, 0.5], \"way\": 1, \"ok\": false}\n");
  CHECK_THAT(echo({"--json", "echo", "--", "-\"\xff\n"}).out, Contains("\"-\\\"\xef\xbf\xbd\\n\", \"ground\": null"));
  CHECK(echo({"echo", "a"}).out == "text\n");
}

TEST_CASE("wrong usage is status 2, and says what to type") {
  using Words = std::vector<std::string>;
  const auto [words, said] = GENERATE(table<Words, std::string>({
      {Words{}, "Commands:"},
      {Words{"ehco"}, "did you mean \"echo\"?"},
      {Words{"echo"}, "FILE is missing"},
      {Words{"echo", "a", "--grund=1"}, "did you mean \"--ground\"?"},
      {Words{"echo", "a", "--ground"}, "--ground"},
      {Words{"echo", "a", "--ground", "--hungry"}, "--ground needs a value"},
      {Words{"echo", "a", "--ground", "nan"}, "--ground: expected a number"},
      {Words{"echo", "a", "--eye", "1,2"}, "three numbers"},
      {Words{"echo", "a", "--eye", "1,2,3,4"}, "three numbers"},
      {Words{"echo", "a", "--threads", "0"}, "limit"},
      {Words{"echo", "a", "--way", "lfet"}, "did you mean \"left\"?"},
  }));
  const test::Answer answer = echo(words);
  CHECK((answer.status == Status::bad_input && answer.out.empty()));
  CHECK_THAT(answer.messages, Contains(said));
}

TEST_CASE("every command's help has an example, however it is asked for") {
  for (const auto& command : all_commands()) {
    const std::string name(command->usage().name);
    const test::Answer answer = test::run_cli({name, "--help"});
    CHECK(answer.status == Status::done);
    CHECK_THAT(answer.out, Contains("Examples:\n  brickyard " + name));
    CHECK_THAT(test::run_cli({name, "--help", "--json"}).out, Catch::StartsWith(R"({"text": ")"));
    CHECK(test::run_cli({"help", name}).out == answer.out);
    CHECK_THAT(test::run_cli({"-h"}).out, Contains("\n  " + name));
  }
  CHECK_THAT(test::run_cli({"--version"}).out, Catch::Matches("brickyard \\d+\\.\\d+\\.\\d+\n"));
  CHECK_THAT(test::run_cli({"--version", "--json"}).out, Catch::Matches(R"(.*"tool_version": "\w{32}".*\n)"));
}

TEST_CASE("no memory and a full disk are status 3, and a closed pipe is no failure") {
  const test::Answer hungry = echo({"echo", "a", "--hungry", "--json"});
  CHECK(hungry.status == Status::machine_failed);
  CHECK_THAT(hungry.out, Catch::StartsWith(R"({"error": "a: out of memory)") && Contains(R"("ok": false})"));

  std::FILE* full = std::fopen("/dev/full", "w");
  const test::Answer unwritten = echo({"echo", "a"}, full);
  std::fclose(full);
  CHECK(unwritten.status == Status::machine_failed);
  CHECK_THAT(unwritten.messages, Contains("No space left"));

  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  close(ends[0]);
  std::signal(SIGPIPE, SIG_IGN);
  std::FILE* closed = fdopen(ends[1], "w");
  const test::Answer unheard = echo({"echo", "a"}, closed);
  std::fclose(closed);
  CHECK((unheard.status == Status::check_failed && unheard.messages.empty()));
}

TEST_CASE("figures are rounded into their units") {
  CHECK(format_count(1002003) == "1,002,003");
  CHECK(format_count(1, "voxel") + format_count(0, "voxel") == "1 voxel0 voxels");
  CHECK(format_bytes(999) == "999 B");
  CHECK(format_bytes(9996) == "10.0 kB");
  CHECK(format_bytes(999600) == "1.00 MB");
  CHECK(format_seconds(0.00042) == "0.42 ms");
  CHECK(format_seconds(0.9999) == "1.00 s");
  CHECK(format_seconds(119.7) == "2 min 0 s");
  CHECK(format_length(3 * 0.05) == "0.15");
}

TEST_CASE("a progress line fits its terminal") {
  CHECK(progress_line("Baking", 1, 2, 25) == "Baking [#####-----]  50%");
  for (int columns = 1; columns < 90; ++columns) CHECK(std::ssize(progress_line("Baking", 9, 2, columns)) < columns);
}

}  // namespace brickyard::cli
