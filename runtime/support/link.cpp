#include "runtime/support/link.hpp"

#include <algorithm>
#include <numeric>

namespace brickyard {
namespace {

/// Sets of the pieces of all entries. The root of a set is its first piece.
class PieceSets {
 public:
  explicit PieceSets(std::span<const ChunkEntry> entries) : first_(entries.size() + 1) {
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
      first_[entry + 1] = first_[entry] + entries[entry].support.pieces.size();
    }
    parents_.resize(first_.back());
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  [[nodiscard]] std::size_t size() const { return parents_.size(); }
  std::size_t root(std::size_t entry, std::size_t piece) {
    std::size_t node = first_[entry] + piece;
    while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
    return node;
  }
  void unite(std::size_t one, std::size_t other) { parents_[std::max(one, other)] = std::min(one, other); }

 private:
  std::vector<std::size_t> first_, parents_;
};

void join_across(std::span<const ChunkEntry> entries, std::size_t index, Face face, PieceSets& sets) {
  const auto contacts = std::ranges::equal_range(entries[index].support.contacts, face, {}, &Contact::face);
  if (contacts.empty()) return;
  const ChunkCoord at = entries[index].at + normal_of(face);
  const auto next = std::ranges::lower_bound(entries, at, stored_before, &ChunkEntry::at);
  if (next == entries.end() || next->at != at) return;
  for (const Contact& contact : contacts) {
    if (const Contact* answer = next->support.across(contact)) {
      sets.unite(sets.root(index, contact.piece), sets.root(next - entries.begin(), answer->piece));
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
      std::size_t number = 0;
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
