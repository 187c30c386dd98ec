#pragma once

#include <span>
#include <string>
#include <string_view>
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

inline constexpr std::string_view junit_start = R"(<?xml version="1.0" encoding="UTF-8"?>)"
                                                "\n<testsuites";

/// The XML from which build servers show tests.
[[nodiscard]] std::string junit_xml(std::span<const JUnitSuite> suites);

}  // namespace brickyard::cli
