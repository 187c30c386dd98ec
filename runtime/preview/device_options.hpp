#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace brickyard::preview {

struct DeviceOptions {
  /// Part of a device's name, in any letter case. If empty, the most capable device serves.
  std::string name;
  /// If set, the validation layers run, and each of their complaints comes here.
  std::function<void(std::string_view)> on_complaint;
};

}  // namespace brickyard::preview
