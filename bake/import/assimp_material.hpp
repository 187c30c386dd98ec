#pragma once

#include <optional>
#include <string>

#include "bake/import/assimp_input.hpp"
#include "bake/import/surfaces.hpp"

struct aiScene;

namespace brickyard {

struct AssimpMaterial {
  SurfaceRecipe recipe;
  unsigned uv_channel = 0, glow_channel = 0;
};

/// What the file meant by a material, with Assimp's defaults and conversions taken out again.
[[nodiscard]] AssimpMaterial read_material(const aiScene& scene, unsigned index, const AssimpInput& input);

/// Whether the file says that a program with this in its name wrote it.
[[nodiscard]] bool is_written_by(const aiScene& scene, std::string_view program);

/// The image that the mesh file itself holds under a texture's name, if it holds one.
[[nodiscard]] std::optional<Result<Image>> embedded_image(const aiScene& scene, const std::string& name);

}  // namespace brickyard
