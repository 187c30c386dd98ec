#include "runtime/c/boundary.hpp"

#include <array>
#include <new>

#include "runtime/replication/message.hpp"

namespace brickyard::c {
namespace {

// A plain array, so that noting an error cannot fail and a thread's end runs none of our code.
thread_local std::array<char, 1024> last_error{};

by_status note(by_status status, std::string_view message) {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

}  // namespace

void refuse(by_status status, std::string_view message) { throw Refusal{status, std::string(message)}; }

by_status status_of(Fault fault) {
  return fault == Fault::input ? BY_BAD_INPUT : fault == Fault::damaged ? BY_DAMAGED : BY_MACHINE;
}

by_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return note(refusal.status, refusal.message);
  } catch (const std::bad_alloc&) {
    return note(BY_MACHINE, "memory ran out");
  } catch (const std::exception& error) {
    return note(BY_MACHINE, error.what());
  } catch (...) {
    return note(BY_MACHINE, "a hook threw an exception");
  }
}

}  // namespace brickyard::c

const char* by_last_error() { return brickyard::c::last_error.data(); }
const char* by_version() { return BRICKYARD_VERSION; }
uint32_t by_rules_version() { return brickyard::rules_version; }
