#pragma once

#include <list>

#include "peers/peer.hpp"

namespace troupe::app {

/// It takes the first seat.
class Host final : public Peer {
 public:
  /// Throws Error if the scene cannot be played online.
  Host(std::unique_ptr<Wire> wire, std::string packed_scene, const Library& library, const Options& options,
       std::string release);

  void beat(Time now) override;
  void leave() override;

 private:
  /// A guest, whichever line it is on.
  struct Member {
    std::string token;
    SeatNumber seat;
    Line line = 0;
    Time heard_at{};
    Gauge gauge;
    std::size_t scene_bytes = 0;
    std::size_t scene_bytes_sent = 0;
    std::vector<Tick> known;  ///< Empty until it has loaded the scene.
    Tick checks_agreed = 0;
    Ending ending;  ///< Of a watcher's own part.
    int reports_in_this_beat = 0;
  };

  void hear(const Wire::Event& event);
  void greet(Line line, const Hello& hello);
  Member* enrol(const Hello& hello);
  void take_report(Member& member, const GuestReport& report);
  void compare_checks(Member& member, const GuestReport& report);
  void end(Ending::Why why, std::size_t seat, Tick tick);

  void mind_the_relay();
  void take_attendance();
  void play();
  void send_scene(Member& member);
  void send_report(const Member& member);

  std::string scene_;
  Tick last_tick_;
  std::list<Member> members_;
  std::map<Line, Time> strangers_;  ///< Lines with no member, and when each opened.
  std::optional<Time> began_at_;
  bool was_admitted_ = false;
  Time now_{};
  Time ended_at_{};
};

}  // namespace troupe::app
