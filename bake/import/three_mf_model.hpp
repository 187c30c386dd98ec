#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/import/surfaces.hpp"
#include "bake/import/zip_archive.hpp"

namespace brickyard {

/// One model part of a 3MF archive, as it is written. Its ids and indices are not yet checked.
struct ThreeMfModel {
  using Id = std::int64_t;

  /// A list that triangles pick from by index: of materials, or of colours or UVs under one material.
  struct Properties {
    std::vector<SurfaceRecipe> materials;
    std::vector<glm::vec4> colors;
    std::vector<glm::vec2> uvs;
  };
  struct Face {
    std::array<Id, 3> vertices{}, picks{};
    std::optional<Id> properties;
  };
  /// An item of the build, or a component of an object.
  struct Use {
    std::string part;
    Id object = 0;
    glm::dmat4 transform{1};
  };
  struct Object {
    std::string name;
    bool is_aid = false;  ///< A support or a modifier, which only serves the printing.
    std::vector<glm::vec3> vertices;
    std::vector<Face> faces;
    std::vector<Use> components;
  };

  double metres = 0;  ///< In one of its units.
  std::map<Id, Properties> properties;
  std::map<Id, Object> objects;
  std::vector<Use> build;
};

/// The name of the part that holds the build.
[[nodiscard]] Result<std::string> find_root_part(const ZipArchive& archive);
[[nodiscard]] Result<ThreeMfModel> read_model_part(const ZipArchive& archive, const std::string& part);

}  // namespace brickyard
