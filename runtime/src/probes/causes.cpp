#include "probes/causes.hpp"

namespace troupe::detail {

void Causes::read_marks(const Store& store, const Scratch& scratch, const AddTimer& add_timer) {
  steps_.clear();
  const auto marks = scratch.gather<Mark>();
  for (auto first = marks.begin(); first != marks.end();) {
    const Slot slot = (*first)->what.slot;
    const auto end = std::find_if(first, marks.end(), [&](const auto* mark) { return mark->what.slot != slot; });
    read_turn(store, {first, end}, add_timer);
    remember_timers(store, {first, end});
    played_[(*first)->order >> call_bits] = slot;
    first = end;
  }
}

void Causes::read_turn(const Store& store, Marks marks, const AddTimer& add_timer) {
  const Slot slot = marks.front()->what.slot;
  Past& own = past(slot);
  std::multimap<Order, Int> unread = own.inbox;
  std::vector<Int> delivered{0};  // The events of the turn's letters and timers.
  bool had_input = false;
  tools::Cause cause;
  for (const auto* entry : marks) {
    const Mark& mark = entry->what;
    const bool is_mail = mark.step == Step::mail || mark.step == Step::timer;
    if (mark.step == Step::mail) {
      const auto letter = unread.lower_bound(mark.source);
      cause.event = letter != unread.end() && letter->first == mark.source ? unread.extract(letter).mapped() : 0;
    } else if (mark.step == Step::timer) {
      cause.event = add_timer(mark, own.timers[Timer(mark.source)]);
    } else if (mark.step != Step::stop) {  // Which goes with the step that called die().
      cause.event = delivered.at(mark.source);
    }
    if (is_mail) delivered.push_back(cause.event);
    cause.during = name_of(mark.step, mark.type);
    cause.after = cause.event == 0 ? own.latest : 0;
    steps_.push_back({entry->order, cause});

    // What an object does of its own accord is likelier to follow from a key than from what came after it in the inbox.
    const bool is_input = mark.step == Step::mail && mark.source < notice_class;
    const bool heeded = is_mail ? !store.population.kind(slot).handlers[mark.type->id()].empty() : cause.event != 0;
    if (!heeded || had_input) continue;
    own.latest = cause.event;
    had_input = is_input;
  }
}

void Causes::remember_timers(const Store& store, Marks marks) {
  const Slot slot = marks.front()->what.slot;
  const Timers* timers = store.objects[slot].timers();
  if (timers == nullptr || timers->last_id() == marks.front()->what.timers_set) return;
  std::map<Timer, tools::Cause> running;
  timers->each([&](const RunningTimer& timer) {
    const auto later =
        std::ranges::partition_point(marks, [&](auto* mark) { return mark->what.timers_set < timer.id; });
    running[timer.id] =
        later == marks.begin() ? past(slot).timers[timer.id] : steps_.rbegin()[marks.end() - later].what;
  });
  past(slot).timers = std::move(running);
}

tools::Cause Causes::of_call(Order order) const {
  const auto later = std::ranges::upper_bound(steps_, order, {}, &Ordered<tools::Cause>::order);
  return later != steps_.begin() && same_object(later[-1].order, order) ? later[-1].what : tools::Cause();
}

Int Causes::take_unread(const Store& store, const Bounce& bounce) {
  auto& inbox = past(bounce.receiver).inbox;
  const auto [first, end] = inbox.equal_range(bounce.letter);
  if (first == end) return 0;
  // What bounces off a living object is the newest letter, for which its mailbox had no room.
  return inbox.extract(store.population.alive(bounce.receiver) ? std::prev(end) : first).mapped();
}

void Causes::empty_inboxes() {
  for (const auto& turn : std::exchange(played_, {})) past(turn.second).inbox.clear();
}

}  // namespace troupe::detail
