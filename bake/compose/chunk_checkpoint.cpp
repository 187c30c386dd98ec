#include "bake/compose/chunk_baker.hpp"

namespace brickyard {

BakedChunk ChunkBaker::bake_again(const Plan& plan, const Plan::Job& job, Checkpoint& checkpoint,
                                  std::uint64_t settled) {
  const std::span<const std::uint32_t> steps = plan.steps_of(job);
  const auto serial_of = [&](std::uint32_t step) { return plan.serials[step]; };
  std::vector<std::uint64_t>& applied = checkpoint.serials_;
  if (!std::ranges::equal(applied, steps.first(std::min(applied.size(), steps.size())), {}, {}, serial_of))
    applied.clear();
  if (applied.empty()) {
    begin();
  } else {
    chunk_ = checkpoint.chunk_;
    solid_ = checkpoint.solid_;
    soft_ = checkpoint.soft_;
    effects_ = checkpoint.effects_;
    veneers_ = checkpoint.veneers_;
    for (PendingVeneer& veneer : veneers_) veneer.step = steps[veneer.step];
  }

  const std::size_t resumed = applied.size();
  while (applied.size() < steps.size() && serial_of(steps[applied.size()]) <= settled) {
    apply(plan, steps[applied.size()], job.chunk);
    applied.push_back(serial_of(steps[applied.size()]));
  }
  if (applied.size() > resumed) {
    checkpoint.chunk_ = chunk_;
    checkpoint.solid_ = solid_;
    checkpoint.soft_ = soft_;
    checkpoint.effects_ = effects_;
    checkpoint.veneers_ = veneers_;
    for (PendingVeneer& veneer : checkpoint.veneers_)
      veneer.step = static_cast<std::uint32_t>(std::ranges::lower_bound(steps, veneer.step) - steps.begin());
  }
  for (const std::uint32_t step : steps.subspan(applied.size())) apply(plan, step, job.chunk);
  return finish(plan, job);
}

}  // namespace brickyard
