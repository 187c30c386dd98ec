#include "cli/review/report_page.hpp"

#include <map>

#include <fmt/format.h>

#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"
#include "cli/review/markup.hpp"

namespace brickyard {
/// Made by the build.
std::string_view report_file(std::string_view name);
}  // namespace brickyard

namespace brickyard::cli {
namespace {

constexpr std::size_t rows_per_rule = 100;

std::string verdict_of(const CheckedLevel& level) {
  const bool failed = !level.passes();
  const std::string_view tone = failed ? "error" : level.report.findings.empty() ? "ok" : "warning";
  return fmt::format(R"(<span class="verdict {}">{}</span>)", tone, failed ? "Failed" : "Passed");
}

std::string tally_of(const CheckedLevel& level) { return level.error ? "cannot be baked" : level.tally(); }

std::string gauge(double share, std::string_view tone) {
  return fmt::format(R"(<td class="gauge {}"><div><i style="width:{:.1f}%"></i></div></td>)", tone,
                     100 * std::min(share, 1.0));
}

std::string table(std::string_view title, const std::string& rows) {
  return fmt::format("<section><h3>{}</h3><table>\n{}</table></section>\n", title, rows);
}

/// The part of the page that is one level's.
class LevelArticle {
 public:
  LevelArticle(const ReportedLevel& level, std::size_t number)
      : level_(level), checked_(level.checked), findings_(checked_.report.findings), number_(number) {}

  [[nodiscard]] std::string html() const {
    const std::string body = checked_.error ? "<section>" + markup_text(checked_.error->message) + "</section>"
                                            : totals() + pictures() + findings() + R"(<div class="columns">)" +
                                                  budgets() + sections() + "</div>";
    return fmt::format("<article id=\"level-{}\"><header><h2>{}</h2>{}<span>{}</span></header>\n{}</article>\n",
                       number_, markup_text(checked_.file), verdict_of(checked_), tally_of(checked_), body);
  }

 private:
  [[nodiscard]] std::string metres(glm::ivec3 voxels, std::string_view between) const {
    const auto length = [&](int axis) { return format_length(voxels[axis] * checked_.voxel_size); };
    return fmt::format("{1}{0}{2}{0}{3} m", between, length(0), length(1), length(2));
  }

  [[nodiscard]] std::string totals() const {
    const Totals& totals = checked_.report.package.info.totals;
    const auto tile = [](std::string_view name, const std::string& value) {
      return value.empty() ? "" : fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
    };
    return "<dl>" + tile("Size", metres(totals.bounds.size(), " × ")) +
           tile("Voxels of " + format_length(checked_.voxel_size * 100) + " cm", format_count(totals.voxels)) +
           tile("Chunks", format_count(totals.chunks)) + tile("Package", format_bytes(checked_.report.package.bytes)) +
           tile("Floating", checked_.floating_outcome()) + "</dl>\n";
  }

  [[nodiscard]] std::string figure(const Snapshot& snapshot) const {
    std::string pins;
    for (auto pin = snapshot.pins.rbegin(); pin != snapshot.pins.rend(); ++pin) {
      const Finding& finding = findings_[pin->finding];
      pins +=
          fmt::format(R"(<a class="pin {}" style="left:{:.1f}%;top:{:.1f}%" href="#finding-{}-{}" title="{}">{}</a>)",
                      name_of(finding.severity), 100 * pin->place.x, 100 * pin->place.y, number_, pin->finding + 1,
                      markup_text(finding.message), pin->finding + 1);
    }
    return fmt::format("<figure><img alt=\"{}\" src=\"data:image/jpeg;base64,{}\">{}</figure>\n",
                       snapshot.close_up_of ? "A finding, with all above it cut away" : "The whole level",
                       base64(snapshot.jpeg), pins);
  }

  [[nodiscard]] std::string pictures() const {
    if (!level_.snapshots)
      return "<p class=\"faint\">No pictures: " + markup_text(level_.snapshots.error().message) + "</p>\n";
    std::string wide, close;
    for (const Snapshot& snapshot : *level_.snapshots) (snapshot.close_up_of ? close : wide) += figure(snapshot);
    return R"(<div class="columns">)" + wide + "</div>" +
           (close.empty() ? "" : R"(<div class="close-ups">)" + close + "</div>");
  }

  [[nodiscard]] std::string finding_row(std::size_t index) const {
    const Finding& finding = findings_[index];
    std::vector<std::string> where;
    if (!finding.object.empty()) where.push_back(markup_text(finding.object));
    if (finding.place.line != 0) where.push_back(fmt::format("line {}", finding.place.line));
    if (finding.at) where.push_back(metres(finding.at->vec(), ", "));
    return fmt::format(
        "<tr id=\"finding-{0}-{1}\" class=\"{2}\"><td class=\"tight\"><span class=\"pin\">{1}</span></td>"
        "<td class=\"tight\"><code "
        "class=\"rule\">{3}</code><small>{2}</small></td><td>{4}<small>{5}</small></td></tr>\n",
        number_, index + 1, name_of(finding.severity), markup_text(finding.rule), markup_text(finding.message),
        fmt::join(where, " · "));
  }

  [[nodiscard]] std::string findings() const {
    std::string rows;
    std::map<std::string_view, std::size_t> counts;
    for (std::size_t i = 0; i < findings_.size(); ++i) {
      if (++counts[findings_[i].rule] <= rows_per_rule) rows += finding_row(i);
    }
    for (const auto& [rule, count] : counts) {
      if (count <= rows_per_rule) continue;
      rows += fmt::format(
          "<tr><td colspan=\"3\" class=\"faint\">And {} more of <code>{}</code>; --json lists them all.</td></tr>\n",
          format_count(count - rows_per_rule), markup_text(rule));
    }
    return rows.empty() ? "" : table("Findings", rows);
  }

  [[nodiscard]] std::string budgets() const {
    const std::map<std::string_view, std::string> titles = {
        {"package_bytes", "Package"},
        {"voxels", "Voxels"},
        {"resident_bytes", "Memory within " + format_length(level_.view_distance) + " m"},
        {"chunk_quads", "Quads of a chunk"}};
    std::string rows;
    for (const Cost& cost : checked_.report.costs) {
      const double share =
          static_cast<double>(cost.spent) / std::max(static_cast<double>(cost.budget.value_or(0)), 1.0);
      rows += fmt::format(
          "<tr><td class=\"tight\">{}<small><code>{}</code></small></td>{}<td class=\"tight "
          "figure\">{}<small>{}</small></td></tr>\n",
          titles.at(cost.key), cost.key, cost.budget ? gauge(share, cost.over() ? "error" : "ok") : "<td></td>",
          format_cost(cost, cost.spent),
          cost.budget ? fmt::format("{:.0f}% of {}", 100 * share, format_cost(cost, *cost.budget)) : "no budget");
    }
    return table("Budgets", rows);
  }

  /// The smallest are summed.
  [[nodiscard]] std::string sections() const {
    constexpr std::size_t listed = 5;
    std::uint64_t rest = checked_.report.package.bytes;
    const auto row = [&, all = static_cast<double>(rest)](std::string_view name, std::uint64_t bytes) {
      return fmt::format("<tr><td class=\"tight\">{}</td>{}<td class=\"tight figure\">{}</td></tr>\n",
                         markup_text(name), gauge(static_cast<double>(bytes) / all, ""), format_bytes(bytes));
    };
    std::string rows;
    for (const SectionSize& section : std::span(level_.sections).first(listed)) {
      rows += row(section.name, section.bytes);
      rest -= section.bytes;
    }
    return table("Package by section", rows + row("others", rest));
  }

  const ReportedLevel& level_;
  const CheckedLevel& checked_;
  std::span<const Finding> findings_;
  std::size_t number_;
};

}  // namespace

std::string report_page(std::span<const ReportedLevel> levels) {
  std::string contents, articles;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const CheckedLevel& level = levels[i].checked;
    contents += fmt::format(
        "<tr><td class=\"tight\">{}</td><td><a href=\"#level-{}\">{}</a></td><td class=\"tight\">{}</td></tr>\n",
        verdict_of(level), i + 1, markup_text(level.file), tally_of(level));
    articles += LevelArticle(levels[i], i + 1).html();
  }
  const bool is_one = levels.size() == 1;
  const std::string title = is_one ? markup_text(levels.front().checked.file) : format_count(levels.size(), "level");
  return fmt::format(R"({}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Bake report: {}</title>
<style>
{}</style>
</head>
<body>
<h1>Brickyard bake report</h1>
{}{}</body>
</html>
)",
                     report_page_start, title, report_file("report.css"),
                     is_one ? "" : "<nav>" + table(title, contents) + "</nav>\n", articles);
}

}  // namespace brickyard::cli
