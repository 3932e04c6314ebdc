// Writes a recording: lines of JSON, a second's worth to each gzip member.
#include <cstring>
#include <fstream>

#include <troupe/recording.hpp>

#include "base/fail.hpp"
#include "replay/format.hpp"
#include "replay/shipped_art.hpp"
#include "storage/gzip.hpp"
#include "tick/state.hpp"

namespace troupe {

using detail::Json;

struct Recorder::Place {
  std::string pending;
  std::size_t packed_bytes = 0;
  std::size_t unpacked_bytes = 0;
  std::shared_ptr<const FileTree> files = std::make_shared<FileTree>();
  detail::Checker checker;
  std::string checks;
  std::optional<std::uint64_t> hash;  ///< After the last tick, if that was checked.
  Tick ticks_unchecked = 0;
};

class Recorder::Writer {
 public:
  Writer(std::filesystem::path file, const Scene& scene, std::uint64_t seed) : file_(std::move(file)) {
    if (scene.sources.files.empty()) refuse("its scene did not come from a file");
    add_header(scene, seed);
    add_scene(scene, 0);
  }

  void open() {
    stream_.open(file_, std::ios::binary);
    if (!stream_) refuse(std::strerror(errno));
    write_out();
  }

  /// Only the files that differ from the last scene's are written again.
  void add_scene(const Scene& scene, Tick before_tick) {
    const SceneSources& sources = scene.sources;
    for (const auto& known : *place_.files) {
      if (sources.files.contains(known.first)) continue;
      add({{"entry", "removed"}, {"path", detail::encode_path(known.first, sources.data_folder)}});
    }
    for (const auto& [path, copy] : sources.files) {
      if (!holds(path, copy)) add(file_entry(path, copy, sources.data_folder));
    }
    place_.files = std::make_shared<FileTree>(sources.files);
    Json load{{"entry", "load"},
              {"tick", before_tick},
              {"scene", detail::encode_path(scene.file, sources.data_folder)},
              {"revisions", sources.revisions},
              {"limits", detail::encode_fields(scene.limits)}};
    for (const Library::Mod& mod : sources.mods) {
      load["mods"].push_back({{"name", mod.name}, {"path", detail::encode_path(mod.path, sources.data_folder)}});
    }
    const detail::Datum::Table& saved = detail::contents_of(scene).saved;
    if (before_tick == 0 && !saved.empty()) load["store"] = detail::write_store(saved);
    add(load);
  }

  void add_input(const detail::Store& store, const detail::Mailroom& mailroom) {
    for (const auto& [receiver, message] : mailroom.input) {
      const detail::Slot slot = store.population.find(receiver);
      if (slot == detail::no_slot) continue;
      const Json entry{{"entry", "input"},
                       {"tick", store.tick + 1},
                       {"to", detail::encode_bytes(store.population.name(slot))},
                       {"type", message.type().name()},
                       {"fields", detail::encode_fields(message)}};
      add(entry);
      place_.checker.add_input(entry);
    }
  }

  void add_tick(World& world) {
    place_.checker.after_tick(world);
    ++place_.ticks_unchecked;
    place_.hash.reset();
    if (place_.ticks_unchecked * objects_hashed_a_tick >= world.totals().objects) {
      place_.hash = world.hash();
      place_.ticks_unchecked = 0;
    }
    place_.checks += place_.hash ? place_.checker.check(world, *place_.hash) : detail::no_check;
    const bool second_played = place_.checks.size() >= ticks_per_second * detail::check_digits;
    if (!second_played && Clock::now() - written_at_ < std::chrono::seconds(1)) return;
    add_played(world);
    write_out();
  }

  void finish(const World& world) {
    if (!place_.checks.empty()) add_played(world);
    add({{"entry", "end"}, {"hash", detail::hash_text(world.hash())}});
    write_out();
  }

  const Place& place() const { return place_; }

  void go_back(const Place& place) {
    std::error_code failure;
    if (place.packed_bytes < place_.packed_bytes) resize_file(file_, place.packed_bytes, failure);
    if (failure) refuse(failure.message());
    stream_.seekp(std::streamoff(place.packed_bytes));
    place_ = place;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// A crowd is hashed only now and then, so that recording it costs no more than recording this many objects.
  static constexpr Int objects_hashed_a_tick = 500;

  void add(const Json& entry) { (place_.pending += entry.dump()) += '\n'; }

  void add_header(const Scene& scene, std::uint64_t seed) {
    Json launch = Json::object();
    for (const auto& [key, value] : scene.sources.launch) {
      if (key != detail::saves_launch_key) launch[key] = detail::encode_bytes(value);
    }
    add({{"format", detail::format_name},
         {"version", detail::format_version},
         {"model", detail::contents_of(scene).schema->model().revision},
         {"seed", std::to_string(seed)},
         {"launch", launch}});
  }

  bool holds(const std::filesystem::path& path, const FileCopy& copy) const {
    const auto known = place_.files->find(path);
    if (known == place_.files->end() || known->second.same_as != copy.same_as) return false;
    const auto& bytes = known->second.bytes;
    return bytes && copy.bytes ? *bytes == *copy.bytes : bytes == copy.bytes;
  }

  static Json file_entry(const std::filesystem::path& path, const FileCopy& copy,
                         const std::filesystem::path& data_folder) {
    Json entry{{"entry", "folder"}, {"path", detail::encode_path(path, data_folder)}};
    if (!copy.same_as.empty()) entry["same_as"] = detail::encode_path(copy.same_as, data_folder);
    if (!copy.bytes) return entry;
    if (detail::is_shipped_art(path, data_folder)) {
      const detail::ImageSize size = detail::size_of_art(path, *copy.bytes);
      entry["entry"] = "art";
      entry["size"] = {size.width, size.height};
    } else {
      entry["entry"] = "file";
      entry["content"] = detail::encode_bytes(*copy.bytes);
    }
    return entry;
  }

  void add_played(const World& world) {
    Json entry{{"entry", "played"}, {"tick", world.totals().ticks}, {"checks", std::exchange(place_.checks, {})}};
    if (place_.hash) entry["hash"] = detail::hash_text(*place_.hash);
    add(entry);
  }

  void write_out() {
    place_.unpacked_bytes += place_.pending.size();
    if (place_.unpacked_bytes > detail::largest_unpacked_bytes) refuse("it would pass the limit on a recording's size");
    const std::string member = detail::gzip_member(std::exchange(place_.pending, {}));
    place_.packed_bytes += member.size();
    if (place_.packed_bytes > detail::largest_recording_bytes) refuse("it would pass the limit on a recording's size");
    if (!stream_.write(member.data(), std::ssize(member)).flush()) refuse(std::strerror(errno));
    written_at_ = Clock::now();
  }

  [[noreturn]] void refuse(std::string_view why) const {
    detail::fail_at({file_.generic_string()}, "cannot write the recording: {}", why);
  }

  std::filesystem::path file_;
  std::ofstream stream_;
  Clock::time_point written_at_;
  Place place_;
};

Recorder::Recorder(const std::filesystem::path& file, const Scene& scene, std::uint64_t seed)
    : writer_(std::make_unique<Writer>(file, scene, seed)) {
  writer_->open();
}
Recorder::~Recorder() = default;

std::string Recorder::pack(const Scene& scene, std::uint64_t seed) {
  return detail::gzip_member(Writer(scene.file, scene, seed).place().pending);
}

void Recorder::reloaded(const World& world, const Scene& scene) { writer_->add_scene(scene, world.totals().ticks + 1); }
void Recorder::before_tick(const World& world) {
  writer_->add_input(detail::state_of(world).store, detail::state_of(world).mailroom);
}
Recorder::Mark Recorder::mark() const { return std::make_shared<Place>(writer_->place()); }
void Recorder::go_back(const Mark& mark) { writer_->go_back(*mark); }
void Recorder::after_tick(World& world) { writer_->add_tick(world); }
void Recorder::finish(const World& world) { writer_->finish(world); }

}  // namespace troupe
