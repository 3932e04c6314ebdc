#include "inspector/picking.hpp"

#include <algorithm>

#include <troupe/mouse.hpp>

namespace troupe::app {

bool is_scenery(const Figure& figure, const RenderList& list, const Assets& assets, Vec view) {
  Number area = figure.form == Figure::Form::rectangle ? std::abs(Number{figure.size.x} * figure.size.y) : 0;
  if (figure.form == Figure::Form::sprite && figure.sheet < assets.sheets.size()) {
    const Sheet& sheet = assets.sheets[figure.sheet];
    area = Number{figure.size.x} * figure.size.x * sheet.frame_width * sheet.frame_height;
  }
  const Number zoom = figure.screen ? 1 : list.camera.scale;
  return area * zoom * zoom > view.x * view.y / 12;
}

Ref pick_next(RenderList list, const Assets& assets, Vec view, Vec view_pixel, Ref selected) {
  constexpr std::size_t deepest_pile = 16;
  const auto scenery = [&](const Figure& figure) { return is_scenery(figure, list, assets, view); };
  std::stable_partition(list.figures.begin(), list.figures.end(), scenery);
  std::vector<Ref> pile;
  for (Ref top = pick(list, assets, view_pixel); top && pile.size() < deepest_pile;
       top = pick(list, assets, view_pixel)) {
    pile.push_back(top);
    std::erase_if(list.figures, [&](const Figure& figure) { return figure.owner == top; });
  }
  const auto current = std::ranges::find(pile, selected);
  return pile.empty() ? Ref() : pile.end() - current > 1 ? current[1] : pile.front();
}

}  // namespace troupe::app
