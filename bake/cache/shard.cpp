#include "bake/cache/shard.hpp"

#include <fmt/format.h>

#include "bake/cache/keys.hpp"
#include "bake/codec/value_codec.hpp"
#include "bake/compose/loose.hpp"
#include "bake/generate/style/placed_style.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view tool_tag = "tool", contents_tag = "contents";

using RegionOutcomes = std::vector<std::pair<ChunkCoord, ChunkOutcome>>;

/// In about the time that one triangle takes.
std::uint64_t work_in(const Plan& plan, const Plan::Job& job) {
  constexpr std::uint64_t for_a_chunk = 100, for_a_placement = 20, for_a_model = 200, for_a_terrain = 1000;
  std::uint64_t work = for_a_chunk;
  for (const std::uint32_t step : plan.steps_of(job)) {
    if (!plan.meshes[step].held) {
      work += for_a_placement + plan.scene->placements[step].mesh->triangles.size() / 2;
      continue;
    }
    const PreparedMesh& mesh = *plan.meshes[step].held;
    const auto triangles_of = [&](const Body& body) { return body.bins.find(job.chunk).triangles.size(); };
    work += (mesh.cells.model ? for_a_model : for_a_placement) + triangles_of(mesh.sheets) + triangles_of(mesh.skin);
    if (mesh.terrain.field) work += for_a_terrain;
    for (const Body& body : mesh.solids) work += triangles_of(body);
  }
  return work;
}

/// From the heaviest on, each job goes to the shard that has the least so far. Regions differ in whom they serve first.
void deal(const Plan& plan, Jobs region, ShardPlace place, std::vector<Plan::Job>& own) {
  std::vector<std::pair<std::uint64_t, const Plan::Job*>> jobs;
  for (const Plan::Job& job : region) jobs.emplace_back(work_in(plan, job), &job);
  std::ranges::sort(jobs, std::greater());
  const RegionCoord at = region_of(region.front().chunk);
  const auto turn = static_cast<std::uint32_t>(at.x + 3 * at.y + 7 * at.z + coordinate_limit + place.number);
  std::vector<std::uint64_t> loads(place.count);
  for (const auto& [work, job] : jobs) {
    const auto least = std::ranges::min_element(loads);
    *least += work;
    if (least - loads.begin() == turn % place.count) own.push_back(*job);
  }
}

Result<std::vector<Blob>> append_scene(const Scene& scene, ContainerWriter& file) {
  ValueEncoder</*HasMaterialTable=*/true> encoder;
  encoder.write(scene);
  const Bytes bytes = encoder.take();
  std::vector<Blob> parts;
  for (ByteView rest = bytes; !rest.empty();) {
    const std::size_t size = std::min(rest.size(), section_bytes_limit / 4);
    BY_TRY(parts.emplace_back(), file.append_compressed(std::exchange(rest, rest.subspan(size)).first(size)));
  }
  return parts;
}

}  // namespace

std::vector<Plan::Job> jobs_of_shard(const Plan& plan, ShardPlace place) {
  std::vector<Plan::Job> own;
  for (Jobs rest = plan.jobs; !rest.empty();) {
    const Jobs region = first_region_of(rest);
    deal(plan, region, place, own);
    rest = rest.subspan(region.size());
  }
  std::ranges::sort(own, {}, &Plan::Job::first);
  return own;
}

Result<ShardReport> bake_shard(const Scene& scene, ShardPlace place, Sink& sink, const BakeProgress& progress,
                               const BakeStores& stores) {
  BY_TRY(const std::optional<Scene> fixed, set_loose_apart(scene));
  if (fixed) return bake_shard(*fixed, place, sink, progress, stores);
  BY_TRY(const Plan plan, make_plan(scene, stores.meshes));
  BY_TRY(ContainerWriter file, ContainerWriter::begin(sink, FileKind::shard));
  ShardSet::Contents contents{place, scene_digest(scene)};
  if (place.number == 1) {
    BY_TRY(contents.scene_parts, append_scene(scene, file));
  }

  const std::vector<Plan::Job> jobs = jobs_of_shard(plan, place);
  RegionOutcomes region;
  const auto take = [&](const Plan::Job& job, ChunkOutcome outcome) -> Result<> {
    region.emplace_back(job.chunk, std::move(outcome));
    if (first_region_of({&job, jobs.data() + jobs.size()}).size() > 1) return {};
    BY_TRY(contents.regions[region_of(job.chunk)], file.append_compressed(encode_values(std::exchange(region, {}))));
    return {};
  };
  ShardReport report;
  BY_TRY(report.chunks, bake_chunks(plan, jobs, take, progress, stores.chunks));
  BY_CHECK(file.add_section(std::string(tool_tag), encode_values(tool_version())));
  BY_CHECK(file.add_section(std::string(contents_tag), encode_values(contents)));
  BY_TRY(report.bytes, file.finish());
  return report;
}

Result<ShardSet::Shard> ShardSet::open_one(const fs::path& path) {
  BY_TRY(auto source, open_file(path));
  BY_TRY(Container file, Container::open(std::move(source), FileKind::shard, std::array{tool_tag, contents_tag}));
  BY_TRY(const Bytes tool, file.section(tool_tag));
  if (tool != encode_values(tool_version())) {
    return bad_input(path.string() + ": another version of Brickyard baked this shard; bake and merge with one");
  }
  BY_TRY(const Bytes bytes, file.section(contents_tag));
  Contents contents;
  if (!ValueDecoder(bytes).read_all(contents)) return file.damage("its contents are malformed");
  return Shard{std::move(file), std::move(contents)};
}

Result<ShardSet> ShardSet::open(std::span<const fs::path> paths) {
  ShardSet set;
  Contents first;
  for (const fs::path& path : paths) {
    BY_TRY(Shard shard, open_one(path));
    const ShardPlace place = shard.contents.place;
    if (set.shards_.empty()) first = shard.contents;
    if (shard.contents.scene != first.scene) {
      return bad_input(fmt::format("{}: this shard does not match {}: their levels, assets or options differ",
                                   path.string(), paths.front().string()));
    }
    if (place.count != first.place.count) {
      return bad_input(fmt::format("{}: this shard is one of {}, and {} is one of {}", path.string(), place.count,
                                   paths.front().string(), first.place.count));
    }
    if (const auto [other, is_new] = set.shards_.try_emplace(place.number, std::move(shard)); !is_new) {
      return bad_input(fmt::format("{}: shard {}/{} is given twice; the first is {}", path.string(), place.number,
                                   place.count, other->second.file.source().name()));
    }
  }
  std::vector<std::string> missing;
  for (int number = 1; number <= first.place.count; ++number) {
    if (!set.shards_.contains(number)) missing.push_back(fmt::format("{}/{}", number, first.place.count));
  }
  if (missing.empty()) return set;
  return bad_input(fmt::format("{}: of its bake, {} {} {} missing", paths.front().string(),
                               missing.size() == 1 ? "shard" : "shards", fmt::join(missing, ", "),
                               missing.size() == 1 ? "is" : "are"));
}

Result<Scene> ShardSet::read_scene() const {
  const Shard& first = shards_.begin()->second;
  ByteWriter bytes;
  for (const Blob& blob : first.contents.scene_parts) {
    BY_TRY(const Bytes part, first.file.read_compressed(blob, "its level"));
    bytes.raw(part);
  }
  Scene scene;
  if (!ValueDecoder(bytes.view()).read_all(scene)) return first.file.damage("its level is malformed");
  return scene;
}

Result<ChunkStore::Recalled> ShardSet::recall_chunks(const Plan& plan, Jobs jobs) {
  Recalled recalled{std::vector<std::optional<ChunkOutcome>>(jobs.size()), true};
  const RegionCoord region = region_of(jobs.front().chunk);
  const std::string what = "the part from " + describe(chunk_of(region));
  for (const auto& [number, shard] : shards_) {
    const auto blob = shard.contents.regions.find(region);
    if (blob == shard.contents.regions.end()) continue;
    BY_TRY(const Bytes bytes, shard.file.read_compressed(blob->second, what));
    RegionOutcomes held;
    if (!ValueDecoder(bytes).read_all(held)) return shard.file.damage(what + " is malformed");
    for (auto& [chunk, outcome] : held) {
      const auto job = std::ranges::lower_bound(jobs, chunk, {}, &Plan::Job::chunk);
      if (job == jobs.end() || job->chunk != chunk) return shard.file.damage(describe(chunk) + " is not its level's");
      recalled.outcomes[job - jobs.begin()] = std::move(outcome);
    }
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (!recalled.outcomes[i]) return damaged(plan.scene->file + ": no shard has " + describe(jobs[i].chunk));
  }
  return recalled;
}

}  // namespace brickyard
