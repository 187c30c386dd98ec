#include "bake/scene/materials.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "formats/json/literals.hpp"
#include "formats/level/known_materials.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t textures_limit = 4096;
/// Of the textures and crack stamps together, which a game holds for as long as the package is open.
constexpr int catalog_pixels_limit = 1 << 26;

Result<> check_fit(const Image& image, const Catalog& catalog, const fs::path& path, const std::string& place) {
  if (std::max(image.width, image.height) > Catalog::picture_edge_limit) {
    return bad_input(fmt::format("{}: {} has {} x {} pixels, past the limit of {} a side", place, path.string(),
                                 image.width, image.height, Catalog::picture_edge_limit));
  }
  int pixels = image.width * image.height;
  for (const Image& texture : catalog.textures) pixels += texture.width * texture.height;
  for (const CrackStamp& stamp : catalog.crack_stamps) pixels += stamp.width * stamp.height;
  if (pixels <= catalog_pixels_limit) return {};
  return bad_input(fmt::format("{}: with {}, the textures and crack stamps are past the limit of {} pixels in all",
                               place, path.string(), catalog_pixels_limit));
}

/// Brightness times alpha, so a stamp may be drawn on black or on nothing.
CrackStamp stamp_from(const Image& image) {
  CrackStamp stamp{image.width, image.height};
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    const int sum = image.pixels[i] + image.pixels[i + 1] + image.pixels[i + 2];
    stamp.pixels.push_back(static_cast<std::uint8_t>(sum * image.pixels[i + 3] / (3 * 255)));
  }
  return stamp;
}

/// A texture of an included file has no place of its own in the level.
TextPlace place_of_texture(const Level& level, const FileReference& texture) {
  TextPlace place = texture.place;
  for (MaterialFile included : level.includes) {
    for (MaterialDefinition& material : included.materials) {
      material.for_each_file([&](const FileReference& named) {
        if (place.line == 0 && named == texture) place = included.source.place;
      });
    }
  }
  return place;
}

class MaterialGatherer {
 public:
  MaterialGatherer(const LevelTree& tree, Sources& sources, Scene& scene)
      : sources_(sources), scene_(scene), table_(scene.catalog.materials) {
    table_ = MaterialTable(built_in_materials());
    std::set<std::string> named;
    for (const LevelFile& file : tree.levels) named.merge(materials_named_in(*file.level));
    for (Material& material : known_materials()) {
      if (named.contains(material.name)) table_.put(std::move(material));
    }
    built_in_ = names_in(table_);
  }

  /// The root comes first.
  Result<LevelMaterials> add_level(const LevelFile& file, bool is_root) {
    LevelMaterials own{built_in_};
    for (const MaterialFile& included : file.level->includes) {
      if (const auto path = file.find(included.source, "include")) scene_.files_read.push_back(*path);
    }
    auto resolved = resolve_materials(file.level->all_materials());
    // A formatter may reorder the file's keys, and that must not change the package or orphan its saves.
    std::ranges::sort(*resolved, {}, [](const ResolvedMaterial& given) { return given.material.name; });
    for (const ResolvedMaterial& given : *resolved) {
      BY_TRY(const MaterialId id, enter(given, file, is_root));
      own.names[given.material.name] = id;
      if (given.styling != Styling::automatic) own.stylings[id] = given.styling;
    }
    own.lost_textures = std::exchange(lost_, {});
    return own;
  }

  Result<> add_crack_stamps(const LevelFile& file) {
    for (const FileReference& reference : file.level->crack_stamps) {
      const std::string place = file.place_of(reference, "crack stamp");
      const Result<fs::path> found = file.find(reference, "crack stamp");
      if (!found && sources_.forgiving()) {
        scene_.findings.push_back(
            {.rule = "missing-texture", .message = found.error().message, .place = reference.place});
        continue;
      }
      BY_TRY(const fs::path path, found);
      BY_TRY(const Image image, read_picture(path, place));
      BY_CHECK(check_fit(image, scene_.catalog, path, place));
      scene_.catalog.crack_stamps.push_back(stamp_from(image));
      scene_.files_read.push_back(path);
    }
    return {};
  }

 private:
  Result<Image> read_picture(const fs::path& path, const std::string& place) {
    const Result<std::shared_ptr<const Image>> image = sources_.image(path);
    if (!image) return fail(image.error().in(place));
    return **image;
  }

  Result<MaterialId> enter(const ResolvedMaterial& given, const LevelFile& file, bool is_root) {
    if (roots_.contains(given.material.name)) return *table_.find(given.material.name);
    if (table_.all().size() == MaterialTable::limit) {
      return bad_input(fmt::format("{}: past the limit of {} materials", file.path.string(), MaterialTable::limit));
    }
    BY_TRY(Material material, with_textures(file, given));
    if (!is_root) return put_beside_others(std::move(material), given.styling, file.path);
    roots_.insert(material.name);
    return table_.put(std::move(material));
  }

  /// Where a different material has its name, it becomes "name (prefab)".
  MaterialId put_beside_others(Material material, Styling styling, const fs::path& prefab) {
    const std::string name = material.name, stem = prefab.stem().stem().string();
    for (int attempt = 1;; ++attempt) {
      const std::optional<MaterialId> other = table_.find(material.name);
      if (!other) stylings_[material.name] = styling;
      if (!other || (table_[*other] == material && stylings_[material.name] == styling))
        return table_.put(std::move(material));
      material.name =
          attempt == 1 ? fmt::format("{} ({})", name, stem) : fmt::format("{} ({} {})", name, stem, attempt);
    }
  }

  Result<Material> with_textures(const LevelFile& file, const ResolvedMaterial& given) {
    Material material = given.material;
    const std::string subject = "material " + quote_briefly(material.name);
    BY_TRY(material.textures.top, texture(file, given.textures.top, subject));
    BY_TRY(material.textures.side, texture(file, given.textures.side, subject));
    BY_TRY(material.textures.bottom, texture(file, given.textures.bottom, subject));
    return material;
  }

  Result<std::optional<TextureId>> texture(const LevelFile& file, const std::optional<FileReference>& reference,
                                           const std::string& subject) {
    if (!reference) return std::nullopt;
    const Result<fs::path> path = file.find(*reference, subject);
    const fs::path identity = identity_of(path.value_or(file.path.parent_path() / reference->path));
    if (const auto known = textures_.find(identity); known != textures_.end()) return known->second;

    const std::string place = file.place_of(*reference, subject);
    if (path) scene_.files_read.push_back(*path);
    Result<Image> image = path ? read_picture(*path, place) : fail(path.error());
    if (!image) {
      lost_.push_back({identity, image.error().message, place_of_texture(*file.level, *reference)});
      return std::nullopt;
    }
    BY_CHECK(check_fit(*image, scene_.catalog, *path, place));
    std::vector<Image>& images = scene_.catalog.textures;
    if (images.size() == textures_limit) {
      return bad_input(fmt::format("{}: past the limit of {} textures", place, textures_limit));
    }
    images.push_back(*std::move(image));
    return textures_[identity] = static_cast<TextureId>(images.size() - 1);
  }

  Sources& sources_;
  Scene& scene_;
  MaterialTable& table_;
  MaterialNames built_in_;
  std::set<std::string> roots_;              // The names that the root defines.
  std::map<std::string, Styling> stylings_;  // Of the prefabs' materials.
  std::map<fs::path, TextureId> textures_;
  std::vector<LostTexture> lost_;  // Of the level being added.
};

}  // namespace

MaterialNames names_in(const MaterialTable& table) {
  MaterialNames names;
  for (const Material& material : table.all()) names.emplace(material.name, *table.find(material.name));
  return names;
}

Result<std::vector<LevelMaterials>> gather_materials(const LevelTree& tree, Sources& sources, Scene& scene) {
  MaterialGatherer gatherer(tree, sources, scene);
  std::vector<LevelMaterials> levels;
  for (const LevelFile& file : tree.levels) {
    BY_TRY(LevelMaterials own, gatherer.add_level(file, levels.empty()));
    levels.push_back(std::move(own));
  }
  BY_CHECK(gatherer.add_crack_stamps(tree.levels.front()));
  return levels;
}

}  // namespace brickyard
