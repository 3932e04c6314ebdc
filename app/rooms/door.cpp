#include "rooms/door.hpp"

#include "console/console.hpp"

namespace troupe::app {
namespace {

constexpr std::string_view lobby_tag = "wants_lobby";
constexpr std::string_view mods_tag = "troupe:mods";
constexpr std::string_view replays_tag = "troupe:replays";

}  // namespace

std::optional<Door::Knock> Door::knock() const {
  for (const std::string_view tag : {lobby_tag, mods_tag, replays_tag}) {
    if (tag == lobby_tag && session_.scene().online.scene.empty()) continue;
    const auto askers = session_.world().snapshot().tagged(tag);
    if (!askers.empty()) return Knock{askers.front(), tag};
  }
  return std::nullopt;
}

bool Door::is_wanted() {
  const bool is_asking = knock().has_value();
  const bool is_past = session_.is_resuming() || session_.tick() < session_.furthest();
  is_answered_ = is_asking && is_answered_;
  return is_asking && !is_answered_ && !is_past;
}

std::optional<Playable> Door::next(const Playable& scene) {
  const bool is_open = lobby_ || shelves_;
  const std::optional<Knock> asking = knock();
  if (session_.over() || !asking || (!is_open && !is_wanted())) return std::nullopt;
  if (!is_open) open(*asking);
  if (std::optional<Playable> playable = lobby_ ? lobby_->next() : shelves_->next()) return playable;
  finish();
  is_answered_ = true;
  const std::string name(session_.world().snapshot().name(asking->asker));
  session_.press(name, {"back", true});
  session_.press(name, {"back", false});
  return scene;
}

void Door::open(const Knock& knock) {
  if (knock.tag == lobby_tag) {
    lobby_.emplace(options_, library_, session_.scene().online.scene, luggage_of(knock.asker));
  } else {
    shelves_.emplace(knock.tag == mods_tag ? Shelves::Of::mods : Shelves::Of::replays, options_, library_,
                     session_.recording());
  }
}

void Door::finish() {
  if (lobby_) lobby_->finish();
  lobby_.reset();
  shelves_.reset();
}

std::vector<std::string> Door::luggage_of(Ref asker) const {
  const std::string& path = session_.scene().online.luggage;
  const std::size_t dot = path.find('.');
  const AnyRecord component = path.empty() ? AnyRecord() : session_.world().snapshot().find(asker, path.substr(0, dot));
  if (!component) return {};
  const Value value = component.type().field(path.substr(dot + 1)).get(component.data());
  const auto* items = std::get_if<std::vector<std::string>>(&value);
  if (items == nullptr)
    throw Error("the luggage '" + path + "' is not a list of strings", {session_.scene().file.generic_string()});
  return *items;
}

}  // namespace troupe::app
