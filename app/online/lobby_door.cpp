#include "online/lobby_door.hpp"

#include "console/console.hpp"

namespace troupe::app {

bool LobbyDoor::is_wanted() {
  if (session_.scene().online.scene.empty()) return false;
  const bool is_asking = !session_.world().snapshot().tagged(tag).empty();
  const bool is_past = session_.is_resuming() || session_.tick() < session_.furthest();
  is_answered_ = is_asking && is_answered_;
  return is_asking && !is_answered_ && !is_past;
}

std::optional<Playable> LobbyDoor::next(const Playable& scene) {
  if (session_.over() || (!lobby_ && !is_wanted())) return std::nullopt;
  const Snapshot world = session_.world().snapshot();
  const Ref asker = world.tagged(tag).front();
  if (!lobby_) lobby_.emplace(options_, library_, session_.scene().online.scene, luggage_of(asker));
  if (std::optional<Playable> playable = lobby_->next()) return playable;
  finish();
  is_answered_ = true;
  session_.press(world.name(asker), {"back", true});
  session_.press(world.name(asker), {"back", false});
  return scene;
}

void LobbyDoor::finish() {
  if (lobby_) lobby_->finish();
  lobby_.reset();
}

std::vector<std::string> LobbyDoor::luggage_of(Ref asker) const {
  const std::string& path = session_.scene().online.luggage;
  const std::size_t dot = path.find('.');
  const AnyRecord component = path.empty() ? AnyRecord() : session_.world().snapshot().find(asker, path.substr(0, dot));
  if (!component) return {};
  const Value value = component.type().field(path.substr(dot + 1)).get(component.data());
  const auto* items = std::get_if<std::vector<std::string>>(&value);
  if (items == nullptr) throw Error("the luggage '" + path + "' is not a list of strings", {session_.scene().file});
  return *items;
}

}  // namespace troupe::app
