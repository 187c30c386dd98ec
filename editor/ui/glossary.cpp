#include "editor/ui/glossary.hpp"

#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

struct Term {
  std::string_view heading, key;  // How the heading starts. Either is empty for any.
  std::string_view label;         // Empty where the key will do.
  std::string_view meaning;
};

/// The first that fits counts.
constexpr auto glossary = std::to_array<Term>({
    {"Level", "Voxel size", "", "The edge of one voxel. Half the size makes eight times the voxels."},
    {"Level", "Ground", "", "Voxels at or below this height are anchors: they hold up all that is joined to them."},
    {"Level", "Floating pieces", "",
     "What a bake does with pieces that nothing holds up. Kept ones fall when they are first hit."},
    {"Budgets", "Package", "Package size", "The largest that the baked file may be."},
    {"Budgets", "Voxels", "", "The most voxels that the level may have."},
    {"Budgets", "One chunk", "", "The most quads that a game may have to draw for any cube of 64 voxels a side."},
    {"Budgets", "Memory", "",
     "The most that a game may need for all within the view distance, wherever the player is."},
    {"Budgets", "View distance", "", "How far around the player the game keeps the level loaded."},
    {"Weapon", "Power", "", "A power as high as a material's strength removes 5 cm of it."},
    {"Weapon", "Rate", "Shots a second"},
    {"Weapon", "Spread", "Spread (°)", "The whole cone in which shots scatter."},
    {"Weapon", "Pellets", "", "Each has the whole power."},
    {"Weapon", "Fuse", "Fuse (s)"},
    {"Weapon", "Speed", "Speed (m/s)", "How fast it is thrown."},
    {"Weapon", "Length", "Length (m)"},
    {"Physics", "Strength", "", "The power of a shot that removes 5 cm of it."},
    {"Light", "Emission", "Glow", "The light that it gives, in its own colour."},
    {"Light", "Refraction", "", "How much it bends light: 1.33 for water, 1.5 for glass."},
    {"Light", "Form", "",
     "A billboard is two crossed cards, as for grass. Billboards and fluids carry and stop nothing."},
    {"Light", "Styling", "", "What a style may do to it: anything, only colour it, or nothing."},
    {"Light", "Intensity", "", "At 1, a white surface one metre away is fully lit."},
    {"Light", "Size", "Size (m)", "Of the source. A larger one casts softer shadows."},
    {"Light", "Fitting", "Breaks with",
     "The light goes out when these voxels are destroyed: none, those of the object that it follows (its host), or the "
     "nearest."},
    {"Sounds", "", "", "A name that the game maps to its own audio."},
    {"Crack stamps", "", "",
     "White is the deepest part of a crack, and black leaves a voxel alone. With no image, the built-in ones serve."},
    {"Asset", "Source", "File"},
    {"Asset", "Units", "", "What one unit of the file stands for. Change it if the size is far off."},
    {"Asset", "Up", "Up axis", "The file's axis that points up. Change it if the mesh lies on its side."},
    {"Asset", "Fill", "",
     "Auto fills closed parts, and keeps open ones as sheets. Shell leaves all hollow. Solid also fills a mesh that "
     "has holes."},
    {"Asset", "Loose", "", "It starts as a piece of debris, which a blast can push, and is not joined to the level."},
    {"Asset", "Colours", "", "The most colours that its textures are reduced to."},
    {"Prefab", "Source", "File", "To change the prefab, open this file."},
    {"Terrain", "Height map", "", "A grey image that gives the hills their shape: white is high."},
    {"Terrain", "Base", "Valley floor (m)", "The hills rise from this height to the terrain's top."},
    {"Terrain", "Wavelength", "Hill spacing (m)", "About the distance from one hill to the next."},
    {"Terrain", "Octaves", "Detail", "How many sizes of bumps there are, each half the last."},
    {"Terrain", "Roughness", "", "From 0 for smooth hills to 1 for crags."},
    {"Water", "Level", "Level (m)", "Water fills all ground that is lower. 0 is for none."},
    {"Water", "Bank", "Bank (m)", "The width of the rim that holds the water in at the terrain's edges."},
    {"Water", "Bed", "", "The ground under the water."},
    {"Shore", "Height", "Height (m)", "How far it reaches above and below the water's level. 0 is for none."},
    {"Cliffs", "Slope", "", "Ground that rises by more than so many metres in one metre is cliff."},
    {"Snow", "Level", "Level (m)", "Snow lies above this height."},
    {"Caves", "Width", "Width (m)", "Of the tunnels. 0 is for none."},
    {"Caves", "Spacing", "Spacing (m)", "Between the tunnels."},
    {"Caves", "Openings", "", "The share of the surface through which they may break, from 0 to 1."},
    {"Plants", "Ground", "Grows on"},
    {"Plants", "Cover", "", "The share of that ground that has a plant, from 0 to 1."},
    {"Prefabs", "Ground", "Stands on"},
    {"Prefabs", "Spacing", "Spacing (m)", "Their distance in a wood."},
    {"Dungeon", "Cell", "Room grid (m)", "The edge of the squares on which rooms grow."},
    {"Dungeon", "Density", "", "The share of a floor that rooms and corridors take, from 0 to 1."},
    {"Dungeon", "Loops", "", "The chance of one more way between two rooms that lie side by side, from 0 to 1."},
    {"Dungeon", "Secrets", "Secret rooms", "On each floor, behind walls that must be breached."},
    {"", "Mode", "", "Add makes voxels, Carve removes those of earlier objects, and Paint changes their material."},
    {"", "Seed", "", "The same seed always gives the same result."},
    {"", "Properties", "", "Values for the game to read."},
    {"", "Offset", "Offset (m)", "From the object that it follows."},
});

QString with_unit(const QString& key) {
  static const QStringList lengths = {"Position", "Size", "Radius", "Height", "Depth", "Range", "Thickness"},
                           angles = {"Rotation", "Angle"};
  return key + (lengths.contains(key) ? " (m)" : angles.contains(key) ? " (°)" : "");
}

}  // namespace

QLabel* explained_label(const QString& heading, const QString& key, QWidget* widget) {
  const auto found =
      std::ranges::find_if(glossary, [under = heading.toStdString(), own = key.toStdString()](const Term& it) {
        return under.starts_with(it.heading) && (it.key.empty() || it.key == own);
      });
  const Term term = found == glossary.end() ? Term() : *found;
  auto* label = new QLabel(term.label.empty() ? with_unit(key) : to_qt(term.label));
  label->setTextFormat(Qt::PlainText);
  if (!term.meaning.empty()) {
    label->setToolTip(plain_tip(term.meaning));
    widget->setToolTip(label->toolTip());
  }
  return label;
}

}  // namespace brickyard::editor
