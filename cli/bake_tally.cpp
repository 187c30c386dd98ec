#include "cli/bake_tally.hpp"

#include <fmt/format.h>

#include "cli/frame/figures.hpp"
#include "cli/frame/program.hpp"

namespace brickyard::cli {

void BakeTally::add(const std::filesystem::path& input, const std::filesystem::path& output,
                    Result<BakeAnswer> answer) {
  if (!answer) {
    console_.tell("error: " + answer.error().message);
    answer = BakeAnswer{
        status_of(answer.error()),
        JsonObject().add("file", input.string()).add("output", output.string()).add("error", answer.error().message)};
  }
  const bool is_written = answer->status == Status::done;
  levels_.push_back(answer->json.add("status", static_cast<int>(answer->status)).add("ok", is_written));
  chunks_ = {chunks_.baked + answer->chunks.baked, chunks_.reused + answer->chunks.reused};
  worst_ = std::max(worst_, answer->status);
  if (is_written) {
    bytes_ += answer->bytes;
  } else {
    failed_.push_back(input.string());
  }
  if (console_.wants_json()) return;
  console_.print(is_written ? fmt::format("ok      {}: {}, chunks {}\n", output.string(), format_bytes(answer->bytes),
                                          format_chunks(answer->chunks))
                            : fmt::format("FAILED  {}\n", input.string()));
}

Status BakeTally::finish() {
  const std::size_t written = levels_.size() - failed_.size();
  const double seconds = watch_.lap();
  JsonObject json;
  json.add("written", written).add("failed", failed_.size()).add("bytes", bytes_);
  json.add("chunks_baked", chunks_.baked).add("chunks_reused", chunks_.reused);
  json.add("seconds", JsonObject().add("total", seconds));
  std::string text =
      fmt::format("{} of {} written in {}: {}, chunks {}\n", written, format_count(levels_.size(), "level"),
                  format_seconds(seconds), format_bytes(bytes_), format_chunks(chunks_));
  if (!failed_.empty()) text += fmt::format("Failed: {}\n", fmt::join(failed_, ", "));
  console_.answer(json.add("levels", levels_), text);
  return worst_;
}

}  // namespace brickyard::cli
