#pragma once

#include <cstdint>
#include <string>

#include "bake/import/isolation/channel.hpp"

// What runs in the processes of an IsolatedJob.

namespace brickyard {

/// It must send something.
using IsolatedWork = void (*)(const std::string& request, Channel& answer);

/// The exit status of a server, which outlasts no work that failed.
enum class WorkEnd : std::uint8_t { done = 0, crashed = 100, overtime, oversize, starved, killed };

/// For each byte on standard input, forks a worker, which echoes it, takes a request and answers.
[[noreturn]] void serve(IsolatedWork work);

/// While it exists, isolated work ends with an error if it takes more than this. Only processor time counts, so a busy
/// machine refuses nothing.
class Allowance {
 public:
  Allowance(double seconds, std::uint64_t bytes);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  /// Many times what a parser needs for a sound file of this size.
  [[nodiscard]] static Allowance for_file(std::uint64_t bytes);

 private:
  std::uint64_t outer_limit_ = 0;
};

}  // namespace brickyard
