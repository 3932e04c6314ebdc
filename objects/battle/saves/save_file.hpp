// The campaign's save, which lives outside the world: it goes in as input, and is written when the campaign's
// `progress` changes. Use a SaveFile between ticks, from one thread at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <troupe/world.hpp>

#include "battle/content/content.hpp"
#include "battle/rules/screens.hpp"

namespace troupe::battle {

/// Trouble with the file never stops the game. It is reported, here and on the title screen, and nothing is overwritten
/// that could not be read: a damaged file is set aside, and one from a later release is left alone. Cards whose
/// chips are not here are no damage: they stay in the progress, as blanks.
class SaveFile {
 public:
  using Report = std::function<void(const std::string&)>;

  SaveFile(std::filesystem::path file, SharedContent content, Report report)
      : file_(std::move(file)), content_(std::move(content)), report_(std::move(report)) {}

  /// Call after every tick.
  void operator()(World& world);

 private:
  /// Gives what the file holds, if anything. Afterwards the file is either safe to replace, or `writable_` is false.
  std::optional<Progress> inspect(World& world);
  void tell_of_absences(World& world, const Progress& progress) const;
  void write(World& world, const Progress& progress);
  void complain(World& world, const std::string& briefly, const std::string& details) const;

  std::filesystem::path file_;
  SharedContent content_;
  Report report_;
  std::optional<Progress> known_;
  bool writable_ = true;
};

}  // namespace troupe::battle
