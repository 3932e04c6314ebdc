// Key presses and mouse movements from a file, in lines of:
//     TICK OBJECT COMMAND down|up
//     TICK pointer move|press|release X Y [BUTTON]
//     TICK pointer leave
//     TICK OBJECT AXIS at NUMBER
//     TICK OBJECT types text "TEXT"
#pragma once

#include <filesystem>
#include <map>

#include <troupe/builtins.hpp>
#include <troupe/mouse.hpp>
#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe::app {

class InputFile {
 public:
  InputFile() = default;
  /// Throws Error with every bad line.
  explicit InputFile(const std::filesystem::path& file);

  bool uses_mouse() const { return !mouse_events_.empty(); }
  /// A warning for each command that looks misspelt beside the scene's key bindings for its object.
  std::vector<Problem> misspelt(const Scene& scene, Files files = {}) const;
  /// A warning for each name that passes the test.
  std::vector<Problem> warn_of_names(const std::function<bool(const std::string&)>& test, std::string_view why) const;
  /// Each with the name of its object, by tick.
  const std::multimap<Tick, std::pair<std::string, Command>>& commands() const { return commands_; }
  /// Gives the world and its mouse the input for the next tick.
  void feed(World& world, Mouse& mouse, bool signals);
  /// A warning for each name that nobody had on any of its lines so far.
  std::vector<Problem> unheard() const;

 private:
  struct Receiver {
    Location first_named;
    std::map<std::string, Location> commands;  ///< Each with its first line.
    bool tried = false;
    bool found = false;
  };

  void add(const std::vector<std::string>& words, const Location& line);

  std::multimap<Tick, std::pair<std::string, Command>> commands_;
  std::multimap<Tick, MouseEvent> mouse_events_;
  std::map<std::string, Receiver> receivers_;
};

}  // namespace troupe::app
