// The sequences of one object, and what each waits for. Its host touches them during turns, and the world during the
// commit.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include <troupe/detail/kind_declaration.hpp>

#include "base/small_array.hpp"
#include "store/timers.hpp"

namespace troupe::detail {

/// Makes the value if there is none yet. Most members of a crowd never need most of their parts.
template <class T>
T& opened(std::unique_ptr<T>& part) {
  if (!part) part = std::make_unique<T>();
  return *part;
}

/// An address that can be kept.
struct Destination {
  explicit Destination(const Address& to) : ref(to.ref), name(to.name), by_name(to.by_name) {}
  Address address() const { return by_name ? Address(name) : Address(ref); }

  Ref ref;
  std::string name;
  bool by_name;
};

/// Forks count up from 1, and the behaviours' own sequences down from -1.
using SequenceId = Int;

/// Names one of an object's questions.
struct Ticket {
  explicit operator bool() const { return number != 0; }
  bool operator==(const Ticket&) const = default;

  SequenceId sequence = 0;
  Int number = 0;
};

/// All that it takes to answer a message. Plain mail has no ticket.
struct Envelope {
  Ref from;
  Ticket ticket;
};

/// How far a sequence has read: the object's age, and the count of that turn's letters and timers.
using Bookmark = std::pair<Tick, std::uint32_t>;

struct Asking {
  Int number;
  std::string type;
  Ref asked;  ///< Known once the tick has been committed.
  Tick posted_at = forever;
  bool in_ring = false;  ///< And reported as such.
  bool settled = false;  ///< An answer is on its way, or word that none will come.
  bool gone = false;     ///< That word has come.
};

struct Listening {
  std::vector<const RecordType*> types;
  std::optional<Destination> from;
  Bookmark looked;
};

struct Joining {
  SequenceId fork;
};

/// What a sequence needs only once it receives, asks or joins.
struct Conversation {
  [[gnu::noinline]] void drop_caught() { caught = {}; }
  std::optional<Envelope> received;  ///< What `reply` answers.
  Bookmark taken;
  std::uint32_t woken_by = 0;  ///< Which of this turn's letters and timers, for a tracer.
  Received<AnyRecord> caught;
  std::variant<std::monostate, Asking, Listening, Joining> wait;
};

struct SequenceState {
  /// Null unless that is what it waits for.
  template <class Wait>
  Wait* waits() {
    return conversation ? std::get_if<Wait>(&conversation->wait) : nullptr;
  }
  template <class Wait>
  const Wait* waits() const {
    return conversation ? std::get_if<Wait>(&conversation->wait) : nullptr;
  }

  [[gnu::noinline]] void end() { *this = {.successor = std::move(successor), .due = forever}; }
  Problem waiting_at() const { return innermost ? Problem{site.location()} : routine->waiting_at(); }
  /// The message that it has waited for, if that has come.
  Received<AnyRecord> take_caught() const {
    return conversation ? std::exchange(conversation->caught, {}) : Received<AnyRecord>();
  }

  std::unique_ptr<Routine> routine;
  std::unique_ptr<SequenceState> successor;  ///< Set by a switch.
  Tick due = 0;                              ///< An age, as with timers.
  const RecordType* awaited = nullptr;
  std::unique_ptr<Conversation> conversation;
  // Of a C++ coroutine, once it has waited. They are here so that an ordinary turn need not look at the routine.
  std::coroutine_handle<> innermost;
  CallSite site;
};

struct Fork {
  SequenceId id;
  std::size_t behaviour;
  SequenceState state;
  std::vector<SequenceId> joiners;
  bool ended = false;  ///< It may be running still, and so is swept away only after the turn's sequences.
};

struct Forks {
  Fork* find(SequenceId id) const {
    const auto found = std::ranges::lower_bound(all, id, {}, [](const auto& fork) { return fork->id; });
    return found != all.end() && (*found)->id == id && !(*found)->ended ? found->get() : nullptr;
  }

  std::vector<std::unique_ptr<Fork>> all;  ///< In order of forking.
  Int last_number = 0;                     ///< Of a fork or a question.
};

/// What an object will do in later turns.
struct Pending : InBlock {
  static SequenceId id_of_run(std::size_t behaviour) { return -1 - SequenceId(behaviour); }

  /// Null if it has ended, or a switch is about to replace it.
  SequenceState* find(SequenceId id) {
    if (id > 0) return forks && forks->find(id) != nullptr ? &forks->find(id)->state : nullptr;
    const auto behaviour = std::size_t(-1 - id);
    return behaviour < sequences.size() && !sequences[behaviour].successor ? &sequences[behaviour] : nullptr;
  }

  /// Null unless the kind has one behaviour, whose own sequence has begun and is not being replaced. Forks are apart.
  SequenceState* lone_sequence() {
    SequenceState& first = sequences.few().front();
    return first.routine && !first.successor ? &first : nullptr;
  }
  [[gnu::noinline]] Tick next_due_of_sequences() {
    Tick due = forever;
    each_sequence([&](const SequenceState& waiting, SequenceId /*id*/, std::size_t /*behaviour*/) {
      due = std::min(due, waiting.successor ? 0 : waiting.due);
    });
    return due;
  }

  /// The sequence that still waits on this question, or null.
  SequenceState* asker(Ticket ticket) {
    SequenceState* sequence = find(ticket.sequence);
    const Asking* asking = sequence != nullptr ? sequence->waits<Asking>() : nullptr;
    return asking != nullptr && asking->number == ticket.number ? sequence : nullptr;
  }

  /// Visits (sequence, id, index of its behaviour): the behaviours' own, and then the forks.
  template <class Visit>
  void each_sequence(Visit visit) {
    for (std::size_t index = 0; SequenceState & sequence : sequences) {
      visit(sequence, id_of_run(index), index);
      ++index;
    }
    if (!forks) return;
    for (const auto& fork : forks->all) {
      if (!fork->ended) visit(fork->state, fork->id, fork->behaviour);
    }
  }
  template <class Visit>
  void each_sequence(Visit visit) const {
    const_cast<Pending*>(this)->each_sequence(
        [&](const SequenceState& sequence, SequenceId id, std::size_t behaviour) { visit(sequence, id, behaviour); });
  }

  std::unique_ptr<Timers> timers;
  std::unique_ptr<Forks> forks;
  /// A checkpoint puts this on sequences that it cannot copy, and the object's next turn breaks it.
  mutable std::uint64_t seal = 0;
  SmallArray<SequenceState> sequences;  ///< None, or one for each behaviour.
};

}  // namespace troupe::detail
