#include "scene/seats.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace troupe::detail {

std::vector<Scene::Seat> read_seats(const Node& list) {
  std::vector<Scene::Seat> seats;
  std::map<std::string, std::string> owners;
  for (const Node& table : list.items()) {
    if (seats.size() == Scene::most_seats) table.fail(fmt::format("a scene has at most {} seats", Scene::most_seats));
    table.allow_only({"name", "objects"});
    Scene::Seat seat{table.at("name").text()};
    if (std::ranges::count(seats, seat.name, &Scene::Seat::name) > 0) {
      table.at("name").fail(fmt::format("there is already a seat named '{}'", seat.name));
    }
    for (const Node& object : table.at("objects").entries()) {
      const std::string& owner = owners.try_emplace(object.text(), seat.name).first->second;
      if (owner != seat.name) {
        object.fail(fmt::format("'{}' belongs to the seat '{}'; an object that no seat lists hears from them all",
                                object.text(), owner));
      }
      seat.objects[object.key()] = object.text();
    }
    seats.push_back(std::move(seat));
  }
  return seats;
}

}  // namespace troupe::detail
