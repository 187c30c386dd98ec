#include "runtime/save/save.hpp"

#include <algorithm>

namespace brickyard {
namespace {

constexpr std::string_view package_tag = "package", world_tag = "world", chunks_tag = "chunks", debris_tag = "debris",
                           ancestors_tag = "ancestors", motions_tag = "motions", mounts_tag = "mounts";
constexpr int has_base = 1, has_voxels = 2, is_grounded = 4;

Result<> write_section(ContainerWriter& file, std::string_view tag, const ByteWriter& content) {
  return file.add_section(std::string(tag), content.view());
}

ByteWriter package_section(const Package& package) {
  const std::string path = package.name();
  ByteWriter out;
  out.put(package.info().identity);
  out.text(path.substr(path.find_last_of("/\\") + 1));
  return out;
}

ByteWriter world_section(const WorldState& state) {
  ByteWriter out;
  for (const std::uint64_t number : {state.commands, state.debris_made, state.ledger.voxels()}) out.varint(number);
  write_coord(out, state.ledger.bounds().min);
  write_coord(out, state.ledger.bounds().max);
  return out;
}

/// Appends the changed chunks to the file, and gives the section that lists them.
Result<ByteWriter> write_chunks(ContainerWriter& file, const Ledger& ledger) {
  std::vector<const ChunkChange*> changes;
  for (const RegionCoord region : ledger.regions()) {
    for (const ChunkChange& change : ledger.changes(region)) {
      if (change.base || change.voxels) changes.push_back(&change);
    }
  }
  ByteWriter out;
  out.varint(changes.size());
  for (const ChunkChange* change : changes) {
    write_coord(out, change->at);
    out.varint((change->base ? has_base : 0) | (change->voxels ? has_voxels : 0) |
               (change->grounded ? is_grounded : 0));
    if (change->base) out.put(*change->base);
    if (!change->voxels) continue;
    BY_TRY(const PackedChunk packed, change->voxels->packed());
    BY_TRY(const Blob blob, file.append(packed.frame));
    blob.write(out);
    out.put(packed.content);
  }
  return out;
}

ByteWriter debris_section(const WorldState& state) {
  ByteWriter out;
  out.varint(state.debris.size());
  for (const auto& debris : state.debris) {
    const Grid grid = debris->grid();
    const std::vector<ChunkCoord> chunks = grid.resident();
    out.varint(static_cast<std::uint64_t>(debris->id));
    out.varint(chunks.size());
    for (const ChunkCoord at : chunks) {
      write_coord(out, at);
      out.text(text_of(encode_chunk(*grid.find(at).chunk, state.ledger.package().catalog().materials)));
    }
  }
  return out;
}

bool is_splinter(const std::shared_ptr<const Debris>& piece) { return !piece->ancestors.empty(); }

ByteWriter ancestors_section(const WorldState& state) {
  ByteWriter out;
  for (const auto& debris : state.debris) {
    out.varint(debris->ancestors.size());
    for (const DebrisId ancestor : debris->ancestors) out.varint(static_cast<std::uint64_t>(ancestor));
  }
  return out;
}

/// Visits the numbers of a motion in their order in the file.
template <class SomeMotion, class Visit>
void for_each_number(SomeMotion& motion, Visit&& visit) {
  auto& [axes, position] = motion.pose;
  for (auto* vector : {&axes[0], &axes[1], &axes[2], &position, &motion.velocity, &motion.spin}) {
    for (int axis = 0; axis < 3; ++axis) visit((*vector)[axis]);
  }
}

ByteWriter motions_section(const WorldState& state) {
  ByteWriter out;
  out.varint(state.motions.size());
  for (const auto& [id, motion] : state.motions) {
    out.varint(static_cast<std::uint64_t>(id));
    for_each_number(motion, [&](double number) { out.put(number); });
    out.varint(static_cast<std::uint64_t>(motion.rest));
  }
  return out;
}

/// Fills a state from the sections of one save.
class SaveReader {
 public:
  SaveReader(const Container& file, WorldState& state) : file_(file), state_(state) {}

  Result<> read() {
    BY_CHECK(section(package_tag, &SaveReader::check_package));
    BY_CHECK(section(chunks_tag, &SaveReader::read_chunks));
    BY_CHECK(section(world_tag, &SaveReader::read_world));
    BY_CHECK(section(debris_tag, &SaveReader::read_debris));
    if (file_.has_section(ancestors_tag)) BY_CHECK(section(ancestors_tag, &SaveReader::read_ancestors));
    if (file_.has_section(motions_tag)) BY_CHECK(section(motions_tag, &SaveReader::read_motions));
    if (file_.has_section(mounts_tag)) BY_CHECK(section(mounts_tag, &SaveReader::read_lights));
    return file_.verify(std::move(blobs_));
  }

 private:
  Result<> section(std::string_view tag, Result<> (SaveReader::*parse)(ByteReader&)) {
    BY_TRY(const Bytes content, file_.section(tag));
    ByteReader in(content);
    BY_CHECK((this->*parse)(in));
    if (!in.finished()) return file_.damage("its section \"" + std::string(tag) + "\" is malformed");
    return {};
  }

  Result<> check_package(ByteReader& in) {
    const Package& package = state_.ledger.package();
    const auto identity = in.get<Hash>();
    const std::string name = in.text();
    if (!in.ok() || identity == package.info().identity) return {};
    return bad_input(file_.source().name() + ": this save is of another package: of " + name + " with identity " +
                     hash_text(identity) + ", while " + package.name() + " has " + hash_text(package.info().identity));
  }

  Result<> read_chunks(ByteReader& in) {
    for (std::size_t left = in.count(13); left > 0 && in.ok(); --left) {
      ChunkChange change{.at = read_coord<6>(in), .rewritten = true};
      in.require(changes_.empty() || stored_before(changes_.back().at, change.at));
      const auto flags = in.below<int>(8);
      change.grounded = (flags & is_grounded) != 0;
      if ((flags & has_base) != 0) change.base = in.get<Hash>();
      if ((flags & has_voxels) != 0) {
        BY_TRY(Bytes frame, file_.read(blobs_.emplace_back(Blob::read(in)), describe(change.at)));
        change.voxels = state_.ledger.pager()->keep(PackedChunk{std::move(frame), in.get<Hash>()});
      }
      changes_.push_back(std::move(change));
    }
    return {};
  }

  /// A save holds no support graph, so the part of each changed chunk and of its neighbours is to be found again.
  void outdate_neighbours() {
    std::vector<ChunkCoord> neighbours;
    for (const ChunkChange& change : changes_) {
      for (const Face face : all_faces) {
        const ChunkCoord at = change.at + normal_of(face);
        if (!state_.ledger.package().find_region(region_of(at))) continue;
        if (!std::ranges::binary_search(changes_, at, stored_before, &ChunkChange::at)) neighbours.push_back(at);
      }
    }
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
    for (const ChunkCoord at : neighbours) changes_.push_back({at});
  }

  Result<> read_world(ByteReader& in) {
    state_.commands = in.varint();
    state_.debris_made = in.varint();
    const std::uint64_t voxels = in.varint();
    const VoxelBox bounds{read_coord<0>(in), read_coord<0>(in, coordinate_limit)};
    outdate_neighbours();
    state_.ledger.write(std::move(changes_), voxels, bounds);
    return {};
  }

  Result<> read_debris(ByteReader& in) {
    const Catalog& catalog = state_.ledger.package().catalog();
    state_.debris.clear();
    state_.motions.clear();
    state_.mounts.clear();
    for (std::size_t left = in.count(2); left > 0 && in.ok(); --left) {
      const auto id = in.below<DebrisId>(state_.debris_made);
      in.require(state_.debris.empty() || state_.debris.back()->id < id);
      Grid grid;
      for (std::size_t chunks = in.count(13); chunks > 0; --chunks) {
        const ChunkCoord at = read_coord<6>(in);
        Result<Chunk> chunk = decode_chunk(in.raw(in.count()), catalog.materials);
        if (!in.require(chunk.has_value())) return {};
        grid.put(at, *std::move(chunk));
      }
      state_.debris.push_back(make_debris(id, grid, catalog));
      in.require(state_.debris.back()->voxels > 0);
    }
    return {};
  }

  Result<> read_ancestors(ByteReader& in) {
    for (auto& debris : state_.debris) {
      std::vector<DebrisId> ancestors(in.count());
      for (DebrisId& ancestor : ancestors) ancestor = in.below<DebrisId>(static_cast<std::uint64_t>(debris->id));
      in.require(std::ranges::adjacent_find(ancestors, std::greater_equal()) == ancestors.end());
      if (ancestors.empty()) continue;
      auto splinter = std::make_shared<Debris>(*debris);
      splinter->ancestors = std::move(ancestors);
      debris = std::move(splinter);
    }
    return {};
  }

  Result<> read_motions(ByteReader& in) {
    for (std::size_t left = in.count(146); left > 0 && in.ok(); --left) {
      Motion& motion = state_.motions[in.below<DebrisId>(state_.debris_made)];
      for_each_number(motion, [&](double& number) { in.require(std::abs(number = in.get<double>()) < 1e15); });
      motion.rest = in.below<Rest>(static_cast<int>(Rest::undisturbed) + 1);
      in.require(is_rotation(motion.pose.axes));
    }
    return {};
  }

  Result<> read_lights(ByteReader& in) {
    state_.mounts = read_mounts(in, state_.ledger.package().catalog());
    for (const auto& [fitting, mount] : state_.mounts) in.require(!mount->piece || state_.find_debris(*mount->piece));
    return {};
  }

  const Container& file_;
  WorldState& state_;
  std::vector<ChunkChange> changes_;
  std::vector<Blob> blobs_;
};

}  // namespace

Result<> write_save(const WorldState& state, Sink& sink) {
  BY_TRY(ContainerWriter file, ContainerWriter::begin(sink, FileKind::save));
  BY_TRY(const ByteWriter chunks, write_chunks(file, state.ledger));
  BY_CHECK(write_section(file, package_tag, package_section(state.ledger.package())));
  BY_CHECK(write_section(file, world_tag, world_section(state)));
  BY_CHECK(write_section(file, chunks_tag, chunks));
  BY_CHECK(write_section(file, debris_tag, debris_section(state)));
  if (std::ranges::any_of(state.debris, is_splinter))
    BY_CHECK(write_section(file, ancestors_tag, ancestors_section(state)));
  if (!state.motions.empty()) BY_CHECK(write_section(file, motions_tag, motions_section(state)));
  if (!state.mounts.empty()) {
    ByteWriter mounts;
    write_mounts(mounts, state.mounts);
    BY_CHECK(write_section(file, mounts_tag, mounts));
  }
  BY_CHECK(file.finish());
  return {};
}

Result<> write_save(const WorldState& state, const std::filesystem::path& path) {
  BY_CHECK(check_replacement(path, FileKind::save));
  BY_TRY(const auto file, AtomicFile::create(path));
  BY_CHECK(write_save(state, *file));
  return file->commit();
}

Result<WorldState> read_save(std::shared_ptr<const Source> source, WorldState untouched) {
  constexpr std::array known = {package_tag, world_tag, chunks_tag, debris_tag, ancestors_tag, motions_tag, mounts_tag};
  BY_TRY(const Container file, Container::open(std::move(source), FileKind::save, known));
  BY_CHECK(SaveReader(file, untouched).read());
  return untouched;
}

Result<WorldState> open_state(const std::filesystem::path& package, const std::filesystem::path& save) {
  BY_TRY(auto opened, Package::open(package));
  WorldState untouched(std::move(opened));
  if (save.empty()) return untouched;
  BY_TRY(auto source, open_file(save));
  return read_save(std::move(source), std::move(untouched));
}

}  // namespace brickyard
