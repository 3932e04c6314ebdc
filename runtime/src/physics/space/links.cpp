#include "physics/space/links.hpp"

#include <troupe/builtins.hpp>

namespace troupe::physics {
namespace {

Vec place_if_not_physical(const Snapshot& world, Ref object) {
  if (world.find<Touching>(object) != nullptr || world.find<Body>(object) != nullptr) return {};
  const auto* position = world.find<Position>(object);
  return position != nullptr ? position->vec() : Vec();
}

template <class Component>
void add_links(std::vector<Link>& links, const Snapshot& world) {
  world.each<Component>([&](Ref owner, const Component& link) {
    const Ref object = link.object ? link.object : owner;
    if (world.paused(owner) || !world.alive(object) || (link.to && !world.alive(link.to))) return;
    const std::array places{place_if_not_physical(world, object), place_if_not_physical(world, link.to)};
    links.push_back({owner, {link, {object, link.to}, places}});
  });
}

}  // namespace

std::vector<Link> read_links(const Snapshot& world, const std::vector<Attachment>& attachments) {
  std::vector<Link> links;
  add_links<Spring>(links, world);
  add_links<Hinge>(links, world);
  add_links<DistanceJoint>(links, world);
  for (const Attachment& attachment : attachments)
    links.push_back({attachment.rider, {attachment, {attachment.rider, attachment.carrier}}});
  return links;
}

std::vector<Link> carry_over(const std::vector<Link>& before, std::vector<Link>& now) {
  const auto key = [](const Link& link) { return std::pair(link.terms.what.index(), link.owner); };
  std::vector<Link> changed;
  auto old = before.begin();
  for (Link& link : now) {
    while (old != before.end() && key(*old) < key(link)) changed.push_back(*old++);
    const bool known = old != before.end() && key(*old) == key(link);
    if (known && old->terms.ends == link.terms.ends) link.support = old->support;
    if (known && old->terms == link.terms) {
      ++old;
    } else {
      changed.push_back(link);
    }
  }
  changed.insert(changed.end(), old, before.end());
  return changed;
}

}  // namespace troupe::physics
