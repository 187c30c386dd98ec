#pragma once

#include <array>
#include <cstdint>

#include "formats/package/chunk_support.hpp"
#include "formats/voxel/forms.hpp"
#include "runtime/support/run_labels.hpp"

namespace brickyard {

/// One layer of a chunk: word v, bit u, where (u, v) is (z, y) across x, (x, z) across y and (x, y) across z.
using FaceBits = std::array<std::uint64_t, chunk_edge>;

/// The chunk's own outermost layer on one face. Its neighbour there finds it beyond the opposite face.
[[nodiscard]] FaceBits face_layer(const ChunkRows& rows, Face face);
/// Of its firm voxels, or without `materials` of all.
[[nodiscard]] FaceBits face_layer(const Chunk& chunk, Face face, const MaterialTable* materials = nullptr);

/// A piece for each part of a chunk, none of them anchored.
[[nodiscard]] std::vector<Piece> pieces_of(const RunLabels& labels);
/// Appends a contact for each patch of `touching`: the voxels of a face that have a neighbour across it.
void add_contacts(std::vector<Contact>& contacts, const RunLabels& labels, Face face, const FaceBits& touching);

/// A chunk's part of the support graph, from its firm voxels. `anchors` may be null for none, and its other bits mean
/// nothing. `beyond` holds the layer just across each face. Only anchored pieces come back grounded: `link` finds the
/// others.
[[nodiscard]] ChunkSupport find_support(const ChunkRows& occupancy, const ChunkRows* anchors,
                                        const std::array<FaceBits, 6>& beyond);

}  // namespace brickyard
