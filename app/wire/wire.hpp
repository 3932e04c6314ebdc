// What carries a match's packets. A host's wire has a line to each guest, and a guest's one line to the host, which it
// dials again whenever that drops. Use a wire from one thread at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::app {

/// Since any fixed moment. It is always passed in, so that a test can make it up.
using Time = std::chrono::milliseconds;
/// Names one connection, and is never used for another.
using Line = std::uint32_t;

inline constexpr std::size_t largest_packet = 96 << 10;

/// A reliable packet arrives in order, unless its line closes. Any other may be lost, late or doubled.
enum class Delivery : std::uint8_t { reliable, unreliable };

/// What the far end last said to a knock.
enum class Admission : std::uint8_t {
  unanswered,
  other_release,
  knock_again,
  admitted,
  wrong_code,
  no_room,
  taken,
  full
};

class Wire {
 public:
  struct Event {
    enum class What : std::uint8_t { opened, packet, closed };

    What what;
    Line line;
    Delivery delivery = Delivery::reliable;
    std::string bytes;
  };

  virtual ~Wire() = default;

  /// Never waits.
  virtual std::vector<Event> poll(Time now) = 0;
  /// These two pass over a line that has closed. No event follows a `close`.
  virtual void send(Line line, Delivery delivery, std::string_view bytes) = 0;
  virtual void close(Line line) = 0;
  /// Sends what has been queued.
  virtual void flush() = 0;
  virtual Admission admission() const { return Admission::admitted; }
};

}  // namespace troupe::app
