// Putting what turns produced in order. Plain values: any thread.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <queue>
#include <span>
#include <vector>

namespace troupe::detail {

template <class T>
struct Keyed {
  std::uint64_t key;
  T item;
};

/// A stable sort. A long list gets a counting pass for each digit in which its keys differ, which for the orders of one
/// tick is two or three.
template <class T>
void sort_by_digits(std::vector<Keyed<T>>& items) {
  constexpr std::size_t short_list = 100;
  constexpr int digit_bits = 10;
  constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
  if (items.size() < short_list) return static_cast<void>(std::ranges::stable_sort(items, {}, &Keyed<T>::key));

  std::uint64_t differing = 0;
  for (const Keyed<T>& item : items) differing |= item.key ^ items.front().key;
  std::vector<Keyed<T>> sorted(items.size());
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(digit_mask << shift);
    std::array<std::uint32_t, digit_mask + 1> places{};
    for (const Keyed<T>& item : items) ++places[item.key >> shift & digit_mask];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Keyed<T>& item : items) sorted[places[item.key >> shift & digit_mask]++] = item;
    items.swap(sorted);
  }
}

/// What one host has put out is often in order already, and only the hosts ran out of order. Returns false, having
/// changed nothing, unless the items can be put in order by moving a few long pieces.
template <class Items, class KeyOf>
bool sort_in_pieces(Items& items, KeyOf key_of) {
  using Item = typename Items::value_type;
  using Run = std::span<const Item>;
  const std::size_t most_pieces = items.size() / 256;
  std::vector<Run> runs;
  for (auto first = items.begin(); first != items.end(); first += std::ssize(runs.back())) {
    const auto end = std::ranges::is_sorted_until(first, items.end(), {}, key_of);
    if (first == items.begin() && end == items.end()) return true;
    if (runs.size() == most_pieces) return false;
    runs.emplace_back(first, end);
  }

  const auto rank = [&](const Item& item) { return std::pair(key_of(item), &item); };
  const auto later = [&](Run one, Run other) { return rank(one.front()) > rank(other.front()); };
  std::priority_queue waiting(later, std::move(runs));
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (std::size_t pieces = 0; !waiting.empty(); ++pieces) {
    if (pieces == most_pieces) return false;
    const Run run = waiting.top();
    waiting.pop();
    const auto end = waiting.empty() ? run.end() : std::ranges::lower_bound(run, rank(waiting.top().front()), {}, rank);
    sorted.insert(sorted.end(), run.begin(), end);
    if (end != run.end()) waiting.emplace(end, run.end());
  }
  std::ranges::copy(sorted, items.begin());
  return true;
}

template <class T>
void sort_by_key(std::vector<Keyed<T>>& items) {
  if (!sort_in_pieces(items, [](const Keyed<T>& item) { return item.key; })) sort_by_digits(items);
}

/// Sorts the items by key_of(item), keeping equals in their order.
template <class Items, class KeyOf>
void sort_by(Items& items, KeyOf key_of) {
  if (sort_in_pieces(items, key_of)) return;
  std::vector<Keyed<typename Items::value_type>> keyed;
  keyed.reserve(items.size());
  for (const auto& item : items) keyed.push_back({key_of(item), item});
  sort_by_digits(keyed);
  std::ranges::transform(keyed, items.begin(), [](const auto& entry) { return entry.item; });
}

}  // namespace troupe::detail
