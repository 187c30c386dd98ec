#include "formats/json/literals.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace brickyard {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double value) { return fmt::format("{}", value == 0 ? 0.0 : value); }

std::string quote_briefly(std::string_view text) {
  constexpr std::size_t longest = 200;
  return text.size() <= longest ? json_string(text) : json_string(text.substr(0, longest)) + "...";
}

}  // namespace brickyard
