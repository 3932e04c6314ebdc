// A peer on the real network and the real clock, which tells the terminal how things stand. Use it from one thread at a
// time.
#pragma once

#include "peers/peer.hpp"
#include "playback/simulation.hpp"

namespace troupe::app {

class OnlineGame {
 public:
  /// Hosts the scene if the options have `listen` or `relay`, and otherwise joins the address. Throws Error.
  OnlineGame(Options options, const Library& library);

  Peer& peer() { return *peer_; }
  bool is_host() const { return !options_.listen.empty() || !options_.relay.empty(); }
  bool is_relayed() const { return !options_.relay.empty(); }
  const std::string& address() const { return address_; }
  const std::string& code() const { return options_.code; }
  /// What a friend types to join.
  std::string invitation() const;

  /// Sixty times a second.
  void beat();
  /// For a window, once the match has started. Throws Error if the host's pictures or sounds are bad.
  Playable playable();
  /// Plays with no window until the match is over, or Ctrl-C.
  void play_out();
  /// Leaves if it has not yet, prints the summary, and returns the exit status.
  int finish();

 private:
  void host(const Library& library);
  void tell_changes();
  std::vector<Notice> notices() const;

  Options options_;
  std::filesystem::path data_folder_;
  std::string address_;
  std::unique_ptr<Peer> peer_;
  std::string last_told_;
  bool has_invited_ = false;
  bool told_of_lockstep_ = false;
};

}  // namespace troupe::app
