#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <tl/expected.hpp>

namespace brickyard {

/// Whose fault a failure is, which decides the command line's exit status.
enum class Fault : std::uint8_t {
  input,    ///< The file or argument is unusable.
  damaged,  ///< A package or save is cut short or fails a checksum.
  machine,  ///< A read or write failed, or memory ran out.
};

struct Error {
  Fault fault = Fault::input;
  std::string message;  ///< Names the file, the place and the cause; no full stop.

  /// The same error, with the file or place that it happened in put in front.
  [[nodiscard]] Error in(std::string_view place) const { return {fault, std::string(place) + ": " + message}; }
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) { return tl::unexpected(std::move(error)); }
inline tl::unexpected<Error> fail(Fault fault, std::string message) { return fail({fault, std::move(message)}); }
inline tl::unexpected<Error> bad_input(std::string message) { return fail(Fault::input, std::move(message)); }
inline tl::unexpected<Error> damaged(std::string message) { return fail(Fault::damaged, std::move(message)); }

}  // namespace brickyard

/// Returns the error of a Result, if it holds one.
#define BY_CHECK(...)                                          \
  do {                                                         \
    if (auto by_outcome = (__VA_ARGS__); !by_outcome) {        \
      return ::brickyard::fail(std::move(by_outcome).error()); \
    }                                                          \
  } while (false)

/// `BY_TRY(auto value, call())` declares or assigns the value of a Result, or returns its error.
#define BY_TRY(target, ...) BY_TRY_WITH(BY_JOIN(by_result_, __LINE__), target, __VA_ARGS__)
#define BY_TRY_WITH(result, target, ...)                            \
  auto result = (__VA_ARGS__);                                      \
  if (!result) return ::brickyard::fail(std::move(result).error()); \
  target = *std::move(result)
#define BY_JOIN(a, b) BY_JOIN_EXPANDED(a, b)
#define BY_JOIN_EXPANDED(a, b) a##b
