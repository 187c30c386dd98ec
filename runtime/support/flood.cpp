#include "runtime/support/flood.hpp"

#include <algorithm>
#include <numeric>

namespace brickyard {
namespace {

/// The marks of one flood, which die with it: a node is unvisited, or belongs to a front that may be anchored.
class Flood {
 public:
  explicit Flood(SupportGraph& graph) : graph_(graph) {}

  void seed(GraphNode node) {
    const auto front = static_cast<std::uint32_t>(fronts_.size());
    fronts_.push_back({.joined = front});
    reach(front, node);
  }

  std::vector<std::vector<GraphNode>> run(bool one_is_anchored) {
    std::vector<std::uint32_t> active(fronts_.size());
    std::iota(active.begin(), active.end(), 0);
    const auto settled = [&](std::uint32_t front) { return !searching(front); };
    while (std::erase_if(active, settled), !active.empty()) {
      if (active.size() == 1 && one_is_anchored && !found_anchor_) break;
      for (const std::uint32_t front : active) {
        if (searching(front)) advance(front);
      }
    }
    std::vector<std::vector<GraphNode>> loose;
    for (Front& front : fronts_) {
      if (front.anchored || front.nodes.empty() || !front.open.empty()) continue;
      std::ranges::sort(front.nodes);
      loose.push_back(std::move(front.nodes));
    }
    return loose;
  }

 private:
  static constexpr std::uint32_t unvisited = ~std::uint32_t{0};

  struct Front {
    std::uint32_t joined = 0;  // Itself, or a front that took over its nodes.
    bool anchored = false;
    std::vector<GraphNode> nodes;
    std::vector<GraphNode> open;  // A heap of the nodes whose contacts are yet to be followed.
  };

  static bool higher(const GraphNode& a, const GraphNode& b) { return a.chunk.y > b.chunk.y; }
  static void open(Front& front, GraphNode node) {
    front.open.push_back(node);
    std::ranges::push_heap(front.open, higher);
  }
  [[nodiscard]] bool searching(std::uint32_t front) const {
    return !fronts_[front].anchored && !fronts_[front].open.empty();
  }
  std::uint32_t root(std::uint32_t front) {
    while (fronts_[front].joined != front) front = fronts_[front].joined;
    return front;
  }

  void join(std::uint32_t larger, std::uint32_t smaller) {
    if (fronts_[larger].nodes.size() < fronts_[smaller].nodes.size()) std::swap(larger, smaller);
    const Front taken = std::exchange(fronts_[smaller], {.joined = larger});
    Front& front = fronts_[larger];
    front.anchored = front.anchored || taken.anchored;
    front.nodes.insert(front.nodes.end(), taken.nodes.begin(), taken.nodes.end());
    for (const GraphNode node : taken.open) open(front, node);
  }

  void reach(std::uint32_t from, GraphNode node) {
    const std::vector<Piece>& pieces = graph_.part(node.chunk).pieces;
    if (node.piece >= pieces.size()) return;  // The package's graph belies its voxels.
    std::uint32_t& mark = marks_.try_emplace(node.chunk, pieces.size(), unvisited).first->second[node.piece];
    const std::uint32_t own = root(from);
    if (mark == unvisited) {
      mark = own;
      fronts_[own].nodes.push_back(node);
      open(fronts_[own], node);
      if (pieces[node.piece].anchored) fronts_[own].anchored = found_anchor_ = true;
    } else if (root(mark) != own) {
      join(own, root(mark));
    }
  }

  void advance(std::uint32_t front) {
    std::vector<GraphNode>& heap = fronts_[front].open;
    std::ranges::pop_heap(heap, higher);
    const GraphNode node = heap.back();
    heap.pop_back();
    for (const Contact& contact : graph_.part(node.chunk).contacts) {
      if (contact.piece != node.piece) continue;
      const ChunkCoord next = node.chunk + normal_of(contact.face);
      if (const Contact* answer = graph_.part(next).across(contact)) reach(front, {next, answer->piece});
    }
  }

  SupportGraph& graph_;
  std::vector<Front> fronts_;
  std::unordered_map<ChunkCoord, std::vector<std::uint32_t>> marks_;
  bool found_anchor_ = false;
};

}  // namespace

std::vector<std::vector<GraphNode>> find_unanchored(SupportGraph& graph, std::span<const GraphNode> seeds,
                                                    bool one_is_anchored) {
  Flood flood(graph);
  for (const GraphNode seed : seeds) flood.seed(seed);
  return flood.run(one_is_anchored);
}

}  // namespace brickyard
