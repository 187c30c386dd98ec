#include "bake/compose/chunk_stage.hpp"

#include <atomic>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "bake/compose/chunk_baker.hpp"

namespace brickyard {
namespace {

ChunkOutcome bake_one(ChunkBaker& baker, const Plan& plan, const Plan::Job& job) {
  BakedChunk baked = baker.bake(plan, job);
  ChunkOutcome outcome;
  const std::span<const std::uint32_t> steps = plan.steps_of(job);
  for (const std::uint32_t step : baked.effective_steps)
    outcome.effective_steps.push_back(
        static_cast<std::uint32_t>(std::ranges::lower_bound(steps, step) - steps.begin()));
  if (baked.chunk.empty()) return outcome;
  outcome.chunk = {job.chunk, pack_chunk(baked.chunk, plan.scene->catalog.materials), baked.chunk.totals(job.chunk),
                   std::move(baked.support)};
  return outcome;
}

/// A job on its way through the stage.
struct Ticket {
  const Plan::Job* job = nullptr;
  std::optional<ChunkOutcome> outcome;
  bool is_reused = false;
  Jobs region_to_keep;  ///< Empty if the store does not want it.
};

/// Starts the jobs in order, each with what the store has for it.
class TicketIssuer {
 public:
  TicketIssuer(const Plan& plan, Jobs jobs, ChunkStore* store) : plan_(plan), rest_(jobs), store_(store) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  Result<Ticket> next() {
    if (store_ && rest_.data() == region_.data() + region_.size()) {
      region_ = first_region_of(rest_);
      Result<ChunkStore::Recalled> recalled = store_->recall_chunks(plan_, region_);
      if (!recalled) {
        rest_ = {};
        return fail(recalled.error());
      }
      recalled_ = *std::move(recalled);
    }
    Ticket ticket{std::exchange(rest_, rest_.subspan(1)).data()};
    if (!store_) return ticket;
    ticket.outcome = std::move(recalled_.outcomes[ticket.job - region_.data()]);
    ticket.is_reused = ticket.outcome.has_value();
    if (!recalled_.are_kept) ticket.region_to_keep = region_;
    return ticket;
  }

 private:
  const Plan& plan_;
  Jobs rest_, region_ = rest_.first(0);
  ChunkStore* store_;
  ChunkStore::Recalled recalled_;
};

}  // namespace

Jobs first_region_of(Jobs jobs) {
  const auto is_in_it = [&](const Plan::Job& job) { return region_of(job.chunk) == region_of(jobs.front().chunk); };
  return {jobs.begin(), std::ranges::partition_point(jobs, is_in_it)};
}

Result<ChunkCounts> bake_chunks(const Plan& plan, Jobs jobs, const TakeOutcome& take, const BakeProgress& progress,
                                ChunkStore* store) {
  tbb::enumerable_thread_specific<std::unique_ptr<ChunkBaker>> bakers([] { return std::make_unique<ChunkBaker>(); });
  TicketIssuer issuer(plan, jobs, store);
  ChunkCounts counts;
  std::vector<ChunkOutcome> region;
  std::size_t done = 0;
  const auto finish = [&](Ticket& ticket) -> Result<> {
    if (ticket.outcome->chunk) ++(ticket.is_reused ? counts.reused : counts.baked);
    if (!ticket.region_to_keep.empty()) {
      region.push_back(*ticket.outcome);
      if (region.size() == ticket.region_to_keep.size())
        store->keep_chunks(plan, ticket.region_to_keep, std::exchange(region, {}));
    }
    BY_CHECK(take(*ticket.job, *std::move(ticket.outcome)));
    if (progress && !progress(++done, jobs.size())) return bad_input(plan.scene->file + ": the bake was cancelled");
    return {};
  };

  Result<> outcome;
  std::atomic<bool> stopped = false;
  const auto first = [&](tbb::flow_control& control) {
    if (!issuer.done() && !stopped) return issuer.next();
    control.stop();
    return Result<Ticket>();
  };
  const auto middle = [&](Result<Ticket> ticket) {
    if (ticket && !ticket->outcome && !stopped) ticket->outcome = bake_one(*bakers.local(), plan, *ticket->job);
    return ticket;
  };
  const auto last = [&](Result<Ticket> ticket) {
    if (!stopped) outcome = ticket.and_then(finish);
    stopped = !outcome;
  };
  tbb::parallel_pipeline(std::size_t{32} * tbb::this_task_arena::max_concurrency(),
                         tbb::make_filter<void, Result<Ticket>>(tbb::filter_mode::serial_in_order, first) &
                             tbb::make_filter<Result<Ticket>, Result<Ticket>>(tbb::filter_mode::parallel, middle) &
                             tbb::make_filter<Result<Ticket>, void>(tbb::filter_mode::serial_in_order, last));
  BY_CHECK(outcome);
  return counts;
}

}  // namespace brickyard
