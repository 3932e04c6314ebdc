// The public face of a world: its state, joined to whatever runs its jobs.
#include <troupe/world.hpp>

#include <thread>

#include <troupe/builtins.hpp>
#include <troupe/scene.hpp>

#include "actors/actor_executor.hpp"
#include "base/fail.hpp"
#include "records/fields.hpp"
#include "records/oversights.hpp"
#include "store/hash.hpp"
#include "world/sync_test.hpp"

namespace troupe {
namespace {

/// What ends something is kept, or a key would seem held, and a button hovered, for ever after.
bool kept_through_pause(const AnyRecord& input) {
  if (const auto* command = input.as<Command>()) return !command->pressed;
  if (const auto* pointer = input.as<Pointer>()) return pointer->action == "release" || pointer->action == "leave";
  return true;
}

std::size_t threads_for(const WorldOptions& options) {
  return options.threads > 0 ? std::size_t(options.threads) : std::max(1U, std::thread::hardware_concurrency());
}

std::shared_ptr<const detail::Schema> schema_of(const Catalog& catalog) {
  detail::Problems problems;
  auto schema = std::make_shared<detail::Schema>(catalog, detail::newest_model, problems);
  problems.throw_if_any();
  return schema;
}

}  // namespace

struct World::Parts {
  Parts(std::shared_ptr<const detail::Schema> schema, const WorldOptions& options, const Limits& limits)
      : state({std::move(schema), limits, options.seed}, options, threads_for(options)),
        executor(options.engine == Engine::actors ? detail::make_actor_executor(threads_for(options))
                                                  : detail::make_plain_executor(threads_for(options))),
        sync_test(options.sync_test) {}

  detail::State state;
  std::unique_ptr<detail::Executor> executor;
  detail::SyncTest sync_test;
};

World::World(const Catalog& catalog, const WorldOptions& options, const Limits& limits)
    : parts_(std::make_unique<Parts>(schema_of(catalog), options, limits)) {
  for (const Problem& warning : detail::oversights_in(catalog))
    parts_->state.output.warnings_owed.push_back(to_string(warning));
}

World::World(const Scene& scene, const WorldOptions& options)
    : parts_(std::make_unique<Parts>(detail::contents_of(scene).schema, options, scene.limits)) {
  parts_->state.store.saved = detail::Saved(detail::contents_of(scene).saved);
  for (const detail::Blueprint& blueprint : detail::contents_of(scene).objects->blueprints)
    admit_from_outside(parts_->state.store, blueprint);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() {
  parts_.reset();
  detail::hand_in_spare_blocks();  // The thread may have been started for this world alone.
}

Ref World::spawn(KindChoice kind, SpawnOptions options) {
  detail::Store& store = parts_->state.store;
  detail::Blueprint blueprint(store.schema(), kind, std::move(options));
  blueprint.check(store.schema(), store.limits());
  return admit_from_outside(store, std::move(blueprint));
}

void World::input(const Address& to, RecordView message) {
  detail::State& state = parts_->state;
  state.rules.schema->require(*message.type);
  detail::check_fields(message, state.rules.limits);
  const detail::Population& population = state.store.population;
  const Ref receiver = snapshot().get(state.restores > 0 && !to.by_name ? ref_after_restore(population, to.ref) : to);
  AnyRecord copy = message;
  if (state.restores > 0) mend_refs_after_restore(population, copy);
  if (snapshot().paused(receiver) && !kept_through_pause(copy)) return;
  state.mailroom.input.emplace_back(receiver, std::move(copy));
}

std::vector<Mail> World::waiting_input() const {
  std::vector<Mail> waiting;
  for (const auto& [to, message] : parts_->state.mailroom.input) waiting.push_back({{}, to, message});
  return waiting;
}

void World::step() {
  run([] { return false; });
}

void World::run(const std::function<bool()>& go_on) {
  if (ended()) return;
  parts_->executor->as_world([&] {
    do {
      parts_->sync_test.play_tick(parts_->state, *parts_->executor);
    } while (go_on() && !ended());
  });
}

bool World::ended() const { return parts_->state.store.ended || !sync_report().difference.empty(); }
bool World::still() const { return parts_->state.store.population.living() == parts_->state.store.population.paused(); }
Snapshot World::snapshot() const { return Snapshot(parts_->state.store); }
TickOutput& World::output() { return parts_->state.output.last_tick; }
std::uint64_t World::hash() const { return hash_of(parts_->state.store); }

std::vector<std::string> World::at_work() const {
  return parts_->state.watchdog.who_is_at_work(parts_->state.store, parts_->state.scratch);
}

void World::reload(const Scene& scene) {
  detail::reload(parts_->state, detail::contents_of(scene).schema, scene.limits);
}

World::Checkpoint World::checkpoint() const {
  Checkpoint checkpoint;
  checkpoint.copy_ = detail::take_checkpoint(parts_->state, *parts_->executor);
  return checkpoint;
}

void World::restore(const Checkpoint& checkpoint) {
  if (!checkpoint.copy_) throw Error(checkpoint.obstacle(), {});
  detail::restore(parts_->state, *checkpoint.copy_, *parts_->executor);
}

const World::SyncReport& World::sync_report() const { return parts_->sync_test.report; }

Tick World::Checkpoint::tick() const { return copy_ ? copy_->ledger.tick : 0; }
std::string World::Checkpoint::obstacle() const { return copy_ ? obstacle_to(*copy_) : "this checkpoint is empty"; }
Int World::Checkpoint::bytes() const { return copy_ ? copy_->bytes() : 0; }

detail::State& detail::state_of(World& world) { return world.parts_->state; }
const detail::State& detail::state_of(const World& world) { return world.parts_->state; }

Totals World::totals() const {
  const detail::Store& store = parts_->state.store;
  Totals totals = store.totals;
  totals.ticks = store.tick;
  totals.objects = store.population.living();
  totals.births = static_cast<Int>(store.population.births());
  totals.deaths = store.population.deaths();
  return totals;
}

std::vector<Mail> World::mail() const {
  const detail::Store& store = parts_->state.store;
  std::vector<Mail> mail;
  for (const detail::Letter& letter : parts_->state.mailroom.posted_in_order(store.population)) {
    mail.push_back({*letter.from, store.population.ref(letter.to), letter.message(store.schema())});
  }
  return mail;
}

Int World::waiting_messages() const {
  const detail::Mailroom& mailroom = parts_->state.mailroom;
  Int waiting = 0;
  const auto count = [&](const auto& letter) { waiting += detail::is_message(letter.order) ? 1 : 0; };
  mailroom.each_posted_card(count);
  mailroom.each_held([&](detail::Slot /*receiver*/, const detail::HeldLetter& letter) { count(letter); });
  return waiting;
}

}  // namespace troupe
