#pragma once

#include "cli/review/report_page.hpp"
#include "cli/review/review_file.hpp"
#include "cli/review/sarif.hpp"

namespace brickyard::cli {

/// What `--strict`, `--junit`, `--sarif` and `--report` add to a command that finds faults in levels.
class BakeReview {
 public:
  /// Adds them to a command's own.
  [[nodiscard]] std::vector<Option> with_options(std::vector<Option> options);
  [[nodiscard]] bool is_wanted() const { return strict_ || junit_ || sarif_ || page_; }

  /// Before the first bake, with the other files that the command writes.
  [[nodiscard]] Result<> begin(std::vector<std::filesystem::path> outputs);
  /// Where a bake is to write, so that the report can show a package that is then refused. It lasts until `take`.
  [[nodiscard]] Sink& watch(Sink& file);
  /// With its findings raised, if it is strict.
  [[nodiscard]] Result<CheckedLevel> take(const Scene& scene, LinkReport report);
  /// In place of what was taken of that level, if anything was.
  void take_failure(const std::filesystem::path& input, const Error& error);
  /// Writes the reports, whatever became of the levels.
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
  ReviewFile junit_{".xml", junit_start}, sarif_{".sarif", sarif_start}, page_{".html", report_page_start};
  std::optional<Copier> copier_;
  std::vector<ReportedLevel> levels_;
};

}  // namespace brickyard::cli
