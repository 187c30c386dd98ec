#pragma once

#include <charconv>
#include <map>
#include <optional>
#include <string>

#include "formats/io/bytes.hpp"

// What a .vox file's chunks are made of.

namespace brickyard {

using VoxDictionary = std::map<std::string, std::string, std::less<>>;

inline VoxDictionary get_dictionary(ByteReader& in) {
  const auto text = [&] { return std::string(text_of(in.raw(in.get<std::uint32_t>()))); };
  VoxDictionary entries;
  for (auto left = in.get<std::uint32_t>(); left > 0 && in.ok(); --left) {
    std::string key = text();
    entries[std::move(key)] = text();
  }
  return entries;
}

inline void put_dictionary(ByteWriter& out, const VoxDictionary& entries) {
  out.put(static_cast<std::uint32_t>(entries.size()));
  for (const auto& [key, value] : entries) {
    for (const std::string* text : {&key, &value}) {
      out.put(static_cast<std::uint32_t>(text->size()));
      out.raw(bytes_of(*text));
    }
  }
}

/// Empty if there is none.
inline std::string_view entry_of(const VoxDictionary& entries, std::string_view key) {
  const auto entry = entries.find(key);
  return entry == entries.end() ? std::string_view() : entry->second;
}

/// Takes a number, and any spaces before it, from the front of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

template <class Number>
std::optional<Number> number_at(const VoxDictionary& entries, std::string_view key) {
  std::string_view text = entry_of(entries, key);
  return take_number<Number>(text);
}

}  // namespace brickyard
