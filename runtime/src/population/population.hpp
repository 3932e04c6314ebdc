// Who is alive, under which name, in which slot. Only the commit changes it; turns read it from any thread.
#pragma once

#include <string>

#include "base/paged.hpp"
#include "base/prefetch.hpp"
#include "population/name_index.hpp"
#include "population/roster.hpp"

namespace troupe::detail {

struct Kind;

/// An object is `gone` from its death until the end of the next commit, which is how it keeps its name for a tick.
enum class Status : std::uint8_t { active, paused, gone, vacant };

class Population {
 public:
  const Ref& ref(Slot slot) const { return refs_[slot]; }
  Birth birth(Slot slot) const { return births_[slot]; }
  const Kind& kind(Slot slot) const { return *kinds_[slot]; }
  std::string name(Slot slot) const;
  Status status(Slot slot) const { return statuses_[slot]; }
  bool alive(Slot slot) const { return status(slot) <= Status::paused; }
  bool alive(Roster::Entry entry) const { return births_[entry.slot] == entry.birth && alive(Slot(entry.slot)); }

  /// The living object at the address, or no_slot.
  Slot find(const Address& address) const { return address.by_name ? find_by_name(address.name) : find(address.ref); }
  Slot find(Ref ref) const {
    const Slot slot = recall(ref);
    return slot != no_slot && alive(slot) ? slot : no_slot;
  }
  /// As find, but an object that has only just gone counts too.
  Slot recall(Ref ref) const {
    const Slot slot = RefCodec::slot(ref);
    return ref && slot < slots() && refs_[slot] == ref ? slot : no_slot;
  }
  /// Whoever now has the name of this object, which has gone.
  Slot heir_of(Slot gone) const;

  template <class Visit>
  void each(const Roster& roster, Visit visit) const {
    for (const Roster::Entry entry : roster.entries()) {
      if (alive(entry)) visit(Slot(entry.slot));
    }
  }
  template <class Visit>
  void each(Visit visit) const {
    each(everyone_, visit);
  }
  const Roster& everyone() const { return everyone_; }

  std::size_t slots() const { return statuses_.size(); }
  Int living() const { return Int(born_) - died_; }
  Int paused() const { return paused_; }
  Birth births() const { return born_; }
  Int deaths() const { return died_; }

  /// A hint: the slot is about to be admitted to, retired or vacated.
  void fetch_ahead(Slot slot) const {
    for (const void* part :
         std::initializer_list<const void*>{&refs_[slot], &births_[slot], &kinds_[slot], &names_[slot]})
      prefetch(part);
  }

  void fetch_ahead(std::string_view name) const { names_.fetch_ahead(name); }
  /// Empty for an automatic name.
  const std::string& chosen_name(Slot slot) const { return names_[slot]; }

  /// The slots that are free, counted from 0. Throws Error beyond the last.
  Slot free_slot(std::size_t number) const;
  /// Takes the first so many of those, each of which must then be admitted to, or vacated.
  void take_free_slots(std::size_t count);

  void admit(Ref ref, const Kind& kind, std::string name);
  void set_paused(Slot slot, bool paused);
  void set_kind(Slot slot, const Kind& kind) { kinds_[slot] = &kind; }
  void retire(Slot slot);
  void vacate(Slot slot);
  void tidy() {
    everyone_.tidy([&](Roster::Entry entry) { return alive(entry); });
  }

 private:
  Slot find_by_name(std::string_view name) const {
    const Slot slot = names_.find(name);
    return slot != no_slot ? slot : find_by_automatic_name(name);
  }
  Slot find_by_automatic_name(std::string_view name) const;
  std::string substitute_if_taken(const Kind& kind) const;

  std::vector<Status> statuses_;
  Paged<Ref> refs_;
  std::vector<Birth> births_;
  std::vector<const Kind*> kinds_;
  NameIndex names_;  ///< An automatic name is not here: it is spelled out only when someone asks.
  Roster everyone_;
  std::vector<Slot> vacant_;
  Birth born_ = 0;
  Birth highest_number_claimed_ = 0;  ///< By a chosen name that looks automatic.
  Int died_ = 0;
  Int paused_ = 0;
};

}  // namespace troupe::detail
