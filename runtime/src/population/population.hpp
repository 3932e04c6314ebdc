// Who is alive, under which name, in which slot. Only the commit changes it; turns read it from any thread.
#pragma once

#include <string>

#include "base/paged.hpp"
#include "base/prefetch.hpp"
#include "population/name_index.hpp"
#include "population/roster.hpp"

namespace troupe::detail {

struct Kind;
class Schema;

/// An object is `gone` from its death until the end of the next commit, which is how it keeps its name for a tick.
enum class Status : std::uint8_t { active, paused, gone, vacant };

class Population {
 public:
  const Ref& ref(Slot slot) const { return refs_[slot]; }
  Birth birth(Slot slot) const { return pedigrees_[slot].birth; }
  const Kind& kind(Slot slot) const { return *kinds_[pedigrees_[slot].kind]; }
  std::string name(Slot slot) const;
  Status status(Slot slot) const { return statuses_[slot]; }
  std::span<const Status> statuses() const { return statuses_; }
  bool alive(Slot slot) const { return status(slot) <= Status::paused; }
  bool alive(Roster::Entry entry) const { return birth(entry.slot) == entry.birth && alive(Slot(entry.slot)); }

  /// The living object at the address, or no_slot.
  Slot find(const Address& address) const { return address.by_name ? find_by_name(address.name) : find(address.ref); }
  Slot find(Ref ref) const { return find(ref, Status::paused); }
  /// As find, but an object that has only just gone counts too.
  Slot recall(Ref ref) const { return find(ref, Status::gone); }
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

  /// A hint: the slot is about to be prepared.
  void fetch_ahead(Slot slot) const {
    prefetch_to_write(&refs_[slot]);
    prefetch_to_write(&pedigrees_[slot]);
    names_.fetch_for_naming(slot);
  }
  /// Another: its name is about to be read.
  void fetch_name(Slot slot) const { names_.fetch_ahead(slot); }

  /// The slots that are free are counted from 0: first the vacant, and then those that have never been used.
  std::size_t vacant_slots() const { return vacant_.size(); }
  std::size_t free_slots() const { return vacant_.size() + slot_mask + 1 - slots(); }
  /// Throws Error beyond the last.
  Slot free_slot(std::size_t number) const;
  /// Takes the first so many of those, each of which must then be admitted to, or vacated.
  void take_free_slots(std::size_t count);

  /// The steps of a birth. Any thread may prepare a slot that is its own, and nothing shows until that is admitted.
  void prepare(Ref ref, const Kind& kind, std::string_view name);
  /// Only spares the later steps most of their work. They must follow before anyone else looks a name up.
  void reserve_names(std::span<const Slot> unborn, const Crew& crew) { names_.try_to_hold(unborn, crew); }
  /// The living holder of the name that it wants, or no_slot.
  Slot rival_of(Slot unborn) {
    return names_.holds_its_name(unborn) || names_.is_nameless(unborn) ? no_slot : holder_of_name(unborn);
  }
  /// It must have no rival.
  void admit(Slot slot);
  void fetch_for_admission(Slot slot) const {
    prefetch_to_write(&pedigrees_[slot]);
    prefetch_to_write(&statuses_[slot]);
    if (!names_.holds_its_name(slot)) names_.fetch_ahead(slot);
  }

  void set_paused(Slot slot, bool paused);
  /// The living take its kinds of the same names, which must be there. Those who have gone keep theirs.
  void change_kinds(const Schema& schema);

  /// The steps of a death.
  void retire(Slot slot);
  void release_name(Slot slot) { names_.release(slot); }
  void release_names(std::span<const Slot> slots, const Crew& crew) { names_.release(slots, crew); }
  void vacate(Slot slot);
  void vacate(std::span<const Slot> slots);
  void tidy(const Crew& crew) {
    everyone_.tidy([&](Roster::Entry entry) { return alive(entry); }, &crew);
  }

 private:
  struct Pedigree {
    Birth birth : birth_bits;
    std::uint64_t kind : 64 - birth_bits;
  };

  Slot find(Ref ref, Status latest) const {
    const Slot slot = RefCodec::slot(ref);
    return slot < slots() && refs_[slot] == ref && status(slot) <= latest ? slot : no_slot;
  }
  [[gnu::noinline, gnu::flatten]] Slot find_by_name(std::string_view name) const {
    const Slot slot = names_.find_in_series(name);
    return slot != no_slot ? slot : find_by_other_name(name);
  }
  Slot find_by_other_name(std::string_view name) const;
  Slot find_by_automatic_name(std::string_view name) const;
  Slot holder_of_name(Slot unborn);
  void give_name(Slot slot);

  std::vector<Status> statuses_;  ///< Of a vacant slot, the rest is left over, and means nothing.
  Paged<Ref> refs_;
  std::vector<Pedigree> pedigrees_;
  std::vector<const Kind*> kinds_;  ///< By number, and then those of earlier schemas that the gone still have.
  NameIndex names_;                 ///< An automatic name is not here: it is spelled out only when someone asks.
  Roster everyone_;
  std::vector<Slot> vacant_;
  Birth born_ = 0;
  Birth highest_number_claimed_ = 0;  ///< By a chosen name that looks automatic.
  Int died_ = 0;
  Int paused_ = 0;
};

}  // namespace troupe::detail
