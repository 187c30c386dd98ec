#include "runtime/c/boundary.hpp"

#include <array>
#include <new>

#include "runtime/replication/message.hpp"

namespace brickyard::c {
namespace {

#define BY_QUOTED(words) #words
#define BY_DOTTED(major, minor, patch) BY_QUOTED(major) "." BY_QUOTED(minor) "." BY_QUOTED(patch)
static_assert(std::string_view(BRICKYARD_VERSION) == BY_DOTTED(BY_VERSION_MAJOR, BY_VERSION_MINOR, BY_VERSION_PATCH),
              "brickyard.h must have the project's version");

// A plain array, so that noting an error cannot fail and a thread's end runs none of our code.
thread_local std::array<char, 1024> last_error{};

by_status note(by_status status, std::string_view call, std::string_view message) {
  std::size_t length = 0;
  for (const std::string_view part : {call, std::string_view(": "), message}) {
    std::size_t fits = std::min(part.size(), last_error.size() - 1 - length);
    while (fits > 0 && fits < part.size() && (part[fits] & 0xc0) == 0x80) --fits;  // Within a character.
    length += part.copy(last_error.data() + length, fits);
  }
  last_error[length] = '\0';
  return status;
}

}  // namespace

void refuse(by_status status, std::string_view message) { throw Refusal{status, std::string(message)}; }

void refuse_argument(const char* name, const char* complaint) {
  refuse(BY_BAD_INPUT, std::string("`") + name + "` " + complaint);
}

void check_size(std::uint32_t size, std::size_t known, const char* name) {
  if (size < known) refuse_argument(name, "has a `size` that is not its sizeof");
  if (size > known) refuse_argument(name, "has a `size` that is not its sizeof, or needs a later library");
}

by_status status_of(Fault fault, by_status of_input) {
  return fault == Fault::input ? of_input : fault == Fault::damaged ? BY_DAMAGED : BY_SYSTEM_ERROR;
}

by_status status_of_exception(const char* call) noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return note(refusal.status, call, refusal.message);
  } catch (const std::bad_alloc&) {
    return note(BY_SYSTEM_ERROR, call, "memory ran out");
  } catch (const std::exception& error) {
    return note(BY_SYSTEM_ERROR, call, error.what());
  } catch (...) {
    return note(BY_SYSTEM_ERROR, call, "a hook threw an exception");
  }
}

}  // namespace brickyard::c

const char* by_last_error() { return brickyard::c::last_error.data(); }
const char* by_version() { return BRICKYARD_VERSION; }
uint32_t by_rules_version() { return brickyard::rules_version; }
