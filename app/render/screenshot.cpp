#include "render/screenshot.hpp"

#include <troupe/user_files.hpp>

#include "console/lower_case.hpp"
#include "os/process.hpp"
#include "render/canvas.hpp"
#include "render/painter.hpp"

namespace troupe::app {

Image picture_of(const RenderList& list, const Atlas& atlas, const WindowSettings& window) {
  const sf::Vector2u size = natural_size(window.size);
  Mesh mesh;
  paint(mesh, list, atlas, Viewport::fit(window.size, size));
  Canvas canvas;
  canvas.draw(mesh, atlas, size, premultiplied(static_cast<std::uint32_t>(window.background)));
  return canvas.image();
}

void check_screenshot_file(const std::filesystem::path& file, const Assets& assets) {
  const auto refuse = [&](const std::string& why) {
    throw Error("cannot write the screenshot: " + why, {file.generic_string()});
  };
  std::error_code ignored;
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (in_lower_case(file.extension().generic_string()) != ".png") refuse("its name must end in .png");
  if (!is_directory(folder, ignored)) refuse("there is no folder " + folder.generic_string());
  if (exists(status) && !is_regular_file(status)) refuse("something that is not a file has this name");
  if (!os::may_write(folder)) refuse("its folder is read-only");
  if (exists(status) && !os::may_write(file)) refuse("the file is read-only");
  for (const Sheet& sheet : assets.sheets) {
    if (equivalent(file, sheet.image, ignored)) refuse("this is the scene's sprite '" + sheet.name + "'");
  }
}

void save_png(const Image& image, const std::filesystem::path& file) {
  write_atomically(file, image.as_png({file.generic_string()}));
}

}  // namespace troupe::app
