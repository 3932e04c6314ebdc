#include "replay/contents.hpp"

#include <charconv>

#include "base/fail.hpp"
#include "data/formats.hpp"
#include "records/fields.hpp"
#include "replay/shipped_art.hpp"
#include "scene/highest_limits.hpp"
#include "storage/gzip.hpp"

namespace troupe::detail {
namespace {

/// With limits of its own choosing, a stranger's script could loop for years in one turn.
constexpr Int most_times_default = 10;
constexpr int deepest_nesting = 8;
constexpr Int most_values_in_a_line = 1'000'000;
constexpr Int most_keys_in_a_line = 2'000;
constexpr Int most_files = 100'000;
constexpr Int most_pixels_of_art = 1 << 28;

/// A value takes far more memory than its text, so they are counted first.
Json parse_line(std::string_view line) {
  Int depth = 0;
  Int values = 0;
  Int keys = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (quoted) continue;
    depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
    values += int(letter == ',');
    keys += int(letter == ':');
    if (depth > deepest_nesting || values > most_values_in_a_line || keys > most_keys_in_a_line) {
      fail("this line is too deeply nested, or too long");
    }
  }
  return Json::parse(line);
}

const Json::object_t& members_of(const Json& json) { return json.get_ref<const Json::object_t&>(); }

class ContentsReader {
 public:
  ContentsReader(const std::filesystem::path& data_folder, bool trusted)
      : data_folder_(data_folder), trusted_(trusted) {}

  void read_header(const Json& header) {
    if (decode_integer(header.at("version"), 1, forever) > format_version ||
        decode_integer(header.at("model"), 1, forever) > newest_model.revision) {
      fail("a later release of Troupe made this recording; update Troupe to play it");
    }
    model_ = {header.at("model").get<Int>()};
    const auto& seed = header.at("seed").get_ref<const std::string&>();
    const auto [end, failure] = std::from_chars(seed.data(), seed.data() + seed.size(), contents_.seed);
    if (failure != std::errc() || end != seed.data() + seed.size()) fail("the seed must be a whole number");
    for (const auto& [key, value] : members_of(header.at("launch"))) contents_.launch[key] = decode_bytes(value);
    contents_.launch.erase(saves_launch_key);
  }

  void read_entry(std::string_view text, int line) {
    const Json entry = parse_line(text);
    const auto& type = entry.at("entry").get_ref<const std::string&>();
    if (contents_.ending == Replay::Ending::whole) fail("nothing can follow the end");
    if (type == "file" || type == "folder" || type == "art" || type == "removed") return read_file(entry, type);
    if (type == "load") return read_load(entry);
    if (contents_.loads.empty()) fail("'{}' comes before any scene is loaded", type);
    if (type == "input") return read_input(entry, text, line);
    if (type == "played") return read_played(entry);
    if (type != "end")
      fail("{}", unknown("entry", type, {"file", "folder", "art", "removed", "load", "input", "played", "end"}));
    contents_.hashes[contents_.length()] = entry.at("hash").get<std::string>();
    contents_.ending = Replay::Ending::whole;
  }

  Contents take() { return std::move(contents_); }

 private:
  void read_file(const Json& entry, const std::string& type) {
    if (++files_ > most_files) fail("too many files; the limit is {}", most_files);
    RecordedFile& file = changes_.emplace_back(RecordedFile{decode_path(entry.at("path"), data_folder_)});
    if (type == "removed") return;
    file.copy = FileCopy();
    if (entry.contains("same_as")) file.copy->same_as = decode_path(entry.at("same_as"), data_folder_);
    if (type == "file") file.copy->bytes = std::make_shared<const std::string>(decode_bytes(entry.at("content")));
    if (type != "art") return;
    if (!is_shipped_art(file.path, data_folder_))
      fail("'{}' is not a shipped image or sound", file.path.generic_string());
    const auto side = [&](std::size_t index) {
      return static_cast<std::uint32_t>(decode_integer(entry.at("size").at(index), 0, longest_image_side));
    };
    file.art = ImageSize{side(0), side(1)};
    pixels_of_art_ += Int{side(0)} * side(1);
    if (pixels_of_art_ > most_pixels_of_art) fail("too much art; the limit is {} pixels", most_pixels_of_art);
  }

  void read_load(const Json& entry) {
    RecordedLoad load{contents_.loads.empty() ? 0 : coming_tick(entry),
                      std::exchange(changes_, {}),
                      decode_path(entry.at("scene"), data_folder_),
                      {.model = model_}};
    for (const auto& [package, revision] : members_of(entry.at("revisions"))) {
      load.terms.revisions[package] = decode_integer(revision, 1, forever);
    }
    for (const auto& [name, value] : members_of(entry.at("limits"))) {
      const Field& field = type_of<Limits>().field(name);
      const Int recorded = decode_integer(value, 1, std::get<Int>(field.get(&highest_limits)));
      const Int ceiling =
          trusted_ ? recorded : most_times_default * std::get<Int>(field.get(type_of<Limits>().defaults()));
      if (recorded > ceiling) contents_.limits_held.insert(name);
      field.set(&load.terms.limits, std::min(recorded, ceiling));
    }
    for (const Json& mod : entry.value("mods", Json::array())) {
      load.terms.mods.push_back({.path = decode_path(mod.at("path"), data_folder_), .name = mod.at("name")});
    }
    if (entry.contains("store")) load.terms.saved = read_store(entry.at("store").get_ref<const std::string&>(), "");
    contents_.loads.push_back(std::move(load));
  }

  void read_input(const Json& entry, std::string_view text, int line) {
    contents_.inputs.push_back({coming_tick(entry), line, std::string(text)});
    for (const Ref ref : refs_among(entry.at("fields"))) contents_.refs.insert(ref);
  }

  void read_played(const Json& entry) {
    const auto& checks = entry.at("checks").get_ref<const std::string&>();
    contents_.checks += checks;
    if (checks.size() % check_digits != 0 || decode_integer(entry.at("tick"), 1, forever) != contents_.length()) {
      fail("the checks do not come to {} digits for each tick", check_digits);
    }
    if (entry.contains("hash")) contents_.hashes[contents_.length()] = entry.at("hash").get<std::string>();
  }

  Tick coming_tick(const Json& entry) {
    const Tick tick = decode_integer(entry.at("tick"), 1, forever);
    if (tick < last_named_ || tick <= contents_.length()) fail("tick {} is out of order", tick);
    return last_named_ = tick;
  }

  const std::filesystem::path& data_folder_;
  bool trusted_;
  Contents contents_;
  Model model_;
  std::vector<RecordedFile> changes_;
  Int files_ = 0;
  Int pixels_of_art_ = 0;
  Tick last_named_ = 0;
};

/// The lines may also come as plain text, which is handy for editing them.
Unzipped unpack(std::string_view bytes) {
  constexpr std::string_view gzip_magic = "\x1f\x8b";
  const bool zipped = gzip_magic.starts_with(bytes.substr(0, 2));
  Unzipped unzipped =
      zipped ? gunzip(bytes, largest_unpacked_bytes) : Unzipped{std::string(bytes.substr(0, bytes.rfind('\n') + 1))};
  if (zipped && unzipped.text.empty()) {
    fail("this recording is {} before its first tick",
         unzipped.ending == Replay::Ending::damaged ? "damaged" : "cut off");
  }
  if (unzipped.text.substr(0, unzipped.text.find('\n')).find(format_name) == std::string::npos) {
    fail("this is not a Troupe recording");
  }
  return unzipped;
}

}  // namespace

void blame_on(const Location& line, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error& error) {
    throw Error(error.problems().front().message, line);
  } catch (const Json::exception& error) {
    constexpr std::size_t longest_reason = 200;
    const std::string_view reason = error.what();
    fail_at(line, "this line of the recording is damaged: {}", reason.substr(reason.find(' ') + 1, longest_reason));
  }
}

Contents read_recording(std::string_view bytes, const std::string& name, const std::filesystem::path& data_folder,
                        bool trusted) {
  Location place{name};
  Unzipped unzipped;
  blame_on(place, [&] { unzipped = unpack(bytes); });

  ContentsReader reader(data_folder, trusted);
  for (std::string_view rest = unzipped.text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    ++place.line;
    blame_on(place,
             [&] { place.line == 1 ? reader.read_header(parse_line(line)) : reader.read_entry(line, place.line); });
  }
  Contents contents = reader.take();
  if (contents.loads.empty()) fail_at({name}, "this recording is cut off before its first tick");
  if (unzipped.ending == Replay::Ending::damaged) contents.ending = unzipped.ending;
  return contents;
}

}  // namespace troupe::detail
