#include "tests/limits/capped_folder.hpp"

namespace brickyard::test {
namespace {

void append_numbered(std::string_view item, std::int64_t count, std::string& text) {
  for (std::int64_t i = 0; i < count; ++i) {
    for (const char letter : item) {
      if (letter == '#' || letter == '@') {
        text += std::to_string(letter == '#' ? i : i + 1);
      } else {
        text += letter;
      }
    }
  }
}

}  // namespace

std::string spelt_out(std::string_view pattern, std::int64_t count) {
  constexpr std::string_view opening = "«", closing = "»";
  std::string text;
  while (!pattern.empty()) {
    std::size_t taken = 1;
    if (pattern.starts_with(opening)) {
      taken = pattern.find(closing) + closing.size();
      append_numbered(pattern.substr(opening.size(), taken - opening.size() - closing.size()), count, text);
    } else {
      text += pattern.front() == '$' ? std::to_string(count) : std::string(1, pattern.front());
    }
    pattern.remove_prefix(taken);
  }
  return text;
}

std::string level_with(const std::string& objects, const std::string& keys) {
  return R"({"format": 1, "objects": [)" + objects + "], " + keys + '}';
}

void CappedFolder::bake_cube() const {
  write("cube.level.json", level_with(R"({"type": "box", "size": [1, 1, 1]})"));
  REQUIRE(run("bake cube.level.json -o cube.bricks").status == 0);
}

void CappedFolder::write_long(const std::string& name, std::string_view start, std::uint64_t bytes) const {
  std::filesystem::resize_file(write(name, start), bytes);
}

void CappedFolder::refuses(const std::string& words, const std::string& file, const std::string& limit,
                           int mebibytes) const {
  const ProgramRun ran = run(words, mebibytes);
  CAPTURE(words, ran.messages, ran.seconds);
  CHECK(ran.status == 2);
  CHECK_THAT(ran.messages, Catch::Contains(file) && Catch::Contains("limit") && Catch::Contains(limit));
}

void CappedFolder::refuses_to_bake(const std::string& file, const std::string& limit) const {
  refuses("bake -o out.bricks " + file, file, limit);
}

void CappedFolder::refuses_each(const std::string& command, const std::string& file,
                                const std::vector<Excess>& table) const {
  const std::string words = command + ' ' + file;
  for (const Excess& excess : table) {
    for (const std::int64_t count : excess.counts) {
      CAPTURE(excess.pattern, count);
      write(file, spelt_out(excess.pattern, count));
      refuses(words, file, excess.limit);
    }
  }
}

}  // namespace brickyard::test
