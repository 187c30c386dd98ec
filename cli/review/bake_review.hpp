#pragma once

#include "cli/review/report_page.hpp"
#include "cli/review/review_file.hpp"

namespace brickyard::cli {

/// What `--strict` and `--report` add to a command that writes packages.
class BakeReview {
 public:
  [[nodiscard]] Option strict_option();
  [[nodiscard]] Option report_option();
  [[nodiscard]] bool is_wanted() const { return strict_ || page_; }

  /// Before the first bake, with the other files that the command writes.
  [[nodiscard]] Result<> begin(const std::vector<std::filesystem::path>& outputs) { return page_.open(outputs); }
  /// Where a bake is to write, so that the report can show a package that is then refused. It lasts until `take`.
  [[nodiscard]] Sink& watch(Sink& file);
  /// Raises the findings if it is strict, and notes the level for the report.
  [[nodiscard]] Result<> take(const Scene& scene, LinkReport& report);
  void take_failure(const std::filesystem::path& input, const Error& error);
  /// Writes the report, whatever became of the levels.
  [[nodiscard]] Result<> finish();

 private:
  class Copier final : public Sink {
   public:
    explicit Copier(Sink& file) : file_(file) {}
    Result<> write(ByteView bytes) override {
      return copy_.write(bytes).and_then([&] { return file_.write(bytes); });
    }
    [[nodiscard]] Bytes take() { return copy_.take(); }

   private:
    Sink& file_;
    MemorySink copy_;
  };

  bool strict_ = false;
  ReviewFile page_{".html"};
  std::optional<Copier> copier_;
  std::vector<ReportedLevel> levels_;
};

}  // namespace brickyard::cli
