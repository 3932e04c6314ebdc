// All that Troupe uses of CAF and that differs between its versions 0.17 and 1.
#pragma once

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/logger.hpp>
#include <caf/resumable.hpp>
#include <caf/send.hpp>

#if CAF_MAJOR_VERSION >= 1
#include <caf/anon_mail.hpp>
#include <caf/detail/actor_system_access.hpp>
#include <caf/init_global_meta_objects.hpp>
#include <caf/scheduler.hpp>
#include <mutex>
#else
#include <caf/detail/test_actor_clock.hpp>
#include <caf/execution_unit.hpp>
#include <caf/scheduler/abstract_coordinator.hpp>
#endif

namespace troupe::detail::any_caf {

#if CAF_MAJOR_VERSION >= 1

/// What a running actor has as its context(). It is told of each actor that a message of that one makes ready.
struct Context : caf::scheduler {
  explicit Context(caf::actor_system& /*system*/) {}
  virtual void enqueue(caf::resumable* actor) = 0;
  void schedule(caf::resumable* actor) final { enqueue(actor); }
  void delay(caf::resumable* actor) final { enqueue(actor); }
  void start() override {}
  void stop() override {}
};
/// It is told of all the others.
using Scheduler = Context;

/// An actor system whose scheduler is `new Own(system, argument)`.
template <class Own, class Argument>
struct System {
  explicit System(Argument& argument) : system(prepared(configuration), install, &argument) {}

  static caf::actor_system_config& prepared(caf::actor_system_config& blank) {
    static std::once_flag once;
    std::call_once(once, caf::core::init_global_meta_objects);
    return blank;
  }
  static void install(caf::actor_system& into, caf::actor_system_config& /*configuration*/, void* argument) {
    caf::detail::actor_system_access(into).scheduler(std::make_unique<Own>(into, *static_cast<Argument*>(argument)));
  }

  caf::actor_system_config configuration;
  caf::actor_system system;
};

inline void let_go_of_logger() { caf::logger::current_logger(nullptr); }
inline void send_unsigned(const caf::actor& to, auto message) { caf::anon_mail(message).send(to); }

struct Supervisor : caf::event_based_actor {
  using event_based_actor::event_based_actor;
  virtual void on_down(const caf::actor_addr& fallen) = 0;
  void watch(const caf::actor& actor) {
    monitor(actor, [this, address = actor.address()](const caf::error& /*reason*/) { on_down(address); });
  }
};

#else

struct Context : caf::execution_unit {
  explicit Context(caf::actor_system& system) : execution_unit(&system) {}
  virtual void enqueue(caf::resumable* actor) = 0;
  void exec_later(caf::resumable* actor) final { enqueue(actor); }
};

struct Scheduler : caf::scheduler::abstract_coordinator {
  using abstract_coordinator::abstract_coordinator;
  void start() override {}
  caf::actor_clock& clock() noexcept override { return still_clock; }

  caf::detail::test_actor_clock still_clock;  ///< Time is ticks here, and no actor sets a timeout.
};

template <class Own, class Argument>
struct System {
  explicit System(Argument& argument) : system(prepared(configuration, argument)) {}

  static caf::actor_system_config& prepared(caf::actor_system_config& blank, Argument& argument) {
    blank.module_factories.emplace_back([&argument](caf::actor_system& into) { return new Own(into, argument); });
    return blank;
  }

  caf::actor_system_config configuration;
  caf::actor_system system;
};

inline void let_go_of_logger() { caf::logger::set_current_actor_system(nullptr); }
inline void send_unsigned(const caf::actor& to, auto message) { caf::anon_send(to, message); }

struct Supervisor : caf::event_based_actor {
  explicit Supervisor(caf::actor_config& config) : event_based_actor(config) {
    set_down_handler([this](const caf::down_msg& down) { on_down(down.source); });
  }
  virtual void on_down(const caf::actor_addr& fallen) = 0;
  void watch(const caf::actor& actor) { monitor(actor); }
};

#endif

}  // namespace troupe::detail::any_caf
