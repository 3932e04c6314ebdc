// Turns a render list into a mesh, at the resolution of the window rather than that of the view: pixel art lands on
// whole pixels, while shapes and motion use every pixel there is. It needs no display. Any thread.
#pragma once

#include <troupe/render_list.hpp>

#include "render/atlas.hpp"
#include "render/mesh.hpp"
#include "render/viewport.hpp"

namespace troupe::app {

/// Adds the list's figures to the mesh. `blend` goes from 0, where the tick before left things, to 1, where this one
/// did.
void paint(Mesh& mesh, const RenderList& list, const Atlas& atlas, const Viewport& viewport, float blend = 1);

}  // namespace troupe::app
