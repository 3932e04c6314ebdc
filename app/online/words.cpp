#include "online/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace troupe::app {
namespace {

/// A seat's name may come from a stranger.
std::string who(const Peer& peer, std::size_t seat) {
  if (peer.match() == nullptr || seat >= peer.match()->seating().logs.size()) return "the host";
  return fmt::format("'{}'{}", printable(peer.match()->seating().name(seat)), seat == 0 ? " (the host)" : "");
}

std::string those_who_are(const Peer& peer, std::initializer_list<Presence> presences) {
  std::vector<std::string> names;
  for (std::size_t seat = 0; seat < peer.status().seats.size(); ++seat) {
    if (std::ranges::count(presences, peer.status().seats[seat]) > 0) names.push_back(who(peer, seat));
  }
  return fmt::format("{}", fmt::join(names, " and "));
}

std::string ending_of(const Peer& peer) {
  const auto [why, seat, tick] = peer.status().ending;
  const bool is_own = seat == none_given || (peer.match() != nullptr && peer.match()->seat() == seat);
  switch (why) {
    case Ending::Why::left:
      return is_own ? "You have left the match." : fmt::format("The match is over: {} has left.", who(peer, seat));
    case Ending::Why::lost:
      return fmt::format("The match is over: {} is lost, after 30 seconds of silence.",
                         seat != 0 && peer.admission() != Admission::admitted ? "the relay" : who(peer, seat));
    case Ending::Why::differed:
      return fmt::format("The match is over: the game of {} differs from the host's at tick {}.",
                         seat == 0 ? "this watcher" : who(peer, seat), tick);
    default: return "The match is over.";
  }
}

}  // namespace

std::string standing_of(const Peer& peer) {
  const Peer::Status& status = peer.status();
  if (status.failure) return "No match: " + status.failure->text + '.';
  if (status.ending) return ending_of(peer);
  const bool is_host = peer.match() != nullptr && peer.match()->seat() == 0;
  if (is_host && peer.admission() != Admission::admitted)
    return status.started ? "Waiting up to 30 seconds for the relay, which is silent." : "Calling the relay.";
  if (const std::string silent = those_who_are(peer, {Presence::silent}); !silent.empty()) {
    const bool is_one = std::ranges::count(status.seats, Presence::silent) == 1;
    return fmt::format("Waiting up to 30 seconds for {}, who {} silent.", silent, is_one ? "is" : "are");
  }
  if (status.started) {
    const SeatNumber seat = peer.match()->seat();
    return seat ? fmt::format("Playing as {}.", who(peer, *seat)) : "Watching.";
  }
  if (status.seats.empty()) return status.ping > 0 ? "Fetching the host's scene." : "Calling the host.";
  return fmt::format("Waiting for {}.", those_who_are(peer, {Presence::empty, Presence::loading}));
}

std::string name_of(Presence presence) {
  switch (presence) {
    case Presence::loading: return "arriving";
    case Presence::ready: return "here";
    case Presence::silent: return "silent";
    default: return "empty";
  }
}

}  // namespace troupe::app
