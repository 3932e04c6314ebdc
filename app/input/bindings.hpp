// Which control gives which object which command: a scene's shipped bindings, with the user's laid over them. It needs
// no display. Plain values: any thread.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <troupe/scene.hpp>

#include "input/control.hpp"

namespace troupe::app {

/// The controls of each command of each object.
using Bindings = std::map<std::string, std::map<std::string, std::set<Control>>>;

/// Within the data folder.
inline constexpr const char* shipped_controls = "config/controls";

/// Where bindings come from.
struct BindingSources {
  std::filesystem::path shipped_folder;
  std::filesystem::path user_folder;  ///< A file here remaps the shipped one of the same name. May be empty.
  std::filesystem::path remapping;    ///< From --controls, in place of the user's file. May be empty.
  Files* disk = nullptr;              ///< For those two, where the scene's own files are only copies.
};

/// `name` is that of a shipped file, or a path that ends in ".toml", or "" for the default. Throws Error for a bad
/// file.
Bindings load_bindings(Files& files, const BindingSources& sources, const std::string& name,
                       const Location& named_at = {});

/// A warning for each name in a seat that the bindings lack, and so will never send anything to.
std::vector<Problem> unbound_in_seats(const Scene& scene, const Bindings& bindings);

}  // namespace troupe::app
