#pragma once

#include "editor/ui/form_panel.hpp"

namespace brickyard::editor {

/// A form that can show the level's own settings.
class LevelForm : public FormPanel {
 protected:
  using FormPanel::FormPanel;

  void add_level_rows();

 private:
  void add_budgets(const Field<Budgets>& budgets);
  void add_crack_stamps(const Field<std::vector<FileReference>>& stamps);
  template <class Weapon>
  void add_weapon(std::string_view name, const Field<Weapon>& weapon);
};

}  // namespace brickyard::editor
