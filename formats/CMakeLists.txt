brickyard_library(formats PARTS io voxel package PUBLIC glm::glm tl::expected PRIVATE PkgConfig::zstd)
target_include_directories(brickyard_formats SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
