// Turns what a tick left in the logs into events, in an order that depends on nothing but the run.
#include <troupe/tools/tracer.hpp>

#include <troupe/builtins.hpp>

#include "probes/causes.hpp"
#include "probes/letters.hpp"

namespace troupe::tools {

using namespace detail;
using What = Event::What;

class Tracer::Follower final : public Probe {
 public:
  explicit Follower(const State& state)
      : Probe({.marks = true}), state_(state), store_(state.store), population_(store_.population) {}

  void after(Phase phase, const State&) override {
    if (phase == Phase::waiting) {
      events.clear();
      tick_ = store_.tick;
      add_spawns_from_outside();
    } else if (phase == Phase::input) {
      ++tick_;
      for (const Letter& letter : posted(input_class, notice_class - 1)) add_letter(What::input, letter, {});
    } else if (phase == Phase::output) {
      add_turns_and_commit();
    }
  }

  std::vector<Event> events;

 private:
  void add_turns_and_commit() {
    causes_.read_marks(store_, state_.scratch, [&](const Mark& mark, const Cause& cause) {
      const std::string name = population_.name(mark.slot);
      return add({What::timer, name, name, mark.type->name(), cause, mark.timers_message});
    });
    add_crashes();
    find_killers();
    add_deaths(false);
    add_spawns();
    add_deaths(true);
    add_bounces();
    causes_.empty_inboxes();
    add_messages();
    for (const Letter& letter : posted(notice_class, mail_class - 1))
      add_letter(What::notice, letter, cause_of_notice(letter));
    for (const auto& [asker, asking] : state_.changes.deadlocked) {
      add({What::deadlock, name(asking.asked), name(asker), asking.type});
    }
    births_seen_ = population_.births();
  }

  Int add(Event event) {
    event.tick = tick_;
    event.id = ++last_id_;
    events.push_back(std::move(event));
    return last_id_;
  }

  std::string name(Ref object) const { return Snapshot(store_).name(object); }
  Past& past(Ref object) { return causes_.past(RefCodec::slot(object)); }

  void add_spawn(Slot slot, Cause cause) {
    const std::string parent = name(store_.beginnings[slot].parent);
    const Int id = add({What::spawn, population_.name(slot), parent, population_.kind(slot).name, std::move(cause)});
    causes_.past(slot) = {.latest = id};
  }

  void add_spawns_from_outside() {
    while (births_seen_ < population_.births()) add_spawn(population_.everyone().find(++births_seen_), {});
  }

  void add_spawns() {
    std::map<Birth, Int> crashes;
    for (const Slot slot : state_.changes.departed) crashes[population_.birth(slot)] = causes_.past(slot).crash;
    for (const Slot slot : state_.changes.newborn) {
      const Ref ref = population_.ref(slot);
      const bool restarted = RefCodec::origin(ref) == Origin::restart;
      add_spawn(slot, restarted ? Cause{.event = crashes[RefCodec::parent(ref)]} : causes_.of_call(spawn_calls_[ref]));
    }
  }

  /// The reports of systems come after those of objects.
  void add_crashes() {
    const auto of_objects = state_.scratch.gather<Crashed>();
    for (std::size_t index = 0; index < state_.output.last_tick.crashes.size(); ++index) {
      const Crash& crash = state_.output.last_tick.crashes[index];
      const bool of_object = index < of_objects.size();
      const Cause cause = of_object ? causes_.of_call(of_objects[index]->order) : Cause();
      const Int id = add({What::crash, crash.object, "", crash.kind, cause, {}, crash.outcome, crash.problem});
      if (of_object) causes_.past(of_objects[index]->what.slot).crash = id;
    }
  }

  /// Finds the call that ended each object: its own die(), the first kill(), or the spawn that took its name.
  void find_killers() {
    fatal_calls_.clear();
    spawn_calls_.clear();
    for (const auto* ending : state_.scratch.gather<Ending>()) {
      const auto [slot, fate] = ending->what;
      if (fate == store_.lifecycles[slot].fate) fatal_calls_.try_emplace(slot, ending->order);
    }
    for (const auto* spawn : state_.scratch.gather<Spawn>()) spawn_calls_[spawn->what.ref] = spawn->order;
    std::map<std::string, Order> next_holders;
    for (auto slot = state_.changes.newborn.rbegin(); slot != state_.changes.newborn.rend(); ++slot) {
      Order& next = next_holders[population_.name(*slot)];
      if (next != 0) fatal_calls_.try_emplace(*slot, next);
      next = spawn_calls_[population_.ref(*slot)];
    }
    for (const Slot slot : state_.changes.departed) {
      const Order next = store_.lifecycles[slot].fate == Fate::replaced ? next_holders[population_.name(slot)] : 0;
      if (next != 0) fatal_calls_.try_emplace(slot, next);
    }
  }

  void add_deaths(bool of_newborn) {
    for (const Slot slot : state_.changes.departed) {
      if ((population_.birth(slot) > births_seen_) != of_newborn) continue;
      const Lifecycle& life = store_.lifecycles[slot];
      Event death{What::death, population_.name(slot), "", population_.kind(slot).name};
      death.reason = describe(life.fate);
      if (life.fate == Fate::crashed) {
        death.cause.event = causes_.past(slot).crash;
      } else if (const auto call = fatal_calls_.find(slot); call != fatal_calls_.end()) {
        death.cause = causes_.of_call(call->second);
        death.by = population_.name(causes_.caller(call->second));
      } else if (life.linked) {
        death.cause.event = past(store_.beginnings[slot].parent).death;
        death.by = name(store_.beginnings[slot].parent);
      }
      causes_.past(slot).death = add(std::move(death));
    }
  }

  void add_dead_letter(Ref sender, std::string to, const RecordType& type, Int letter) {
    const Int id = add({What::dead_letter, to, name(sender), type.name(), {.event = letter}});
    if (population_.find(sender) != no_slot) past(sender).dead_letters.push_back({id, std::move(to), type.name()});
  }

  static std::string role_of(const Letter& letter) {
    constexpr std::array roles{"", "", "", "question", "answer", "gone"};
    return roles.at(std::size_t(letter.sort));
  }

  void add_bounces() {
    for (const auto* entry : state_.scratch.gather<Bounce>()) {
      const Bounce& bounce = entry->what;
      add_dead_letter(bounce.sender, population_.name(bounce.receiver), *bounce.type,
                      causes_.take_unread(store_, bounce));
    }
  }

  void add_messages() {
    std::vector<Letter> delivered = posted(mail_class, ~Order{0});
    auto next = delivered.begin();
    const auto add_up_to = [&](Order order) {
      for (; next != delivered.end() && next->order <= order; ++next) {
        add_letter(What::message, *next, cause_of_message(*next));
      }
    };
    each_lost_letter(store_, state_.scratch, [&](const Letter& letter, const std::string& to) {
      add_up_to(letter.order);
      const RecordView message = letter.message(store_.schema());
      const Int id = add({What::message, to, name(*letter.from), message.type->name(), cause_of_message(letter),
                          message, role_of(letter)});
      add_dead_letter(*letter.from, to, *message.type, id);
    });
    add_up_to(~Order{0});
  }

  std::vector<Letter> posted(Order lowest, Order highest) const {
    std::vector<Letter> letters = state_.mailroom.posted_in_order(population_);
    std::erase_if(letters, [&](const Letter& letter) { return letter.order < lowest || letter.order > highest; });
    return letters;
  }

  void add_letter(What what, const Letter& letter, Cause cause) {
    const RecordView message = letter.message(store_.schema());
    const Int id = add({what, population_.name(letter.to), name(*letter.from), message.type->name(), std::move(cause),
                        message, role_of(letter)});
    causes_.past(letter.to).inbox.emplace(letter.order, id);
  }

  /// A system's mail, such as a contact, is put down to the first other object that it names.
  Cause cause_of_message(const Letter& letter) {
    if (*letter.from) return causes_.of_call(letter.order);
    const RecordView message = letter.message(store_.schema());
    for (const Field& field : message.type->fields()) {
      if (field.type != FieldType::ref) continue;
      const Slot other = population_.recall(std::get<Ref>(field.get(message.data)));
      if (other != no_slot && other != letter.to) return {.after = causes_.past(other).latest};
    }
    return {};
  }

  Cause cause_of_notice(const Letter& letter) {
    const AnyRecord notice = letter.message(store_.schema());
    if (const auto* refusal = notice.as<SpawnFailed>()) return causes_.of_call(spawn_calls_[refusal->ref]);
    if (const auto* down = notice.as<Down>()) {
      return {.event = population_.recall(down->ref) == no_slot ? 0 : past(down->ref).death};
    }
    // Of a question that nobody waits on any more, no notice comes.
    const Undelivered& lost = *notice.as<Undelivered>();
    for (auto& untold = causes_.past(letter.to).dead_letters; !untold.empty();) {
      const Past::DeadLetter first = std::move(untold.front());
      untold.pop_front();
      if (first.to == lost.to && first.type == lost.type) return {.event = first.event};
    }
    return {};
  }

  const State& state_;
  const Store& store_;
  const Population& population_;
  Causes causes_;
  std::map<Slot, Order> fatal_calls_;
  std::map<Ref, Order> spawn_calls_;
  Tick tick_ = 0;
  Int last_id_ = 0;
  Birth births_seen_ = 0;
};

Tracer::Tracer(World& world) : follower_(std::make_shared<Follower>(state_of(world))) {
  state_of(world).probes.attach(follower_);
}

const std::vector<Event>& Tracer::events() const { return follower_->events; }

}  // namespace troupe::tools
