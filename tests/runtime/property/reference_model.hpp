// The model as the manual states it, on one thread and with no thought for speed. It shares no code with the runtime.
#pragma once

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "runtime/property/random_program.hpp"

namespace troupe::testing {

class ReferenceModel {
 public:
  explicit ReferenceModel(Int population) : population_(population) {}

  void add(const Offspring& spec) { admit(objects_.emplace_back(Object{spec})); }

  /// Returns what was printed.
  std::string step() {
    ++tick_;
    printed_.clear();
    std::vector<Call> calls;
    for (Object* object : std::vector(living_)) {
      if (!paused(*object)) play_turn(*object, calls);
    }
    commit(calls);
    return printed_;
  }

  Int objects() const { return std::ssize(living_); }
  Int messages = 0;
  Int handled = 0;
  Int dead_letters = 0;

 private:
  struct Object;
  struct Mail {
    int rank;  ///< 0 to 2 for the notices, 3 for a message, 4 for a timer.
    std::string text;
    Object* from = nullptr;
    Int number = 0;
  };
  struct Object {
    Offspring spec;
    Object* parent = nullptr;
    Object* contact = nullptr;
    Int birth = 0;
    Tick born_at = 0;
    Tick age = 0;
    Int score = 0;
    Int published = 0;
    bool alive = false;
    Tick gone_at = 0;
    std::set<std::string> reasons;
    std::vector<Tick> crashes;
    std::vector<Mail> inbox;
    std::vector<std::pair<Tick, Int>> timers;
    std::set<Object*> watchers;
  };
  struct Call {
    std::string verb;
    Object* by;
    std::string name;
    Object* ref = nullptr;
    Int number = 0;
  };

  struct Api {
    void call(const char* verb, const std::string& whom, Int number = 0) {
      calls.push_back({verb, &me, whom, me.contact, number});
    }
    void send(const std::string& whom, Int number) { call("send", whom, number); }
    void broadcast(const std::string& tag, Int number) { call("broadcast", tag, number); }
    void spawn(const Offspring& spec) {
      me.contact = &world.objects_.emplace_back(Object{spec, &me});
      call("spawn", "");
    }
    void kill(const std::string& whom) { calls.push_back({"killed", &me, "", world.find(whom, me.contact)}); }
    void watch(const std::string& whom) { call("watch", whom); }
    void pause(const std::string& tag, bool held) { call(held ? "pause" : "resume", tag); }
    void after(Tick ticks, Int number) { me.timers.emplace_back(me.age + ticks, number); }
    void die() {
      dying = true;
      calls.push_back({"died", &me, "", &me});
    }
    void set_score(Int number) { me.score = number; }
    Int score_of(const std::string& whom) const {
      const Object* found = world.find(whom, me.contact);
      return found == nullptr ? -1 : found->published;
    }
    std::string tagged(const std::string& tag) const {
      std::string names;
      for (const Object* object : world.living_) names += object->spec.tag == tag ? object->spec.name + ';' : "";
      return names;
    }
    void say(const std::string& text) { world.printed_ += fmt::format("{} {} {}\n", me.spec.name, me.age, text); }

    ReferenceModel& world;
    Object& me;
    std::vector<Call> calls;
    bool dying = false;
  };

  bool paused(const Object& object) const { return paused_.contains(object.spec.tag); }
  std::string name_of(const Object* object) const {
    return object != nullptr && object->birth > 0 && (object->alive || object->gone_at >= tick_ - 1) ? object->spec.name
                                                                                                     : "";
  }
  Object* find(const std::string& name, Object* ref = nullptr) const {
    const auto found =
        std::ranges::find_if(living_, [&](Object* it) { return name.empty() ? it == ref : it->spec.name == name; });
    return found == living_.end() ? nullptr : *found;
  }

  void play_turn(Object& me, std::vector<Call>& calls) {
    ++me.age;
    std::ranges::stable_sort(me.inbox, {},
                             [](const Mail& mail) { return std::pair(mail.rank, mail.from ? mail.from->birth : 0); });
    for (const auto& [due, number] : me.timers) {
      if (due == me.age) me.inbox.push_back({4, "", &me, number});
    }
    Api api{*this, me};
    auto next = me.inbox.begin();
    try {
      for (; next != me.inbox.end() && !api.dying; ++next) {
        api.say(next->rank < 3 ? next->text : fmt::format("note {} from {}", next->number, name_of(next->from)));
        if (next->rank < 3) continue;
        me.contact = next->from;
        random_reply(api, me.spec.gene, next->number);
      }
      if (!api.dying) random_tick(api, me.spec.gene, tick_);
      if (api.dying) api.say("stops");
      handled += std::count_if(me.inbox.begin(), next, [](const Mail& mail) { return mail.rank == 3; });
      me.inbox.erase(me.inbox.begin(), next);
      calls.insert(calls.end(), api.calls.begin(), api.calls.end());
    } catch (const Error&) {
      calls.push_back({"crashed", &me, "", &me});
    }
  }

  void admit(Object& object) {
    object.birth = ++births_;
    object.born_at = tick_;
    object.alive = true;
    if (object.spec.name.empty()) object.spec.name = fmt::format("mutant#{}", births_);
    living_.push_back(&object);
  }

  void remove(Object* object, const std::string& reason) {
    if (object == nullptr) return;
    object->reasons.insert(reason);
    if (!std::exchange(object->alive, false)) return;
    object->gone_at = tick_;
    std::erase(living_, object);
    gone_.push_back(object);
  }

  void remove_linked(std::size_t from, const std::vector<Object*>& candidates) {
    for (std::size_t next = from; next < gone_.size(); ++next) {
      for (Object* child : candidates) {
        if (child->spec.linked && child->parent == gone_[next])
          remove(child, child->born_at == tick_ ? "missing" : "killed");
      }
    }
  }

  static std::string reason_of(const Object& object) {
    for (const char* reason : {"crashed", "died", "killed", "replaced"}) {
      if (object.reasons.contains(reason)) return reason;
    }
    return "missing";
  }

  static void notify(Object* object, int rank, const std::string& text) {
    if (object->alive) object->inbox.push_back({rank, text});
  }

  void restart(Object& old) {
    std::erase_if(old.crashes, [&](Tick earlier) { return tick_ - earlier >= 600; });
    if (old.reasons.contains("killed") || old.crashes.size() == 3) return;
    Object& heir = objects_.emplace_back(
        Object{.spec = old.spec, .parent = old.parent, .score = old.published, .crashes = old.crashes});
    heir.crashes.push_back(tick_);
    admit(heir);
  }

  void spawn(Object& child) {
    const Offspring& spec = child.spec;
    if (spec.linked && !child.parent->alive) return;
    Object* holder = spec.name.empty() ? nullptr : find(spec.name);
    if (holder != nullptr && !spec.replace) return notify(child.parent, 1, "spawn_failed " + spec.name + " taken");
    if (holder != nullptr) {
      remove(holder, "replaced");
      remove_linked(gone_.size() - 1, std::vector(living_));
    }
    if (objects() >= population_) return notify(child.parent, 1, "spawn_failed " + spec.name + " limit");
    if (!spec.linked || child.parent->alive) admit(child);
  }

  void watch(const Call& call) {
    if (Object* target = find(call.name, call.ref)) return void(target->watchers.insert(call.by));
    if (!call.name.empty()) return notify(call.by, 0, "down " + call.name + " missing");
    const bool just_gone = call.ref != nullptr && call.ref->gone_at == tick_ && reason_of(*call.ref) != "missing";
    if (just_gone && !call.ref->watchers.insert(call.by).second) return;
    notify(call.by, 0, "down " + name_of(call.ref) + ' ' + (just_gone ? reason_of(*call.ref) : "missing"));
  }

  void bounce(Object* sender, const std::string& to) {
    ++dead_letters;
    notify(sender, 2, "undelivered " + to);
  }

  void post(const Call& call, Object* to) {
    ++messages;
    if (to == nullptr) return bounce(call.by, call.name.empty() ? name_of(call.ref) : call.name);
    to->inbox.push_back({3, "", call.by, call.number});
  }

  void commit(const std::vector<Call>& calls) {
    const auto each = [&](const std::set<std::string>& verbs, auto act) {
      for (const Call& call : calls) {
        if (verbs.contains(call.verb)) act(call);
      }
    };
    gone_.clear();
    const std::vector<Object*> before = living_;
    each({"crashed", "died", "killed"}, [&](const Call& call) { remove(call.ref, call.verb); });
    remove_linked(0, before);
    each({"crashed"}, [&](const Call& call) { restart(*call.by); });
    each({"spawn"}, [&](const Call& call) { spawn(*call.ref); });
    for (Object* object : gone_) {
      for (Object* watcher : object->watchers)
        notify(watcher, 0, "down " + object->spec.name + ' ' + reason_of(*object));
    }
    each({"watch"}, [&](const Call& call) { watch(call); });
    each({"pause", "resume"}, [&](const Call& call) {
      call.verb == "pause" ? void(paused_.insert(call.name)) : void(paused_.erase(call.name));
    });
    std::ranges::sort(gone_, {}, &Object::birth);
    for (Object* object : gone_) {
      for (const Mail& mail : object->inbox) {
        if (mail.rank == 3) bounce(mail.from, object->spec.name);
      }
    }
    each({"send", "broadcast"}, [&](const Call& call) {
      if (call.verb == "send") return post(call, find(call.name, call.ref));
      for (Object* member : living_) {
        if (member->spec.tag == call.name) post(call, member);
      }
    });
    for (Object* object : living_) object->published = object->score;
  }

  Int population_;
  Tick tick_ = 0;
  Int births_ = 0;
  std::deque<Object> objects_;
  std::vector<Object*> living_;
  std::vector<Object*> gone_;
  std::set<std::string> paused_;
  std::string printed_;
};

}  // namespace troupe::testing
