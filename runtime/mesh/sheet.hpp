#pragma once

#include <memory>
#include <vector>

#include "runtime/mesh/cell_layers.hpp"
#include "runtime/mesh/mesher.hpp"
#include "runtime/mesh/paint.hpp"

namespace brickyard {

/// The cells whose faces are wanted, across one axis.
struct Sheets {
  int axis = 0;
  const CellLayers& opaque;
  const CellLayers* transparent = nullptr;  ///< Of one material. If given, its faces are made instead.
};

/// Makes the quads of the exposed faces, a sheet at a time: the faces of one layer that point one way.
class SheetMesher {
 public:
  explicit SheetMesher(MesherOptions options);
  ~SheetMesher();

  void add_quads(const Sheets& sheets, const SectionPaints& paints, std::vector<Quad>& quads);

 private:
  struct Memory;
  template <int Axis, bool Coarse>
  class Pass;

  MesherOptions options_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace brickyard
