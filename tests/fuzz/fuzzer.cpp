// libFuzzer's entry points: brickyard-fuzz --TARGET CORPUS [OPTION...], or a file in place of the folder.

#include "formats/io/sink.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const brickyard::fuzz::FuzzTarget* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  using namespace brickyard;
  fuzz::promise(*count > 2 && std::string_view((*words)[1]).starts_with("--"), "--TARGET and a corpus come first");
  chosen = &fuzz::target_named((*words)[1] + 2);
  const std::filesystem::path corpus = (*words)[2];
  if (!std::filesystem::is_directory(corpus)) return 0;
  for (int number = 0; const Bytes& seed : chosen->seeds())
    fuzz::promise(write_file(corpus / ("seed-" + std::to_string(++number)), seed).has_value(), "a seed is written");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({data, size});
  return 0;
}
