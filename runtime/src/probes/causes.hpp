// The tracer's memory of which event led to which. The world's thread only.
#pragma once

#include <deque>
#include <list>
#include <map>

#include <troupe/tools/tracer.hpp>

#include "store/store.hpp"
#include "turn/scratch.hpp"

namespace troupe::detail {

/// What is remembered of one object.
struct Past {
  struct DeadLetter {
    Int event;
    std::string to;
    std::string type;
  };

  Int latest = 0;  ///< The last message that it handled, or else its spawn.
  Int crash = 0;
  Int death = 0;
  /// Its unread mail by order. A paused object can have several letters with one order, from different ticks.
  std::multimap<Order, Int> inbox;
  std::map<Timer, tools::Cause> timers;
  std::list<DeadLetter> dead_letters;  ///< Those of which it has yet to be told.
};

/// Works out, from the marks that turns left, what each of their steps was in answer to.
class Causes {
 public:
  /// Adds the event of a timer that has fired, and returns its id.
  using AddTimer = std::function<Int(const Mark&, const tools::Cause& of_setting)>;

  Past& past(Slot slot) {
    if (slot >= pasts_.size()) pasts_.resize(slot + 1);
    return pasts_[slot];
  }

  void read_marks(const Store& store, const Scratch& scratch, const AddTimer& add_timer);
  /// Of the call with this order, in the tick whose marks were read last.
  tools::Cause of_call(Order order) const;
  Slot caller(Order order) const { return played_.at(order >> call_bits); }
  /// The event of a letter that the object will never read.
  Int take_unread(const Store& store, const Bounce& bounce);
  /// Once the unread have been taken: all who had a turn are done with their mail.
  void empty_inboxes();

 private:
  using Marks = std::span<const Ordered<Mark>* const>;

  void read_turn(const Store& store, Marks marks, const AddTimer& add_timer);
  void remember_timers(const Store& store, Marks marks);

  std::deque<Past> pasts_;
  std::vector<Ordered<tools::Cause>> steps_;
  std::map<Order, Slot> played_;  ///< By the part of an order that names the object.
};

}  // namespace troupe::detail
