brickyard_library(formats PARTS io voxel package PUBLIC glm::glm tl::expected PRIVATE PkgConfig::zstd)
target_include_directories(brickyard_formats SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
brickyard_keep_lean(brickyard_formats io/sink.cpp io/source.cpp package/catalog_codec.cpp package/container.cpp
                    package/index.cpp package/package.cpp voxel/material.cpp)
# The fuzz targets link their own in place of these.
set_source_files_properties(io/compression.cpp io/hash.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(BRICKYARD_TOOLS)
  brickyard_library(image PARTS image PUBLIC brickyard_formats)
  target_include_directories(brickyard_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})

  brickyard_library(json PARTS json PUBLIC brickyard_formats PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  brickyard_library(level PARTS level PUBLIC brickyard_json PRIVATE fmt::fmt)
  brickyard_library(vox PARTS vox PUBLIC brickyard_formats PRIVATE fmt::fmt)
  brickyard_library(scenario PARTS scenario PUBLIC brickyard_json)
  brickyard_library(schema PARTS schema PRIVATE brickyard_level brickyard_scenario fmt::fmt)
  brickyard_compile_quickly(brickyard_level brickyard_scenario brickyard_schema)
endif()
