#pragma once

#include <set>

#include "runtime/world/events.hpp"

namespace brickyard {

/// What any number of frames have done to a world's grid.
struct GridChanges {
  std::set<SectionCoord> dirty;
  std::set<ChunkCoord> streamed;  ///< They came or went.
  std::set<RegionCoord> listed;

  void add(const Events& events) {
    dirty.insert(events.dirty.begin(), events.dirty.end());
    streamed.insert(events.loaded.begin(), events.loaded.end());
    streamed.insert(events.dropped.begin(), events.dropped.end());
    listed.insert(events.listed.begin(), events.listed.end());
  }
};

}  // namespace brickyard
