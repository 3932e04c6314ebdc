// What every object of the property test does: seeded nonsense that uses each part of the model. It is written against
// an `Api`, so that the runtime and the reference model run the very same program.
#pragma once

#include <array>

#include <fmt/format.h>

#include <troupe/error.hpp>
#include <troupe/random.hpp>

namespace troupe::testing {

inline constexpr std::array random_names{"a", "b", "c", "d", "e", "f", "g", "a name too long to be inline"};
inline constexpr std::array random_tags{"red", "green", "blue"};

struct Offspring {
  Int gene = 0;
  std::string name;
  std::string tag;
  bool replace = false;
  bool linked = false;
};

template <class Choices>
std::string pick(Random& dice, const Choices& choices) {
  return choices.at(static_cast<std::size_t>(dice.between(0, std::ssize(choices) - 1)));
}

inline Offspring random_offspring(Random& dice) {
  return {dice.between(0, forever), dice.between(0, 2) == 0 ? "" : pick(dice, random_names), pick(dice, random_tags),
          dice.between(0, 4) == 0, dice.between(0, 2) == 0};
}

/// An empty name stands for the ref that the object last came by.
template <class Api>
void random_act(Api& api, Random& dice) {
  const std::string whom = dice.between(0, 2) == 0 ? "" : pick(dice, random_names);
  const Int roll = dice.between(0, 99);
  const Int number = dice.between(0, 999);
  if (roll < 30) return api.send(whom, number);
  if (roll < 35) return api.broadcast(pick(dice, random_tags), number);
  if (roll < 55) return api.spawn(random_offspring(dice));
  if (roll < 58) return api.kill(whom);
  if (roll < 70) return api.watch(whom);
  if (roll < 72) return api.pause(pick(dice, random_tags), true);
  if (roll < 80) return api.pause(pick(dice, random_tags), false);
  if (roll < 85) return api.after(dice.between(1, 4), number);
  if (roll < 87) return api.die();
  if (roll < 93) return api.set_score(number);
  if (roll < 97) throw Error("crash");
  api.say(fmt::format("sees {} and {}", api.score_of(whom), api.tagged(pick(dice, random_tags))));
}

template <class Api>
void random_tick(Api& api, Int gene, Tick tick) {
  Random dice = Random(static_cast<std::uint64_t>(gene)).fork(static_cast<std::uint64_t>(tick));
  for (Int acts = dice.between(0, 3); acts > 0; --acts) random_act(api, dice);
}

template <class Api>
void random_reply(Api& api, Int gene, Int number) {
  Random dice(static_cast<std::uint64_t>(gene ^ number));
  if (number % 4 == 0) random_act(api, dice);
}

}  // namespace troupe::testing
