// Reads a font's measures. Runs on the thread that loads the scene.
#pragma once

#include <troupe/files.hpp>
#include <troupe/typesetting.hpp>

namespace troupe::detail {

/// Throws Error for a bad file.
inline Assets::Font load_font(Files& files, std::string name, const std::filesystem::path& file) {
  Assets::Font font = type::Face(files.bytes(file), {file.generic_string()}).metrics();
  font.name = std::move(name);
  font.file = file;
  return font;
}

}  // namespace troupe::detail
