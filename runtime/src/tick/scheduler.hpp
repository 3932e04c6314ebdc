// Which host runs which objects, and who needs a turn when.
#pragma once

#include <optional>

#include "base/prefetch.hpp"
#include "turn/turn.hpp"

namespace troupe::detail {

class Scheduler {
 public:
  /// The packing is not in it, as that never changes.
  struct Image {
    std::vector<std::pair<HostId, std::unique_ptr<ScriptVm::Image>>> vms;
    std::vector<Tick> due;
    std::vector<Tick> host_due;
  };

  Scheduler(Store& store, Mailroom& mailroom, Scratch& scratch, Slot objects_per_host)
      : store_(store), mailroom_(mailroom), scratch_(scratch), objects_per_host_(objects_per_host) {}

  /// Finds a host for every slot that the store has, and a bin for its mail.
  void make_room();
  /// A host with no mail and nothing due is left asleep, so idle objects cost nothing.
  std::span<const HostId> hosts_with_work();
  /// Gives a turn to each of the host's objects that needs one. Different hosts may run on different threads at once.
  void run_host(HostId host, std::size_t thread);
  /// For a reload, once no object has anything in them.
  void close_script_vms();
  /// For a reload through which some scripts go on.
  void reload_script_vms(const KindDeclaration& any_script);

  Image save(const Crew& crew) const;
  /// Returns the VMs that the hosts had, which must be kept for as long as the objects that they ran.
  std::vector<std::shared_ptr<ScriptVm>> restore(const Image& image, const Crew& crew);

 private:
  struct alignas(cache_line) Host {
    Host(const Store& store, Commons& commons) : turn(store, commons, vm) {}

    std::shared_ptr<ScriptVm> vm;
    Turn turn;
  };

  void give_turns(Turn& turn, Workspace& workspace, HeldMail& held);
  Tick give_odd_turn(Turn& turn, const Agenda::Entry& entry, Inbox inbox, TurnLogs& logs, HeldMail& held) const;
  Tick earliest_due(const Agenda& played, Tick of_the_rest) const;
  void hold(Slot slot, Inbox inbox, HeldMail& held, TurnLogs& logs) const;

  Store& store_;
  Mailroom& mailroom_;
  Scratch& scratch_;
  Slot objects_per_host_;
  std::optional<Packing> packing_;  ///< Chosen at the first tick.
  std::vector<std::unique_ptr<Host>> hosts_;
  std::vector<Tick> due_;       ///< By slot: no turn without mail comes before this tick.
  std::vector<Tick> host_due_;  ///< The earliest of each host's.
  std::vector<HostId> awake_;
};

}  // namespace troupe::detail
