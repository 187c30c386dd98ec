// Runs a target with no fuzzer: brickyard-fuzz --TARGET FILE...

#include "formats/io/source.hpp"
#include "tests/fuzz/targets.hpp"

int main(int count, char** words) {
  using namespace brickyard;
  fuzz::promise(count > 1 && std::string_view(words[1]).starts_with("--"), "--TARGET comes first");
  const fuzz::FuzzTarget& target = fuzz::target_named(words[1] + 2);
  for (const Bytes& seed : target.seeds()) fuzz::promise(target.run(seed), "the reader takes its seeds");
  int taken = 0;
  for (const char* file : std::span(words + 2, words + count)) {
    std::fprintf(stderr, "%s\n", file);
    taken += target.run(read_file(file).value()) ? 1 : 0;
  }
  fuzz::promise(count == 2 || taken > 0, "the corpus is of today's format");
  std::printf("%s took %d of %d inputs\n", words[1] + 2, taken, count - 2);
}
