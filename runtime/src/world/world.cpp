// The public face of a world: the model's state, joined to whatever drives it.
#include <troupe/world.hpp>

#include <troupe/builtins.hpp>
#include <troupe/scene.hpp>

#include "actors/actor_driver.hpp"
#include "base/fail.hpp"
#include "model/phases.hpp"
#include "records/fields.hpp"

namespace troupe {
namespace {

/// What ends something is kept, or a key would seem held, and a button hovered, for ever after.
bool kept_through_pause(const AnyRecord& input) {
  if (const auto* command = input.as<Command>()) return !command->pressed;
  if (const auto* pointer = input.as<Pointer>()) return pointer->action == "release" || pointer->action == "leave";
  return true;
}

std::unique_ptr<detail::Driver> make_driver(detail::Ticker& ticker, const WorldOptions& options) {
#if !defined(TROUPE_WITHOUT_CAF)  // ThreadSanitizer cannot see into the prebuilt CAF, and reports races that are none.
  if (options.engine == Engine::actors) return detail::make_actor_driver(ticker, options.threads);
#endif
  return detail::make_thread_driver(ticker, options.threads);
}

std::shared_ptr<const detail::Schema> schema_of(const Catalog& catalog) {
  detail::Problems problems;
  auto schema = std::make_shared<detail::Schema>(catalog, problems);
  problems.throw_if_any();
  return schema;
}

}  // namespace

struct World::Parts {
  Parts(std::shared_ptr<const detail::Schema> schema, const WorldOptions& options, const Limits& limits)
      : state(std::move(schema), options, limits),
        ticker(detail::make_ticker(state)),
        driver(make_driver(*ticker, state.options)) {}

  detail::State state;
  std::unique_ptr<detail::Ticker> ticker;
  std::unique_ptr<detail::Driver> driver;
};

World::World(const Catalog& catalog, const WorldOptions& options, const Limits& limits)
    : parts_(std::make_unique<Parts>(schema_of(catalog), options, limits)) {}

World::World(const Scene& scene, const WorldOptions& options)
    : parts_(std::make_unique<Parts>(detail::contents_of(scene).schema, options, scene.limits)) {
  for (const detail::Blueprint& blueprint : detail::contents_of(scene).objects->blueprints)
    admit_from_outside(parts_->state, blueprint);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Ref World::spawn(KindChoice kind, SpawnOptions options) {
  detail::State& state = parts_->state;
  detail::Blueprint blueprint(*state.schema, kind, std::move(options));
  blueprint.check(*state.schema, state.limits);
  return admit_from_outside(state, std::move(blueprint));
}

void World::input(const Address& to, RecordView message) {
  detail::State& state = parts_->state;
  state.schema->require(*message.type);
  detail::check_fields(message, state.limits);
  const Ref receiver = snapshot().get(to);
  AnyRecord copy = message;
  if (snapshot().paused(receiver) && !kept_through_pause(copy)) return;
  state.input.emplace_back(receiver, std::move(copy));
}

void World::step() {
  run([] { return false; });
}

void World::run(const std::function<bool()>& go_on) {
  if (!ended()) parts_->driver->play([&] { return go_on() && !ended(); });
}

bool World::ended() const { return parts_->state.ended; }
bool World::still() const { return parts_->state.population.living() == parts_->state.population.paused(); }
Snapshot World::snapshot() const { return Snapshot(parts_->state); }
TickOutput& World::output() { return parts_->state.output; }
std::uint64_t World::hash() const { return hash_of(parts_->state); }
std::vector<std::string> World::at_work() const { return who_is_at_work(parts_->state); }
void World::reload(const Scene& scene) {
  detail::reload(parts_->state, detail::contents_of(scene).schema, scene.limits);
}
detail::State& detail::state_of(const World& world) { return world.parts_->state; }

Totals World::totals() const {
  const detail::State& state = parts_->state;
  Totals sum{.ticks = state.tick,
             .objects = state.population.living(),
             .births = static_cast<Int>(state.population.births()),
             .deaths = state.population.deaths()};
  for (const auto& lane : state.lanes) {
    for (const auto count :
         {&Totals::crashes, &Totals::messages, &Totals::handled, &Totals::skipped, &Totals::dead_letters}) {
      sum.*count += lane->totals.*count;
    }
  }
  return sum;
}

std::vector<Mail> World::mail() const {
  const detail::State& state = parts_->state;
  std::vector<detail::Letter> letters;
  each_posted_letter(state, [&](const detail::Letter& letter) { letters.push_back(letter); });
  std::ranges::sort(letters, {},
                    [&](const auto& letter) { return std::pair(letter.order, state.population[letter.to].birth); });
  std::vector<Mail> mail;
  mail.reserve(letters.size());
  for (detail::Letter& letter : letters) {
    const RecordView message(*state.schema->types()[letter.type], letter.message());
    mail.push_back({*letter.from, state.population.ref(letter.to), message});
  }
  return mail;
}

Int World::waiting_messages() const {
  const detail::State& state = parts_->state;
  const auto counts = [](const auto& mail) { return detail::is_message(mail.order); };
  Int waiting = 0;
  each_posted_letter(state, [&](const detail::Letter& letter) { waiting += counts(letter) ? 1 : 0; });
  state.population.each(state.population.everyone(), [&](detail::Slot slot) {
    if (const auto& agenda = state.objects[slot].agenda) waiting += std::ranges::count_if(agenda->parcels, counts);
  });
  return waiting;
}

}  // namespace troupe
