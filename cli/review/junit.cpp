#include "cli/review/junit.hpp"

#include <fmt/format.h>

#include "cli/review/markup.hpp"

namespace brickyard::cli {
namespace {

struct CaseCounts {
  std::size_t tests = 0, failures = 0, errors = 0, skipped = 0;
  double seconds = 0;

  void add(const JUnitCase& test) {
    ++tests;
    seconds += test.seconds;
    if (!test.error.empty()) {
      ++errors;
    } else if (!test.failures.empty()) {
      ++failures;
    } else if (test.skipped) {
      ++skipped;
    }
  }
  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures, errors, seconds);
  }
};

/// Most servers show only one failure of a case, so that one holds them all.
std::string verdict_of(const JUnitCase& test) {
  const auto element = [](std::string_view tag, const std::string& message, const std::string& body) {
    return fmt::format(R"(<{0} message="{1}">{2}</{0}>)", tag, markup_text(message), markup_text(body));
  };
  if (!test.error.empty()) return element("error", test.error, test.error);
  if (test.failures.empty()) return test.skipped ? "<skipped/>" : "";
  const std::size_t more = test.failures.size() - 1;
  return element("failure", test.failures.front() + (more == 0 ? "" : fmt::format(" (and {} more)", more)),
                 fmt::format("{}", fmt::join(test.failures, "\n")));
}

}  // namespace

std::string junit_xml(std::span<const JUnitSuite> suites) {
  CaseCounts all;
  std::string body;
  for (const JUnitSuite& suite : suites) {
    CaseCounts own;
    std::string cases;
    for (const JUnitCase& test : suite.cases) {
      own.add(test);
      all.add(test);
      const std::string output = test.output.empty() ? "" : "<system-out>" + markup_text(test.output) + "</system-out>";
      cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}{}</testcase>\n",
                           markup_text(suite.name), markup_text(test.name), test.seconds, verdict_of(test), output);
    }
    body += fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n{}  </testsuite>\n", markup_text(suite.name),
                        own.attributes(), own.skipped, cases);
  }
  return fmt::format("{} name=\"brickyard\" {}>\n{}</testsuites>\n", junit_start, all.attributes(), body);
}

}  // namespace brickyard::cli
