#include "package.hpp"

#include <fmt/format.h>

#include <troupe/troupe.hpp>

namespace troupe::scenery {
namespace {

struct Picture : draw::Sprite {
  void tick(Self me) const { me.draw(*this); }
};

struct Caption : draw::Text {
  void tick(Self me) const { me.draw(*this); }
};

const Sheet& sheet_of(const Picture& picture, const Catalog& catalog) {
  return catalog.assets().sheets[catalog.assets().sheet_index(picture.image)];
}

// A bad draw would crash in these kinds' code. Checked as the scene loads, it names the user's line instead.

void check_image(const Picture& picture, const Catalog& catalog) {
  if (picture.image.empty()) throw Error("a picture needs an 'image'");
  sheet_of(picture, catalog);
}

void check_animation(const Picture& picture, const Catalog& catalog) {
  const Sheet& sheet = sheet_of(picture, catalog);
  if (picture.animation.empty() || sheet.animations.contains(picture.animation)) return;
  std::vector<std::string> names;
  for (const auto& entry : sheet.animations) names.push_back(entry.first);
  throw Error(unknown("animation", picture.animation, names));
}

void check_frame(const Picture& picture, const Catalog& catalog) {
  const Int count = sheet_of(picture, catalog).frame_count;
  if (picture.frame >= 0 && picture.frame < count) return;
  throw Error(fmt::format("the sprite '{}' has frames 0 to {}", picture.image, count - 1));
}

template <class Kind, auto Color>
void check_color(const Kind& kind, const Catalog& /*catalog*/) {
  if (kind.*Color < 0 || kind.*Color > draw::white) throw Error("a colour is 0xRRGGBB, from 0 to 0xffffff");
}

void check_size(const Caption& caption, const Catalog& /*catalog*/) {
  if (caption.size < 1) throw Error("the size of text is at least 1");
}

void check_align(const Caption& caption, const Catalog& /*catalog*/) {
  if (caption.align == "left" || caption.align == "center" || caption.align == "right") return;
  throw Error(unknown("alignment", caption.align, {"left", "center", "right"}));
}

}  // namespace

void package(Setup& setup) {
  setup.settings.allow_only({});
  // A recording of release 1 does not hold it.
  if (const auto scripts = setup.data_folder / "assets" / "scenery"; setup.files.is_folder(scripts))
    setup.scripts.push_back(scripts);
  setup.catalog.kind<Picture>("picture")
      .has(Position{})
      .vars<&Picture::image, &Picture::animation, &Picture::frame, &Picture::angle, &Picture::scale, &Picture::flip_x,
            &Picture::flip_y, &Picture::tint, &Picture::opacity, &Picture::layer>()
      .check("image", check_image)
      .check("animation", check_animation)
      .check("frame", check_frame)
      .check("tint", check_color<Picture, &Picture::tint>);
  setup.catalog.kind<Caption>("caption")
      .has(Position{})
      .vars<&Caption::text, &Caption::size, &Caption::align, &Caption::color, &Caption::outline, &Caption::opacity,
            &Caption::layer>()
      .check("size", check_size)
      .check("align", check_align)
      .check("color", check_color<Caption, &Caption::color>);
}

}  // namespace troupe::scenery
