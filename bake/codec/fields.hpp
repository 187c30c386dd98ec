#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

// The fields of a struct, found by the compiler. Keys and cache entries are made from these, so a field that is added
// to a struct is in them from that moment, or does not compile.

namespace brickyard {
namespace field_counting {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool takes(std::index_sequence<Index...> /*fields*/) {
  return requires { T{(void(Index), AnyField{})...}; };
}

template <class T, std::size_t Most = 20>
constexpr std::size_t count() {
  if constexpr (Most == 0 || takes<T>(std::make_index_sequence<Most>())) {
    return Most;
  } else {
    return count<T, Most - 1>();
  }
}

}  // namespace field_counting

template <class T>
inline constexpr std::size_t field_count = field_counting::count<std::remove_const_t<T>>();

/// A tuple of references to them. A class with private fields gives that from a static function `fields`.
template <class T>
auto fields_of(T& record) {
#define BY_FIELDS(count, ...)                   \
  else if constexpr (field_count<T> == count) { \
    auto& [__VA_ARGS__] = record;               \
    return std::tie(__VA_ARGS__);               \
  }
  // clang-format off
  if constexpr (requires { T::fields(record); }) { return T::fields(record); }
  BY_FIELDS(1, a)
  BY_FIELDS(2, a, b)
  BY_FIELDS(3, a, b, c)
  BY_FIELDS(4, a, b, c, d)
  BY_FIELDS(5, a, b, c, d, e)
  BY_FIELDS(6, a, b, c, d, e, f)
  BY_FIELDS(7, a, b, c, d, e, f, g)
  BY_FIELDS(8, a, b, c, d, e, f, g, h)
  BY_FIELDS(9, a, b, c, d, e, f, g, h, i)
  BY_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  BY_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  BY_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  BY_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  BY_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  BY_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  BY_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  BY_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  BY_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  BY_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  BY_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  // clang-format on
#undef BY_FIELDS
}

/// Visits each field but those that are named.
template <class T, class Visit>
void for_each_field(T& record, Visit&& visit, const auto&... except) {
  const auto offer = [&](auto& field) {
    if (((static_cast<const void*>(&field) != &except) && ...)) visit(field);
  };
  std::apply([&](auto&... fields) { (offer(fields), ...); }, fields_of(record));
}

}  // namespace brickyard
