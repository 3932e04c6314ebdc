// One object's turn: start, mail, tick, sequences, stop. A host has one Turn, which serves its objects in sequence.
#pragma once

#include <span>

#include "model/lane.hpp"
#include "model/spending.hpp"

namespace troupe::detail {

struct State;

/// Self is the public face of this class, and holds the calls that an object makes.
class Turn {
 public:
  explicit Turn(State& world) : state(world) {}

  /// Plays the turn, and returns the next tick in which the object needs one even without mail.
  Tick play(Slot object_slot, Object& player, std::span<Letter*> inbox);

  /// Numbers a call to the world.
  Order next_order() { return order_++; }
  /// For outputs that keep their order of calling by lying in one lane, and so need no numbers.
  Order first_order() const { return order_ >> call_bits << call_bits; }
  /// As that, but after the turn's overdraft if it has one.
  Order print_order() const { return progress_.overdrawn ? order_ : first_order(); }
  Tick age() const;
  const Kind& kind() const { return *kind_; }
  const Behaviour& behaviour() const { return *behaviour_; }
  Ref sender() const { return *sender_; }
  bool dying() const { return progress_.dying; }
  void die();
  Ref spawn(Blueprint blueprint);

  /// The object's own components, as Self gives them.
  const void* find(const RecordType& component) const;
  const void* read(const RecordType& component) const;
  void* edit(const RecordType& component) const;
  void remove(const RecordType& component) const;

  /// The sequence of the behaviour that is being called.
  Strand& strand();
  /// Notes what the running sequence waits for. The caller then suspends it.
  void wait(Tick ticks, const RecordType* awaited);

  /// Calls since the turn began, to be held against the limits.
  struct Spent {
    Int sends = 0;
    Int spawns = 0;
    Int commands = 0;
    Int draws = 0;
    Int print_bytes = 0;
    Int steps = 0;
    Int bytes = 0;
  };
  /// Counts an output towards `tick_bytes`. Throws LimitError in a flood.
  void weigh(Int bytes);
  /// Returns false in a flood.
  [[gnu::noinline]] bool overdraw(Allowance& allowance, Int amount);

  State& state;
  Lane* lane = nullptr;
  Outbox* outbox = nullptr;
  Slot slot = no_slot;
  Object* object = nullptr;
  Spent spent;
  std::unique_ptr<Belongings> script_machine;

 private:
  struct Progress {
    std::uint32_t letters_read = 0;
    std::uint32_t handled = 0;
    std::uint32_t skipped = 0;
    bool dying = false;
    bool overdrawn = false;
  };

  /// A turn is elaborate if it starts with timers or sequences, has mirrored vars, or is being traced. Most turns of a
  /// crowd are not, and get a copy of these steps that never asks.
  template <bool Elaborate>
  void take_steps(std::span<Letter*> inbox);
  template <bool Elaborate, class Work>
  auto as(const Behaviour& behaviour, Work work);
  template <bool Elaborate>
  void call(Step step, const Kind::Hooks& hooks);
  template <bool Elaborate>
  void read_mail(std::span<Letter*> inbox);
  template <bool Elaborate>
  bool deliver(const RecordType& type, void* message, const Ref& from);
  void count_skipped();
  void mark(const RecordType* type = nullptr, std::uint64_t source = 0, const void* timers_message = nullptr);

  [[gnu::noinline]] void take_elaborate_steps(std::span<Letter*> inbox);
  [[gnu::noinline]] void call_rarely(Step step, const Kind::Hooks& hooks);
  [[gnu::noinline]] bool deliver_copy(const RecordType& type, Letter& letter);
  [[gnu::noinline]] bool offer_to_sequences(RecordView message, std::size_t up_to_rank);
  [[gnu::noinline]] void fire_timers();
  [[gnu::noinline]] void run_sequences();
  [[gnu::noinline]] void load_mirrors() const;
  [[gnu::noinline]] void store_mirrors() const;
  [[gnu::noinline]] void check_edits();
  [[gnu::noinline]] Tick next_due() const;
  [[gnu::noinline]] void bounce(std::span<Letter*> letters);
  [[gnu::noinline]] void close_overdraft(std::span<Letter*> inbox);
  [[gnu::noinline]] void crash(std::span<Letter*> inbox);
  Bounce bounce_of(const Letter& letter) const;

  const Kind* kind_ = nullptr;
  void* data_ = nullptr;
  const Behaviour* behaviour_ = nullptr;
  const Ref* sender_ = &nobody;
  const RecordType* handling_ = nullptr;
  Order order_ = 0;
  Step step_ = Step::start;
  Progress progress_;
};

/// What to report of the exception that is being handled. With no place of its own, it gets the fallback.
Problem current_problem(const Location& fallback);

}  // namespace troupe::detail
