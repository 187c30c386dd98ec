#include <cstdio>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "tests/bench/bench.hpp"

namespace brickyard::bench {
namespace {

void print_usage() {
  fmt::print(
      "Usage: ./dev bench [BENCHMARK...] [SCENE...] [FILE...]\n\n"
      "With no benchmark named, all run. A scene (tower, tilted or sphere) limits them to that one. A file is a mesh\n"
      "or a level to measure too; one named as a scene takes its place. The status is 1 if a target is missed.\n\n");
  for (const Benchmark& benchmark : all_benchmarks()) fmt::print("  {:<12}{}\n", benchmark.name, benchmark.summary);
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "An unknown processor";
}

int run(const std::vector<std::string>& words) {
  std::ranges::sort(all_benchmarks(), {}, &Benchmark::name);
  Scenes scenes;
  std::vector<Benchmark> chosen;
  for (const std::string& word : words) {
    if (const auto named = std::ranges::find(all_benchmarks(), word, &Benchmark::name);
        named != all_benchmarks().end()) {
      chosen.push_back(*named);
    } else if (!scenes.choose(word)) {
      const bool asked = word == "--help" || word == "-h";
      if (!asked) fmt::print(stderr, "\"{}\" is no benchmark, scene or file.\n\n", word);
      print_usage();
      return asked ? 0 : 2;
    }
  }

  fmt::print("{}, {} threads\n", processor_name(), std::thread::hardware_concurrency());
  Report report;
  for (const Benchmark& benchmark : chosen.empty() ? all_benchmarks() : chosen) {
    fmt::print("\n{}: {}\n", benchmark.name, benchmark.summary);
    if (const Result<> outcome = benchmark.run(scenes, report); !outcome) {
      fmt::print(stderr, "{}\n", outcome.error().message);
      return 2;
    }
  }
  fmt::print("\nTargets missed: {}\n", report.misses());
  return report.misses() == 0 ? 0 : 1;
}

}  // namespace

std::vector<Benchmark>& all_benchmarks() {
  static std::vector<Benchmark> benchmarks;
  return benchmarks;
}

void Report::figure(std::string_view scene, std::string_view what, double value, std::string_view unit,
                    std::optional<Target> target) {
  const int decimals = value >= 100 || value == std::floor(value) ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
  fmt::print("  {:<9} {:<52}{:>11.{}f} {:<8}", scene, what, value, decimals, unit);
  if (target) {
    const bool met = target->is_ceiling ? value <= target->value : value >= target->value;
    misses_ += met ? 0 : 1;
    fmt::print("{} ({} {:g})", met ? "ok" : "MISSED", target->is_ceiling ? "at most" : "at least", target->value);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace brickyard::bench

int main(int count, char** words) { return brickyard::bench::run({words + 1, words + count}); }
