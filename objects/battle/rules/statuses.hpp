// Statuses, such as burn and freeze: what defines one, what a fighter shows of its own, and their mail.
// Plain values: any thread.
#pragma once

#include <string>
#include <vector>

#include <troupe/record.hpp>

namespace troupe::battle {

/// A kind that has this component is a status. An object of the kind lives for as long as a fighter bears it.
struct StatusRules {
  Int ticks = 180;
  std::string stacking = "refresh";  ///< What a second dose does; or "extend", "stack" or "ignore".
  Int most_stacks = 5;
  Int every = 0;  ///< Ticks between pulses; 0 for none.
  std::string mark = "marks/star";
  Int tint = 0xffffff;
  Int takes = 100;  ///< The percentage of each hit's damage that the bearer takes.
  bool stuns = false;
  bool roots = false;
  bool blinds = false;
  bool confuses = false;
  using record = Record<"battle:status", &StatusRules::ticks, &StatusRules::stacking, &StatusRules::most_stacks,
                        &StatusRules::every, &StatusRules::mark, &StatusRules::tint, &StatusRules::takes,
                        &StatusRules::stuns, &StatusRules::roots, &StatusRules::blinds, &StatusRules::confuses>;

  void check() const;
};

/// The statuses of a fighter, oldest first, and what they come to. A fighter with none lacks the component.
struct Statuses {
  std::vector<std::string> names;
  std::vector<Int> ticks;
  std::vector<Int> stacks;
  Int tint = 0xffffff;
  bool stunned = false;
  bool rooted = false;
  bool blinded = false;
  bool confused = false;
  Int seen_column = 0;  ///< Where it last saw a foe, which is where it aims while blinded.
  Int seen_row = 0;
  using record = Record<"battle:statuses", &Statuses::names, &Statuses::ticks, &Statuses::stacks, &Statuses::tint,
                        &Statuses::stunned, &Statuses::rooted, &Statuses::blinded, &Statuses::confused,
                        &Statuses::seen_column, &Statuses::seen_row>;
};

/// To a fighter: take on a status, whatever the defences.
struct Inflict {
  std::string status;
  Int ticks = 0;  ///< 0 for the status's own.
  using record = Record<"battle:inflict", &Inflict::status, &Inflict::ticks>;
};

/// To a fighter: be rid of a status, or with no name of them all. From a fighter to a status: it is over.
struct Cure {
  std::string status;
  using record = Record<"battle:cure", &Cure::status>;
};

/// From a fighter to a status, as often as the status asks.
struct Pulse {
  Int stacks = 1;
  using record = Record<"battle:pulse", &Pulse::stacks>;
};

}  // namespace troupe::battle
