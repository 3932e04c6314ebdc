// Plays a recording into a world, and holds each tick against what was recorded.
#include <troupe/recording.hpp>

#include "base/fail.hpp"
#include "records/fields.hpp"
#include "replay/contents.hpp"
#include "replay/shipped_art.hpp"
#include "scene/data_folder.hpp"
#include "tick/state.hpp"

namespace troupe {

struct Replay::Place {
  std::size_t loads = 0;
  std::size_t inputs = 0;
  std::shared_ptr<const FileTree> files = std::make_shared<FileTree>();
  std::map<Ref, Ref> refs;
  detail::Checker checker;
  Tick last_agreed = 0;
  std::optional<Divergence> divergence;
};

class Replay::Player {
 public:
  Player(detail::Contents read, std::string name, Library library)
      : contents(std::move(read)), name_(std::move(name)), library_(std::move(library)) {
    library_.launch = contents.launch;
  }

  Scene rewind() {
    place_ = {};
    return load_next();
  }

  std::optional<Scene> reload_if_due(World& world) {
    std::optional<Scene> scene;
    const Tick coming = world.snapshot().tick() + 1;
    while (place_.loads < contents.loads.size() && contents.loads[place_.loads].before_tick <= coming) {
      world.reload(scene.emplace(load_next()));
    }
    return scene;
  }

  /// Input was recorded as the world had accepted it, so it is not sifted for pauses again.
  void feed(const detail::Store& store, detail::Mailroom& mailroom) {
    find_recorded_refs(store);
    for (; place_.inputs < contents.inputs.size(); ++place_.inputs) {
      const detail::RecordedInput& input = contents.inputs[place_.inputs];
      if (input.tick > store.tick + 1) return;
      detail::blame_on({name_, input.line}, [&] { feed(store, mailroom, detail::Json::parse(input.text)); });
    }
  }

  void check(World& world) {
    const Tick tick = world.totals().ticks;
    place_.checker.after_tick(world);
    if (place_.divergence || tick > contents.length()) return;
    if (world.ended() && tick < contents.length()) return diverge(tick);
    const std::string check = contents.checks.substr((tick - 1) * detail::check_digits, detail::check_digits);
    const auto recorded = contents.hashes.find(tick);
    if (check == detail::no_check && recorded == contents.hashes.end()) return;
    const std::uint64_t hash = world.hash();
    if (check != detail::no_check && check != place_.checker.check(world, hash)) return diverge(tick);
    if (recorded != contents.hashes.end() && recorded->second != detail::hash_text(hash)) return diverge(tick);
    place_.last_agreed = tick;
  }

  Place& place() { return place_; }

  const detail::Contents contents;

 private:
  Scene load_next() {
    FileTree tree = *place_.files;
    const detail::RecordedLoad& load = contents.loads[place_.loads++];
    for (const detail::RecordedFile& file : load.changes) {
      tree.erase(file.path);
      if (!file.copy) continue;
      FileCopy& copy = tree[file.path] = *file.copy;
      if (file.art) copy.bytes = std::make_shared<const std::string>(detail::art_or_stand_in(file.path, *file.art));
    }
    place_.files = std::make_shared<FileTree>(tree);
    Files files(tree);
    Scene scene = detail::load_recorded_scene(files, load.scene, library_, load.terms);
    scene.sources.files = std::move(tree);
    scene.after_tick.clear();
    scene.after_frame.clear();
    return scene;
  }

  /// Input may name an object long after it has gone, so each that it will name is looked up when it is born.
  void find_recorded_refs(const detail::Store& store) {
    const auto next = contents.refs.lower_bound(detail::RefCodec::make(store.tick, detail::Origin::restart, 0, 0, 0));
    if (next == contents.refs.end() || detail::RefCodec::tick(*next) != store.tick) return;
    for (detail::Slot slot = 0; slot < store.population.slots(); ++slot) {
      const Ref ref = store.population.ref(slot);
      if (contents.refs.contains(detail::without_slot(ref))) place_.refs[detail::without_slot(ref)] = ref;
    }
  }

  void feed(const detail::Store& store, detail::Mailroom& mailroom, const detail::Json& entry) {
    place_.checker.add_input(entry);
    AnyRecord message(type_named(store.schema(), entry.at("type").get<std::string>()));
    const auto place = [&](Ref ref) { return place_.refs.contains(ref) ? place_.refs[ref] : ref; };
    detail::decode_fields(entry.at("fields"), message.type(), message.data(), place);
    detail::check_fields(message, store.limits());
    const Ref receiver = Snapshot(store).get(detail::decode_bytes(entry.at("to")));
    if (!receiver) return diverge(store.tick + 1);
    mailroom.input.emplace_back(receiver, std::move(message));
  }

  /// A C++ record can be input without having been declared.
  static const RecordType& type_named(const detail::Schema& schema, const std::string& name) {
    if (schema.find_record(name) != nullptr) return schema.record(name);
    for (const RecordType* type : schema.types()) {
      if (type != nullptr && type->name() == name) return *type;
    }
    return schema.message(name);
  }

  void diverge(Tick tick) {
    if (!place_.divergence) place_.divergence = {place_.last_agreed + 1, tick};
  }

  std::string name_;
  Library library_;
  Place place_;
};

Replay::Replay(std::string_view bytes, const std::string& name, const Library& library, bool trusted) {
  const Library located = detail::with_data(library);
  player_ = std::make_unique<Player>(detail::read_recording(bytes, name, located.data_folder, trusted), name, located);
}
Replay::~Replay() = default;

std::uint64_t Replay::seed() const { return player_->contents.seed; }
Tick Replay::length() const { return player_->contents.length(); }
Replay::Ending Replay::ending() const { return player_->contents.ending; }
Scene Replay::rewind() { return player_->rewind(); }
const std::set<std::string>& Replay::limits_held() const { return player_->contents.limits_held; }
void Replay::after_tick(World& world) { player_->check(world); }
const std::optional<Divergence>& Replay::divergence() const { return player_->place().divergence; }
Replay::Mark Replay::mark() const { return std::make_shared<Place>(player_->place()); }
void Replay::go_to(const Mark& mark) { player_->place() = *mark; }

std::optional<Scene> Replay::before_tick(World& world) {
  std::optional<Scene> reloaded = player_->reload_if_due(world);
  player_->feed(detail::state_of(world).store, detail::state_of(world).mailroom);
  return reloaded;
}

}  // namespace troupe
