// The prompter of revision 1, for its recordings; today's is assets/battle/scripts/prompter.lua. It lets the members
// of a group act one at a time, and runs in its own turn.
#include <algorithm>

#include "battle/rules/messages.hpp"
#include "battle/stage/kinds.hpp"

namespace troupe::battle {
namespace {

struct Prompter {
  struct Queue {
    std::vector<Ref> waiting;
    Ref holder;
    Tick held = 0;
  };
  Tick longest_turn = 0;
  std::map<std::string, Queue> groups;

  void on(Self me, const WantTurn& want, Ref from) {
    on(me, EndTurn{}, from);
    groups[want.group].waiting.push_back(from);
  }

  void on(Self /*me*/, const EndTurn& /*end*/, Ref from) {
    for (auto& [group, queue] : groups) {
      std::erase(queue.waiting, from);
      if (queue.holder == from) queue.holder = {};
    }
  }

  /// A holder that dies, crashes or forgets to end its turn blocks nobody.
  void tick(Self me) {
    for (auto& [group, queue] : groups) {
      if (me.world().alive(queue.holder) && ++queue.held < longest_turn) continue;
      std::erase_if(queue.waiting, [&](Ref member) { return !me.world().alive(member); });
      if (queue.waiting.empty()) continue;
      queue.holder = queue.waiting.front();
      queue.held = 0;
      queue.waiting.erase(queue.waiting.begin());
      me.send(queue.holder, YourTurn{});
    }
  }
};

}  // namespace

void declare_old_prompter(Catalog& catalog, const Rules& rules) {
  catalog.kind("prompter", Prompter{rules.turn_ticks}).tags("battle").handles<WantTurn, EndTurn>();
}

}  // namespace troupe::battle
