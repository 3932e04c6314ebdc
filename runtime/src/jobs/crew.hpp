// Shares out the lists of a commit or a checkpoint among the threads. For the world's thread, and not from within a
// share.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "jobs/executor.hpp"

namespace troupe::detail {

/// A load is a rough guess at some work, in nanoseconds. One of less than two grains is not worth calling a thread for,
/// and is done by the caller.
class Crew {
 public:
  static constexpr std::size_t groups = 32;

  Crew(Executor& executor, std::size_t grain) : executor_(executor), grain_(grain) {}

  /// Cuts the list into runs, and calls work(run, thread) for each. The load is that of the whole list.
  template <class List, class Work>
  void share(List&& list, std::size_t load, Work work) const {
    const std::span items(list);
    if (items.empty()) return;
    if (!is_worth_sharing(load)) return work(items, std::size_t{0});
    const std::size_t runs = std::min({load / grain_, items.size(), runs_for_a_thread * executor_.threads()});
    executor_.share(runs, [&](std::size_t run, std::size_t thread) {
      const std::size_t first = items.size() * run / runs;
      work(items.subspan(first, items.size() * (run + 1) / runs - first), thread);
    });
  }

  /// As std::erase_if.
  template <class T, class Test>
  void erase_if(std::vector<T>& list, std::size_t load, Test test) const {
    const std::size_t runs = is_worth_sharing(load) ? runs_for_a_thread * executor_.threads() : 1;
    std::vector<std::span<T>> kept(runs);
    share(kept, load, [&](std::span<std::span<T>> some, std::size_t /*thread*/) {
      for (std::span<T>& run : some) {
        const auto number = std::size_t(&run - kept.data());
        T* const first = list.data() + list.size() * number / runs;
        run = {first, std::remove_if(first, list.data() + list.size() * (number + 1) / runs, test)};
      }
    });
    T* end = list.data();
    for (const std::span<T> run : kept)
      end = run.data() == end ? end + run.size() : std::move(run.begin(), run.end(), end);
    list.resize(std::size_t(end - list.data()));
  }

  /// For work that is already cut up. Calls job(number) for each.
  template <class Job>
  void share_jobs(std::size_t jobs, const Job& job) const {
    executor_.share(jobs, [&](std::size_t number, std::size_t /*thread*/) { job(number); });
  }

  /// For items that write where others do. First deal(item, put) may call put(group, entry). Then work(entries) gets
  /// them in piles, in no particular order, and all the piles of a group on one thread.
  template <class Entry, class List, class Deal, class Work>
  void share_by_group(const List& list, Deal deal, Work work) const {
    if (list.empty()) return;
    const std::size_t hands = is_worth_sharing(list.size() * load_of_a_deal) ? executor_.threads() : 1;
    std::vector<std::array<std::vector<Entry>, groups>> piles(hands);
    share(list, list.size() * load_of_a_deal, [&](auto run, std::size_t thread) {
      const auto put = [&](std::size_t group, const Entry& entry) { piles[thread][group].push_back(entry); };
      for (const auto& item : run) deal(item, put);
    });
    std::vector<std::size_t> filled;
    std::size_t entries = 0;
    for (std::size_t group = 0; group < groups; ++group) {
      const std::size_t before = entries;
      for (const auto& hand : piles) entries += hand[group].size();
      if (entries > before) filled.push_back(group);
    }
    share(filled, entries * load_of_an_entry, [&](auto run, std::size_t /*thread*/) {
      for (const std::size_t group : run) {
        for (const auto& hand : piles) work(hand[group]);
      }
    });
  }

 private:
  static constexpr std::size_t runs_for_a_thread = 8;
  static constexpr std::size_t load_of_a_deal = 20;
  static constexpr std::size_t load_of_an_entry = 100;

  bool is_worth_sharing(std::size_t load) const { return load >= 2 * grain_; }

  Executor& executor_;
  std::size_t grain_;
};

}  // namespace troupe::detail
