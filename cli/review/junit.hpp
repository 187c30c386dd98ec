#pragma once

#include <span>
#include <string>
#include <vector>

namespace brickyard::cli {

struct JUnitCase {
  std::string name;
  std::vector<std::string> failures;  ///< What is not as it must be.
  std::string error;                  ///< Why it could not run.
  std::string output;
  bool skipped = false;
  double seconds = 0;
};

struct JUnitSuite {
  std::string name;
  std::vector<JUnitCase> cases;
};

/// The XML from which build servers show tests.
[[nodiscard]] std::string junit_xml(std::span<const JUnitSuite> suites);

}  // namespace brickyard::cli
