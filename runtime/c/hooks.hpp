#pragma once

#include <filesystem>
#include <memory>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "runtime/c/boundary.hpp"
#include "runtime/world/tasks.hpp"

namespace brickyard::c {

[[nodiscard]] std::filesystem::path path_of(const char* utf8);
/// Null if it names nothing. `role` is what messages call bytes that have no name.
[[nodiscard]] std::shared_ptr<const Source> source_of(const by_source& source, const char* role);
/// Null if frames are to run the jobs. Once it is destroyed, none of its tasks runs any longer.
[[nodiscard]] std::unique_ptr<Tasks> tasks_of(const by_world_def& def);

class HookSink final : public Sink {
 public:
  HookSink(by_write_fn* hook, void* context) : hook_(&needed(hook, "write")), context_(context) {}

  Result<> write(ByteView bytes) override {
    if (hook_(context_, bytes.data(), bytes.size())) return {};
    return fail(Fault::machine, "the write hook failed");
  }

 private:
  by_write_fn* hook_;
  void* context_;
};

}  // namespace brickyard::c
