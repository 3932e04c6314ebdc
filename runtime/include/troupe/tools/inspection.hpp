// Looks inside a world, and changes nothing. Use an Inspection between ticks, on the thread that has the World. What it
// gives back is plain text and numbers, for any thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <troupe/world.hpp>

namespace troupe::tools {

/// Objects go by their place in birth order, from 1, which unlike a ref means the same after a replay is rewound.
struct Listed {
  Int birth = 0;
  std::string name;
  std::string kind;
  bool paused = false;
};

/// The first few of what may be very many.
struct Relatives {
  std::vector<Listed> first;
  Int count = 0;
};

/// A record with its fields spelled out.
struct RecordText {
  std::string name;
  std::vector<std::pair<std::string, std::string>> fields;
};

/// Where a sequence stands.
struct Waiting {
  std::string behaviour;
  std::string until;
  Problem place;
  Int fork = 0;                 ///< Its number, if it is one.
  std::optional<Listed> asked;  ///< Whoever it waits for an answer from.
};

/// All about one living object.
struct Details : Listed {
  Ref ref;
  Tick age = 0;
  std::optional<Vec> at;
  std::vector<std::string> tags;
  std::vector<RecordText> components;
  RecordText vars;
  std::vector<Waiting> sequences;
  std::vector<std::string> timers;
  Relatives parent;
  Relatives children;
  Relatives watchers;
  Relatives askers;  ///< Those who wait for it to answer.
};

/// The sender or the receiver of a letter. For input, notices and systems' mail the sender's birth is 0.
struct Party {
  Int birth = 0;
  Ref ref;
  std::string name;
  std::optional<Vec> at;
};

/// A letter that went by.
struct Passed {
  Tick tick = 0;
  Party from;
  Party to;
  std::string text;
};

/// What the turns of one kind take.
struct KindCost {
  std::string kind;
  double turns = 0;         ///< In a tick, over the last second or so.
  double milliseconds = 0;  ///< Likewise, and summed over the threads.
};

/// What to look at.
struct Question {
  bool operator==(const Question&) const = default;

  std::string search;  ///< Part of a name, a kind or a tag, in either case.
  Int first_row = 0;
  Int rows = 0;
  Int selected = 0;
  Ref picked;         ///< Stands in for `selected` when that is 0.
  std::string named;  ///< And this for both.
  bool arrows = false;
  bool costs = false;  ///< Times every turn, which slows a crowd.
};

/// What was seen, with no tie to the world.
struct Answer {
  Totals totals;
  Int matches = 0;
  Int first_row = 0;
  std::vector<Listed> rows;
  std::optional<Details> selected;
  std::vector<Passed> mail;  ///< To and from the selected object. This and the next two have the newest first.
  std::vector<Passed> dead_letters;
  std::vector<Crash> crashes;
  std::vector<Passed> arrows;   ///< Of the last tick; in a crowd, only some. Their text is the type.
  std::vector<KindCost> costs;  ///< The dearest first.
};

/// Covers World::hash, and what that leaves out: timers, waits, mail on its way, random streams, tags, watches, pauses
/// and physics' memory. It is the same in every layout, but not in every release.
std::uint64_t deep_digest(const World& world);

/// Remembers the mail, dead letters and crashes of the ticks played while it exists. It must not outlive the world.
class Inspection {
 public:
  explicit Inspection(World& world);
  ~Inspection();

  Answer answer(const Question& question);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::tools
