#pragma once

#include "peers/peer.hpp"

namespace troupe::app {

/// It takes the next free seat, or with Options::watch none.
class Guest final : public Peer {
 public:
  /// The token is this guest's alone, and hard to guess.
  Guest(std::unique_ptr<Wire> wire, std::string token, Library library, const Options& options, std::string release);

  void beat(Time now) override;
  void leave() override;

 private:
  void hear(const Wire::Event& event);
  void take(const Refusal& refusal);
  void take(const Welcome& welcome);
  void take(const ScenePart& part);
  void take(const HostReport& report);
  void give_up(Failure failure);

  void keep_knocking();
  void mind_the_silence();
  void play();
  void send_report();

  std::string token_;
  Library library_;
  Options options_;
  Line line_ = 0;
  std::optional<Welcome> welcome_;
  bool is_welcome_on_this_line_ = false;
  std::string scene_;
  Gauge gauge_;
  Ending hosts_ending_;
  Tick input_acknowledged_ = 0;
  Tick checks_agreed_ = 0;
  bool has_taken_seat_ = false;
  Time now_{};
  std::optional<Time> heard_at_;
  std::optional<Time> ended_at_;
};

}  // namespace troupe::app
