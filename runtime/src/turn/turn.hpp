// One object's turn: start, mail, timers, tick, sequences, stop. A host has one Turn, which serves its objects in
// sequence. It can read the whole store, but write only its own object and what its thread puts out.
#pragma once

#include "store/store.hpp"
#include "turn/scratch.hpp"

namespace troupe::detail {

/// Self is the public face of this class, and holds the calls that an object makes.
class Turn {
 public:
  Turn(const Store& world, Commons& shared, std::shared_ptr<ScriptVm>& hosts_vm)
      : store(world), commons(shared), vm(hosts_vm) {}

  /// Before a host's turns: says which thread's these will be.
  void move_to(Workspace& workspace, Outbox& outbox) {
    types_ = store.schema().types().data();
    marking_ = commons.notes.marks;
    workspace_ = &workspace;
    outbox_ = &outbox;
    kind_ = nullptr;
    most_sends_ = store.limits().sends;
    share_of_bytes_ = commons.allowances.share(Cost::bytes);
  }
  /// Plays the turn, and returns the next tick in which the object needs one even without mail.
  Tick play(Object& object, Slot slot, Inbox inbox);

  Slot slot() const { return slot_; }
  const Ref& ref() const { return store.population.ref(slot()); }
  Object& object() { return *object_; }
  Tick age() const { return age_; }
  const Kind& kind() const { return *kind_; }
  const Behaviour& behaviour() const { return *behaviour_; }
  std::size_t behaviour_index() const { return static_cast<std::size_t>(behaviour_ - kind_->behaviours.data()); }
  /// Of the message that is being handled.
  Ref sender() const { return step_ == Step::timer ? ref() : card_->sender(store.population); }
  const Scope& scope() const { return store.schema().scopes()[scope_number()]; }

  /// The object's own components, as Self gives them.
  const void* find(const RecordType& component) const {
    const void* row = workspace_->rows.window(component).find(component, slot_);
    return row != nullptr ? row : look_for(component);
  }
  const void* read(const RecordType& component) const;
  void* edit(const RecordType& component);
  void set(RecordView component);
  void remove(const RecordType& component);

  void send(const Address& to, RecordView message);
  void broadcast(std::string_view tag, RecordView message);
  Ref spawn(Blueprint&& blueprint);
  void die();
  void print(std::string_view line);
  /// Logs a call to the world, and numbers it.
  template <class Entry>
  void log_call(Entry&& entry) {
    workspace_->logs.add(order_++, std::forward<Entry>(entry));
  }
  /// For a call that logs many entries: fill(log) does so.
  template <class Fill>
  void log_as_one_call(Fill fill) {
    fill([this, order = order_++](auto entry) { workspace_->logs.add(order, std::move(entry)); });
  }
  /// For outputs that keep their order of calling by lying in one log, and so need no numbers.
  template <class Entry>
  void log(Entry&& entry) {
    workspace_->logs.add(first_order(), std::forward<Entry>(entry));
  }

  /// The one that is running.
  SequenceState& sequence() { return *running_; }
  bool is_running(SequenceId id) const { return running_ != nullptr && running_id_ == id; }
  /// Each of these three notes what it waits for. The caller then suspends it, but for a fork that has already ended.
  void wait(Tick ticks, const RecordType* awaited);
  void ask(const Address& to, RecordView question, Tick timeout);
  bool join(SequenceId fork);
  Self::Answer<AnyRecord> answer();
  void reply(RecordView message);

  /// A filtered `receive`. It considers message after message, and suspends if there are no more and it is not due.
  void listen(std::vector<const RecordType*> types, const std::optional<Address>& from, Tick timeout);
  Heard* consider();
  void stop_listening(Heard* taken);
  Envelope envelope_of(const Heard& heard) const;

  SequenceId fork(std::unique_ptr<Routine> routine);
  void cancel_fork(SequenceId fork);
  void switch_to(std::unique_ptr<Routine> routine);

  /// C++ has made something to wait for, and gets a warning unless it awaits that next.
  void expect_await(CallSite site) {
    if (unawaited_.line != 0) warn_of_unawaited();
    unawaited_ = site;
  }
  void awaited() { unawaited_.line = 0; }
  void suspend_coroutine(std::coroutine_handle<> innermost, CallSite site) {
    running_->innermost = innermost;
    running_->site = site;
    suspended_ = true;
  }

  /// Counts an output towards `tick_bytes`. Throws LimitError in a flood.
  void weigh(Int bytes) {
    if ((spent.bytes += bytes) > share_of_bytes_) overdraw_bytes(bytes);
  }
  /// Returns false in a flood.
  bool overdraw(Cost cost, Int amount);

  const Store& store;
  Commons& commons;
  std::shared_ptr<ScriptVm>& vm;  ///< Null until one of the host's objects runs a script.
  Spent spent;

 private:
  struct Progress {
    std::uint32_t letters_read = 0;
    std::uint32_t timers_fired = 0;
    std::uint32_t handled = 0;
    std::uint32_t skipped = 0;
    bool dying = false;
    bool overdrawn = false;
    // So that an ordinary turn ends with few tests.
    bool unfinished = false;  ///< It is dying, or has edits to check.
    bool loose_ends = false;
  };

  /// Most kinds have one behaviour, whose code a turn calls straight from here, unless a tracer is marking each step.
  /// `behaviour_` then stays as take_up() has set it.
  struct Lone {
    explicit operator bool() const { return handlers != nullptr; }

    const KindDeclaration::Handle* handlers = nullptr;
    KindDeclaration::Hook tick = nullptr;
    void* shared = nullptr;
  };

  /// As Behaviour::state, for one whose struct is the first in the data.
  void* lone_state() const { return lone_.shared != nullptr ? lone_.shared : data_; }
  Order first_order() const { return order_ >> call_bits << call_bits; }
  std::uint16_t scope_number() const {
    if (store.schema().scopes().size() == 1) return 0;
    return behaviour_->scope != 0 ? behaviour_->scope : store.lifecycles[slot()].scope;
  }
  std::uint32_t deliveries() const { return progress_.letters_read + progress_.timers_fired; }
  SmallArray<SequenceState>& sequences();
  Letter open(const Postcard& card) const { return card.open(store.population); }

  // The steps, in turn.cpp.
  [[gnu::noinline]] void take_up(const Kind& kind);
  void take_steps(Object& object, Inbox inbox);
  template <class Work>
  auto as(const Behaviour& behaviour, Work work);
  [[gnu::noinline]] void start();
  [[gnu::noinline]] void finish(Inbox inbox);
  [[gnu::noinline]] void call(Step step, const Kind::Hooks& hooks);
  void tick();
  void read_mail(const Object& object, Inbox inbox);
  [[gnu::noinline]] void read_letter();
  bool deliver(const RecordType& type, void* message);
  bool deliver_copy(RecordView original);
  [[gnu::noinline]] void fire_timers();
  void run_sequences(const Object& object);
  [[gnu::noinline]] void run_all_sequences();
  void run_sequence(SequenceState& sequence, SequenceId id, void* own);
  [[gnu::noinline]] void renew_sequence(SequenceState& sequence, void* own);
  bool is_due(const SequenceState& sequence) const;
  bool resume(SequenceState& sequence, SequenceId id);
  void load_mirrors();
  void store_mirrors();
  void mark(const RecordType* type = nullptr, std::uint64_t source = 0, const void* timers_message = nullptr);
  Tick next_due(const Object& object) const;

  // In sequence.cpp.
  bool resume_coroutine(SequenceState& sequence);

  // In conversations.cpp.
  std::optional<Envelope> answerable() const;
  [[gnu::noinline]] void settle_question(const Letter& letter);
  bool offer_to_sequences(RecordView message, std::size_t up_to_rank);
  Heard* next_heard(const Listening& listening) const;

  // In forks.cpp.
  std::unique_ptr<Conversation> inheritance() const;
  Fork* find_fork(SequenceId id) const;
  void end_fork(Fork& fork);
  void run_forks();

  // What goes wrong, in failure.cpp.
  [[noreturn, gnu::noinline]] void fail_lacking(const RecordType& component) const;
  [[gnu::noinline]] void overdraw_bytes(Int bytes);
  void close_overdraft(Inbox inbox);
  [[gnu::cold, gnu::noinline]] void crash(Inbox inbox);
  [[gnu::noinline]] void bounce(Inbox letters);
  [[gnu::noinline]] void tie_loose_ends(Inbox inbox);
  [[gnu::cold, gnu::noinline]] void warn_of_unawaited();

  // In self.cpp.
  [[gnu::noinline]] const void* look_for(const RecordType& component) const;
  [[gnu::noinline]] const void* look_for_reading(const RecordType& component) const;
  [[gnu::noinline]] void* look_for_editing(const RecordType& component);
  void* check_later(const RecordType& component, void* row);
  void check_message(RecordView message);
  void send_unresolved(const Address& to, RecordView message);
  void send_with_ticket(const Address& to, RecordView message, Letter::Sort sort, Ticket ticket);

  Workspace* workspace_ = nullptr;
  Outbox* outbox_ = nullptr;
  Object* object_ = nullptr;
  Slot slot_ = no_slot;
  const RecordType* const* types_ = nullptr;  ///< The schema's, by id.
  Int most_sends_ = 0;
  Int share_of_bytes_ = 0;
  bool marking_ = false;
  bool suspended_ = false;
  const Kind* kind_ = nullptr;
  Lone lone_;
  Tick age_ = 0;
  void* data_ = nullptr;
  const Behaviour* behaviour_ = nullptr;
  const RecordType* handling_ = nullptr;
  const Postcard* card_ = nullptr;
  SequenceState* running_ = nullptr;
  SequenceId running_id_ = 0;
  CallSite unawaited_;
  Order order_ = 0;
  Step step_ = Step::start;
  Progress progress_;
};

/// What to report of the exception that is being handled. With no place of its own, it gets the fallback.
Problem current_problem(const Location& fallback);
Crashed crash_of(const Store& store, Slot slot, std::string during, Problem problem);

}  // namespace troupe::detail
