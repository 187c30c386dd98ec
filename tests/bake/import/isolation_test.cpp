#include <csignal>
#include <future>

#include <catch2/catch.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "bake/import/isolation/isolated_job.hpp"

namespace brickyard::test {
namespace {

/// Does as the request says, or else sends it back.
void obey(const std::string& request, Channel& answer) {
  if (const rlimit cap{32 << 20, 32 << 20}; request == "grow under a cap") setrlimit(RLIMIT_DATA, &cap);
  const Allowance allowance(request == "spin" ? 0.05 : 60, 64 << 20);
  std::string text = request == "server" ? std::to_string(getppid()) : request;
  for (volatile bool spins = request == "spin"; spins;) continue;
  if (request.starts_with("grow")) text.resize(std::size_t{1} << 30);
  if (request == "abort") std::abort();
  if (request == "kill") std::raise(SIGKILL);
  answer.carry(text);
}

IsolatedJob obedient_job("brickyard: obey", obey);

Result<std::string> ask(const std::string& request) {
  std::string answer;
  BY_CHECK(obedient_job.run(request, [&](Channel& channel) { channel.carry(answer); }));
  return answer;
}

TEST_CASE("isolated work that fails gives an error, and the next is done") {
  const auto [request, fault, cause] = GENERATE(table<std::string, Fault, std::string>({
      {"abort", Fault::input, "crashed"},
      {"spin", Fault::input, "limit of time"},
#ifndef __SANITIZE_ADDRESS__  // Its allocator ends the process in its own way.
      {"grow", Fault::input, "limit of memory"},
      {"grow under a cap", Fault::machine, "not enough memory"},
#endif
      {"kill", Fault::machine, "stopped from outside"},
  }));
  const Result<std::string> failed = ask(request);
  REQUIRE_FALSE(failed);
  CHECK(failed.error().fault == fault);
  CHECK_THAT(failed.error().message, Catch::Contains(cause));
  CHECK(ask("next").value() == "next");
}

TEST_CASE("a server is kept, and replaced if it has gone") {
  const std::string server = ask("server").value();
  CHECK(ask("server").value() == server);
  REQUIRE(std::stoi(server) != getpid());
  kill(std::stoi(server), SIGKILL);
  CHECK(ask("server").value() != server);
}

TEST_CASE("threads get their own answers, of any size") {
  const auto text_for = [](std::size_t index) {
    return std::string(std::size_t{3} << 4 * index, char('a' + index)) + '.';
  };
  std::vector<std::future<Result<std::string>>> answers(6);
  for (std::size_t at = 0; at < answers.size(); ++at) answers[at] = std::async(std::launch::async, ask, text_for(at));
  for (std::size_t at = 0; at < answers.size(); ++at) CHECK((answers[at].get().value() == text_for(at)));
}

}  // namespace
}  // namespace brickyard::test
