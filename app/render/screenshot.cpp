#include "render/screenshot.hpp"

#include <stb/stb_image_write.h>
#include <strings.h>
#include <unistd.h>

#include <troupe/user_files.hpp>

#include "render/canvas.hpp"
#include "render/painter.hpp"

namespace troupe::app {

sf::Image picture_of(const RenderList& list, const Atlas& atlas, const WindowSettings& window) {
  const sf::Vector2u size = natural_size(window.size);
  Mesh mesh;
  paint(mesh, list, atlas, Viewport::fit(window.size, size));
  Canvas canvas;
  canvas.draw(mesh, atlas, size, premultiplied(static_cast<std::uint32_t>(window.background)));
  return canvas.image();
}

void check_screenshot_file(const std::filesystem::path& file, const Assets& assets) {
  const auto refuse = [&](const std::string& why) {
    throw Error("cannot write the screenshot: " + why, {file.string()});
  };
  std::error_code ignored;
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (::strcasecmp(file.extension().c_str(), ".png") != 0) refuse("its name must end in .png");
  if (!is_directory(folder, ignored)) refuse("there is no folder " + folder.string());
  if (exists(status) && !is_regular_file(status)) refuse("something that is not a file has this name");
  if (::access(folder.c_str(), W_OK) != 0) refuse("its folder is read-only");
  if (exists(status) && ::access(file.c_str(), W_OK) != 0) refuse("the file is read-only");
  for (const Sheet& sheet : assets.sheets) {
    if (equivalent(file, sheet.image, ignored)) refuse("this is the scene's sprite '" + sheet.name + "'");
  }
}

void save_png(const sf::Image& image, const std::filesystem::path& file) {
  const auto append = [](void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  };
  const sf::Vector2i size(image.getSize());
  std::string bytes;
  if (stbi_write_png_to_func(append, &bytes, size.x, size.y, 4, image.getPixelsPtr(), 0) == 0) {
    throw Error("there is not enough memory to encode this image", {file.string()});
  }
  write_atomically(file, bytes);
}

}  // namespace troupe::app
