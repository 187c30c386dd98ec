#include "bake/export/mesh_export.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <catch2/catch.hpp>

#include "bake/export/mesh_tiles.hpp"
#include "formats/image/image.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/scratch_folder.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

constexpr MaterialId stone{0}, glass{1}, weed{2};

Catalog sample_catalog() {
  return {.voxel_size = 0.25,
          .materials = MaterialTable({{.name = "odd \"stone\"\nv 1 2 3 #\xff"},
                                      {.name = "glass", .optics = {.opacity = 0.25F}},
                                      {.name = "weed", .form = Form::billboard, .textures = {.side = TextureId{1}}}}),
          .textures = {{1, 1, {1, 1, 1, 255}}, {1, 2, {0, 200, 0, 255, 9, 9, 9, 0}}}};
}

Ledger ledger_of(const Grid& grid) { return test::PackageBuilder{.grid = grid}.state().ledger; }

/// An exported file, as Assimp reads it.
class Reopened {
 public:
  Reopened(const Grid& grid, const std::string& name, const MeshExportOptions& options = {}) {
    const auto write = name.ends_with(".obj") ? export_obj : export_glb;
    written = write(ledger_of(grid), sample_catalog(), options, folder / name).value();
    CHECK(written.bytes == std::filesystem::file_size(folder / name));
    scene = importer_.ReadFile((folder / name).string(), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    INFO(importer_.GetErrorString());
    REQUIRE(scene != nullptr);
  }

  [[nodiscard]] std::span<aiMesh*> meshes() const { return {scene->mMeshes, scene->mNumMeshes}; }
  [[nodiscard]] const aiMaterial& material(int mesh) const {
    return *scene->mMaterials[meshes()[mesh]->mMaterialIndex];
  }

  /// The volume that the triangles enclose, in cubic metres.
  [[nodiscard]] double volume() const {
    const auto vec = [](const aiVector3D& v) { return glm::dvec3(v.x, v.y, v.z); };
    double volume = 0;
    std::uint64_t triangles = 0, against_normal = 0;
    for (const aiMesh* mesh : meshes()) {
      for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
        const auto corner = [&](int i) { return vec(mesh->mVertices[face.mIndices[i]]); };
        const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        against_normal += glm::dot(glm::normalize(normal), vec(mesh->mNormals[face.mIndices[0]])) < 0.999;
        volume += glm::dot(corner(0), normal) / 6;
        ++triangles;
      }
    }
    CHECK((triangles == written.triangles && against_normal == 0));
    return volume;
  }

  test::ScratchFolder folder;
  ExportedMesh written;
  const aiScene* scene = nullptr;

 private:
  Assimp::Importer importer_;
};

}  // namespace

TEST_CASE("an exported mesh encloses exactly the voxels, in metres") {
  test::Dice dice(5);
  Grid grid;
  for (int i = 0; i < 60; ++i) test::fill(grid, dice.box(-30, 20, 14), {stone, Color::hex(i % 3)});
  test::fill(grid, {{1, 1, 1}, {80, 80, 80}}, {stone});
  std::uint64_t voxels = 0;
  for (const ChunkCoord at : grid.resident()) voxels += grid.find(at).chunk->totals(at).voxels;

  const std::string name = GENERATE("my level.obj", "my level.glb");
  const Reopened greedy(grid, name), shaded(grid, name, {.shaded = true}), faces(grid, name, {MeshMethod::faces});
  for (const Reopened* file : {&greedy, &shaded, &faces}) CHECK(file->volume() * 64 == Approx(voxels).epsilon(1e-9));
  CHECK(greedy.written.triangles < shaded.written.triangles);
  CHECK(shaded.written.triangles * 10 < faces.written.triangles);
}

TEST_CASE("no face lies between tiles or regions, and a crowded tile is whole") {
  Grid grid;
  test::fill(grid, {{-2, -2, 254}, {2, 2, 258}}, {stone});
  test::fill(grid, {{1022, 0, 0}, {1026, 1, 1}}, {glass});
  CHECK(Reopened(grid, "a.glb", {MeshMethod::faces}).written.triangles == 2 * (6 * 16 + 18));

  Grid shelves;
  for (int y = 0; y < 80; y += 2) test::fill(shelves, {{0, y, 0}, {128, y + 1, 64}}, {stone});
  test::fill(shelves, {{0, 200, 0}, {1, 201, 1}}, {stone});
  std::vector<std::size_t> parts;
  REQUIRE(for_each_tile(ledger_of(shelves), sample_catalog(), {MeshMethod::faces}, [&](const MeshTile& tile) {
    parts.push_back(tile.quads.begin()->second.size());
    return Result<>();
  }));
  REQUIRE(parts.size() == 2);
  CHECK(parts[0] + parts[1] == 40 * 2 * (128 * 64 + 128 + 64) + 6);
}

TEST_CASE("exports keep colours, opacity and textures") {
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {1, 1, 1}}, {stone, Color::hex(0xff8000)});
  test::fill(grid, {{2, 0, 0}, {3, 1, 1}}, {glass});
  test::fill(grid, {{4, 0, 0}, {5, 1, 1}}, {weed});
  const bool is_obj = GENERATE(true, false);
  const Reopened file(grid, is_obj ? "a.obj" : "a.glb");
  REQUIRE(file.meshes().size() == 3);

  aiColor4D color;
  is_obj ? void(file.material(0).Get(AI_MATKEY_COLOR_DIFFUSE, color)) : void(color = file.meshes()[0]->mColors[0][0]);
  CHECK((color.r == 1 && color.b == 0));
  CHECK(color.g == Approx(is_obj ? 0.502 : 0.216).margin(0.001));

  float opacity = 0;
  file.material(1).Get(AI_MATKEY_OPACITY, opacity);
  CHECK(opacity == 0.25F);

  aiString path;
  REQUIRE(file.material(2).GetTexture(aiTextureType_DIFFUSE, 0, &path) == aiReturn_SUCCESS);
  const aiTexture* inside = file.scene->GetEmbeddedTexture(path.C_Str());
  const std::string png =
      is_obj ? file.folder.read(path.C_Str()) : std::string(reinterpret_cast<char*>(inside->pcData), inside->mWidth);
  CHECK(decode_image(bytes_of(png), "texture").value() == sample_catalog().textures[1]);
  const aiMesh& billboard = *file.meshes()[2];
  for (unsigned i = 0; i < billboard.mNumVertices; ++i)
    CHECK(billboard.mTextureCoords[0][i].y == billboard.mVertices[i].y * 4);
}

TEST_CASE("a GLB file carries veneers, the colours of lamps, lights and markers") {
  Catalog catalog = sample_catalog();
  const MaterialId lamp = catalog.materials.put({.name = "lamp", .optics = {.emission = 4}});
  catalog.lights = {{.name = "spot", .kind = LightKind::spot, .position = {1, 2, 3}, .angle = 90}};
  catalog.markers = {{.name = "start", .position = {4, 5, 6}, .properties = {{"team", std::string("red")}}}};
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {1, 1, 1}}, {stone});
  grid.edit({}).put_veneer({0, Face::pos_y, {lamp, Color::hex(0x00ff00)}, BrickMask::only(0)});
  const test::ScratchFolder folder;
  REQUIRE(export_glb(ledger_of(grid), catalog, {}, folder / "a.glb"));
  CHECK_THAT(folder.read("a.glb"), Catch::Contains(R"("emissiveFactor":[0,1,0])") &&
                                       Catch::Contains(R"("emissiveStrength":4)") &&
                                       Catch::Contains(R"("extras":{"team":"red"})"));

  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile((folder / "a.glb").string(), aiProcess_ValidateDataStructure);
  REQUIRE((scene != nullptr && scene->mNumLights == 1));
  CHECK(scene->mLights[0]->mAngleOuterCone == Approx(glm::radians(45.0)));
  const aiVector3D ahead = scene->mRootNode->FindNode("spot")->mTransformation * aiVector3D(0, 0, -1);
  CHECK((ahead - aiVector3D(1, 1, 3)).Length() < 1e-5);
  CHECK(scene->mRootNode->FindNode("start")->mTransformation.c4 == 6);
}

TEST_CASE("an OBJ file's glow is sRGB, unless it is brighter than white") {
  const auto [emission, glow] = GENERATE(table<float, std::string>(
      {{0.0F, "Ke 0 0 0\n"}, {0.5F, "Ke 0.7373 0.3608 0\n"}, {1.0F, "Ke 1 0.502 0\n"}, {4.0F, "Ke 4 0.8634 0\n"}}));
  Catalog catalog = sample_catalog();
  const MaterialId lamp = catalog.materials.put({.name = "lamp", .optics = {.emission = emission}});
  const MaterialId sign =
      catalog.materials.put({.name = "sign", .optics = {.emission = emission}, .textures = {.top = TextureId{0}}});
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {1, 1, 1}}, {lamp, Color::hex(0xff8000)});
  test::fill(grid, {{2, 0, 0}, {3, 1, 1}}, {sign, Color::hex(0x0000ff)});
  const test::ScratchFolder folder;
  REQUIRE(export_obj(ledger_of(grid), catalog, {}, folder / "a.obj"));
  const std::string library = folder.read("a.mtl");
  CHECK_THAT(library, Catch::Contains("Kd 1 0.502 0\n" + glow));
  CHECK((library.find("map_Ke a-0.png") != std::string::npos) == (emission > 0));

  CHECK(export_obj(ledger_of(grid), catalog, {}, folder / "a.obj").value().side_files.size() == 2);
  folder.write("b-0.png", "a level's own texture");
  CHECK_THAT(export_obj(ledger_of(grid), catalog, {}, folder / "b.obj").error().message, Catch::Contains("b-0.png"));
  CHECK(folder.read("b-0.png") == "a level's own texture");
}

TEST_CASE("a far level keeps its shape in a GLB file") {
  Grid grid;
  test::fill(grid, {{8000001, 0, 0}, {8000002, 1, 1}}, {stone});
  const Reopened file(grid, "a.glb");
  CHECK(file.scene->mRootNode->mTransformation.a4 == 2000000.25F);
  CHECK(file.volume() * 64 == Approx(1));
}

TEST_CASE("an empty level is an empty mesh, and a path that cannot be written is named") {
  const test::ScratchFolder folder;
  CHECK(export_glb(ledger_of({}), {}, {}, folder / "a.glb").value().triangles == 0);
  CHECK_THAT(folder.read("a.glb"), Catch::StartsWith("glTF") && !Catch::Contains("[]") && !Catch::Contains("buffer"));
  CHECK_THAT(export_obj(ledger_of({}), {}, {}, folder / "a.glb/b.obj").error().message, Catch::Contains("b.obj"));
}

}  // namespace brickyard
