// Which object a click in the inspector means. It needs no display. Any thread.
#pragma once

#include <troupe/assets.hpp>
#include <troupe/render_list.hpp>

namespace troupe::app {

/// True for a figure as large as a backdrop or a wash of light, which says nothing of where its owner is.
bool is_scenery(const Figure& figure, const RenderList& list, const Assets& assets, Vec view);

/// The owners of the figures under a view pixel take turns, from the top down and with scenery last. This gives the
/// one after `selected`, or else the first; it is empty if there is none.
Ref pick_next(RenderList list, const Assets& assets, Vec view, Vec view_pixel, Ref selected);

}  // namespace troupe::app
