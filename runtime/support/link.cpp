#include "runtime/support/link.hpp"

#include <algorithm>

#include "runtime/support/groups.hpp"

namespace brickyard {
namespace {

/// Sets of the pieces of all entries. The root of a set is its first piece.
class PieceSets {
 public:
  explicit PieceSets(std::span<const ChunkEntry> entries) : first_(1) {
    for (const ChunkEntry& entry : entries)
      first_.push_back(first_.back() + static_cast<std::uint32_t>(entry.support.pieces.size()));
    groups_ = Groups(size());
  }

  [[nodiscard]] std::size_t size() const { return first_.back(); }
  std::uint32_t root(std::size_t entry, std::uint32_t piece) { return groups_.find(first_[entry] + piece); }
  void unite(std::uint32_t one, std::uint32_t other) { groups_.unite(one, other); }

 private:
  std::vector<std::uint32_t> first_;
  Groups groups_{0};
};

void join_across(std::span<const ChunkEntry> entries, std::size_t index, Face face, PieceSets& sets) {
  const auto contacts = std::ranges::equal_range(entries[index].support.contacts, face, {}, &Contact::face);
  if (contacts.empty()) return;
  const ChunkCoord at = entries[index].at + normal_of(face);
  const ChunkEntry* next = find_at(entries, at, stored_before);
  if (!next) return;
  for (const Contact& contact : contacts) {
    if (const Contact* answer = next->support.across(contact)) {
      sets.unite(sets.root(index, contact.piece), sets.root(next - entries.data(), answer->piece));
    }
  }
}

}  // namespace

std::vector<FloatingPiece> link(std::span<ChunkEntry> entries, std::vector<FloatingPart>* parts) {
  PieceSets sets(entries);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    for (int axis = 0; axis < 3; ++axis) join_across(entries, index, face_of(axis, true), sets);
  }
  const auto for_each_piece = [&](auto&& visit) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      std::uint32_t number = 0;
      for (Piece& piece : entries[index].support.pieces) visit(index, piece, sets.root(index, number++));
    }
  };
  std::vector<bool> grounded(sets.size());
  for_each_piece([&](std::size_t, const Piece& piece, std::size_t root) {
    if (piece.anchored) grounded[root] = true;
  });
  std::vector<FloatingPiece> floating;
  std::vector<std::size_t> roots;  // Of `floating`; they rise.
  for_each_piece([&](std::size_t index, Piece& piece, std::size_t root) {
    piece.grounded = grounded[root];
    if (piece.grounded) return;
    if (roots.empty() || root > roots.back()) {
      roots.push_back(root);
      floating.push_back({0, piece.seed.in(entries[index].at)});
    }
    const std::size_t whole = std::ranges::lower_bound(roots, root) - roots.begin();
    floating[whole].voxels += piece.voxels;
    if (parts)
      parts->push_back({index, static_cast<std::uint32_t>(&piece - entries[index].support.pieces.data()), whole});
  });
  return floating;
}

}  // namespace brickyard
