#include "battle/saves/save_file.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <troupe/document.hpp>
#include <troupe/files.hpp>
#include <troupe/user_files.hpp>

#include "battle/content/cards.hpp"
#include "battle/content/reading.hpp"

namespace troupe::battle {
namespace {

constexpr Int save_version = 1;

Progress read_progress(const Node& document) {
  document.allow_only({"version", "shake", "folder", "spares", "ranks"});
  Progress progress{.folder = read_folder(document.at("folder")),
                    .spares = read_cards(document.at("spares")),
                    .shake = document.at("shake").boolean()};
  for (const Node& rank : document.at("ranks").entries()) {
    progress.cleared.push_back(rank.key());
    progress.ranks.push_back(rank.one_of({"S", "A", "B", "C"}));
  }
  return progress;
}

std::string to_toml(const Progress& progress) {
  DocumentDraft::Entries ranks;
  for (const std::string& id : progress.cleared) ranks.emplace(id, progress.rank_in(id));
  return format_document({.entries = {{"version", save_version},
                                      {"shake", progress.shake},
                                      {"folder", progress.folder},
                                      {"spares", progress.spares}},
                          .tables = {{"ranks", ranks}}});
}

}  // namespace

void SaveFile::operator()(World& world) {
  const auto* progress = world.snapshot().find<Progress>("campaign");
  if (progress == nullptr) return;
  if (world.totals().ticks == 1) {
    known_ = inspect(world).value_or(*progress);
    if (known_ != *progress) world.input("campaign", *known_);
    tell_of_absences(world, *known_);
  } else if (const auto before = std::exchange(known_, *progress); before && before != known_) {
    write(world, *progress);
  }
}

std::optional<Progress> SaveFile::inspect(World& world) {
  if (std::error_code ignored; !exists(file_, ignored)) return std::nullopt;
  try {
    Files files;
    const Node document = read_document(files, file_);
    if (document.at("version").integer(1) <= save_version) return read_progress(document);
    writable_ = false;
    complain(world, "A later release wrote your save. It is left alone, and this game will not be saved.",
             file_.generic_string());
  } catch (const Error& damage) {
    try {
      const std::string kept = set_aside(file_).filename().generic_string();
      complain(world, "Your save could not be read. It has been kept as " + kept + ".", damage.what());
    } catch (const Error& stuck) {
      writable_ = false;
      complain(world, "Your save could not be read or moved. This game will not be saved.", stuck.what());
    }
  }
  return std::nullopt;
}

void SaveFile::tell_of_absences(World& world, const Progress& progress) const {
  std::set<std::string_view> absent;
  for (const Cards* cards : {&progress.folder, &progress.spares}) {
    for (const std::string& card : *cards) {
      if (content_->find_chip(card) == nullptr) absent.insert(id_of(card));
    }
  }
  if (absent.empty()) return;
  complain(world, "Some of your chips are from a mod or pack that is not here. They are kept, and sit out.",
           fmt::format("{}: there is no chip {}", file_.generic_string(), fmt::join(absent, ", ")));
}

void SaveFile::write(World& world, const Progress& progress) {
  if (writable_) inspect(world);
  if (!writable_) return;
  try {
    write_atomically(file_, to_toml(progress));
  } catch (const Error& error) {
    complain(world, "Your progress could not be saved.", error.what());
  }
}

void SaveFile::complain(World& world, const std::string& briefly, const std::string& details) const {
  report_(printable(details + "\n" + briefly));
  world.input("campaign", SaveTrouble{briefly});
}

}  // namespace troupe::battle
