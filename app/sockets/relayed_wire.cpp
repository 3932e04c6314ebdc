// A host's wire through a relay: the lines of all its guests, carried on its one line to the relay.
#include <set>
#include <utility>

#include "sockets/dialler.hpp"
#include "sockets/sockets.hpp"

namespace troupe::app {
namespace {

class RelayedWire final : public Wire {
 public:
  RelayedWire(const std::string& relay, const std::string& room)
      : relay_(relay, {.room = room, .owner = make_token()}) {}

  std::vector<Event> poll(Time now) override {
    std::vector<Event> events;
    for (const Event& event : relay_.poll(now)) {
      if (event.what == Event::What::packet) {
        if (auto relayed = decode<Relayed>(event.bytes)) take(std::move(*relayed), event.delivery, events);
        continue;
      }
      trunk_ = event.what == Event::What::opened ? event.line : 0;
      for (const auto& guest : std::exchange(lines_, {})) events.push_back({Event::What::closed, guest.second});
    }
    return events;
  }

  void send(Line line, Delivery delivery, std::string_view bytes) override {
    if (const auto guest = find(line); guest != lines_.end()) {
      relay_.send(trunk_, delivery, encode(Relayed{Event::What::packet, guest->first, std::string(bytes)}));
    }
  }

  void close(Line line) override {
    const auto guest = find(line);
    if (guest == lines_.end()) return;
    relay_.send(trunk_, Delivery::reliable, encode(Relayed{Event::What::closed, guest->first}));
    lines_.erase(guest);
  }

  void flush() override { relay_.flush(); }

  Admission admission() const override {
    const bool is_cut_off = trunk_ == 0 && relay_.admission() == Admission::admitted;
    return is_cut_off ? Admission::unanswered : relay_.admission();
  }

 private:
  static constexpr std::size_t most_lines = 64;

  std::map<Line, Line>::iterator find(Line line) {
    return std::ranges::find(lines_, line, [](const auto& guest) { return guest.second; });
  }

  void take(Relayed relayed, Delivery delivery, std::vector<Event>& events) {
    const bool is_new = relayed.what == Event::What::opened;
    if (is_new && (lines_.size() == most_lines || !lines_.emplace(relayed.line, ++last_line_).second)) return;
    const auto guest = lines_.find(relayed.line);
    if (guest == lines_.end() || relayed.what > Event::What::closed) return;
    events.push_back({relayed.what, guest->second, delivery, std::move(relayed.bytes)});
    if (relayed.what == Event::What::closed) lines_.erase(guest);
  }

  Dialler relay_;
  Line trunk_ = 0;
  std::map<Line, Line> lines_;  ///< Ours, by the relay's, which begin again if it is restarted.
  Line last_line_ = 0;
};

}  // namespace

Listening listen_through_relay(const std::string& relay, const std::string& room) {
  return {std::make_unique<RelayedWire>(relay, room), relay};
}

}  // namespace troupe::app
