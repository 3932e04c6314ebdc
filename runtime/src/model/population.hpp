// Who is alive, under which name, in which slot. Only the commit changes it; turns read it, and reserve slots, from
// any thread.
#pragma once

#include <atomic>
#include <string>

#include "model/name_series.hpp"
#include "model/name_table.hpp"
#include "model/paged.hpp"
#include "model/roster.hpp"

namespace troupe::detail {

struct Kind;

/// An object is `gone` from its death until the end of the next commit, which is how it keeps its name for a tick.
enum class Status : std::uint8_t { active, paused, gone, vacant };

struct Identity {
  const Kind* kind = nullptr;
  Birth birth = 0;
  std::string name;  ///< Empty for an automatic name, which is spelled out only when someone asks.
};

class Population {
 public:
  const Identity& operator[](Slot slot) const { return identities_[slot]; }
  const Ref& ref(Slot slot) const { return refs_[slot]; }
  Status status(Slot slot) const { return statuses_[slot]; }
  bool alive(Slot slot) const { return status(slot) <= Status::paused; }
  bool alive(Roster::Entry entry) const { return living_births_[entry.slot] == entry.birth; }
  Birth birth_of_living(Slot slot) const { return living_births_[slot]; }
  const Kind& kind_of_living(Slot slot) const { return *kinds_[slot]; }
  std::string name(Slot slot) const;

  /// The living object at the address, or no_slot.
  Slot find(const Address& address) const { return address.by_name ? find_by_name(address.name) : find(address.ref); }
  /// As find, but it may also miss an object with a long or an automatic name. In return it makes no call.
  Slot find_quickly(const Address& address) const {
    if (!address.by_name) return find(address.ref);
    const SplitName name(address.name);
    const Slot slot = is_short(name.stem) ? series_.find(name) : no_slot;
    if (slot != no_slot || !is_short(address.name)) return slot;
    return other_names_.find(address.name, [](Slot /*holder*/) { return true; });
  }
  /// Whoever now has the name of this object, which has gone.
  Slot heir_of(Slot gone) const;
  Slot find(Ref ref) const {
    const Slot slot = recall(ref);
    return slot != no_slot && alive(slot) ? slot : no_slot;
  }
  /// As find, but an object that has only just gone counts too.
  Slot recall(Ref ref) const {
    const Slot slot = RefCodec::slot(ref);
    return ref && slot < slots() && refs_[slot] == ref ? slot : no_slot;
  }

  template <class Visit>
  void each(const Roster& roster, Visit visit) const {
    for (const Roster::Entry entry : roster.entries()) {
      if (alive(entry)) visit(Slot(entry.slot));
    }
  }
  const Roster& everyone() const { return everyone_; }

  std::size_t slots() const { return statuses_.size(); }
  Int living() const { return Int(births_) - deaths_; }
  Int paused() const { return paused_; }
  Birth births() const { return births_; }
  Int deaths() const { return deaths_; }

  /// Hints, for the commit: this slot or name is about to be admitted or retired.
  void fetch_ahead(Slot slot) const;
  void fetch_ahead(std::string_view name) const;

  /// Sets a slot aside for a spawn. It can be used, or vacated, after take_reservations().
  Slot reserve();
  void take_reservations();

  void admit(Ref ref, const Kind& kind, std::string name);
  void set_paused(Slot slot, bool paused);
  void recast(Slot slot, const Kind& kind) { identities_[slot].kind = kinds_[slot] = &kind; }
  void retire(Slot slot);
  void vacate(Slot slot);
  void tidy() {
    everyone_.tidy([&](Roster::Entry entry) { return alive(entry); });
  }

 private:
  Slot find_by_name(std::string_view name) const;
  Slot find_by_automatic_name(std::string_view name) const;
  std::string substitute_if_taken(const Kind& kind) const;

  Paged<Identity> identities_;
  std::vector<Status> statuses_;
  // Turns and sweeps read these, which are denser than the identities.
  Paged<Ref> refs_;
  std::vector<Birth> living_births_;  ///< 0 where nobody lives.
  std::vector<const Kind*> kinds_;
  NameSeries series_;
  NameTable other_names_;
  Roster everyone_;
  Birth births_ = 0;
  Birth highest_number_claimed_ = 0;  ///< By a chosen name that looks automatic.
  Int deaths_ = 0;
  Int paused_ = 0;
  std::vector<Slot> vacant_;
  alignas(64) std::atomic<std::size_t> reserved_ = 0;
};

}  // namespace troupe::detail
