#include "outputs/output_file.hpp"

#include <cstring>
#include <deque>

#include <fmt/format.h>

#include "os/process.hpp"
#include "render/screenshot.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_output(const std::string& file, std::string_view what, std::string_view why) {
  throw Error(fmt::format("cannot write the {}: {}", what, why), {file});
}

/// An empty file, for as long as it takes to compare the outputs, unless something had that name already.
class Placeholder {
 public:
  Placeholder(const std::string& file, std::string_view what) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) refuse_output(file, what, "this is a folder");
    if (fs::exists(file, ignored)) {
      if (!os::may_write(file)) refuse_output(file, what, std::strerror(errno));
      return;
    }
    if (!std::ofstream(file, std::ios::app))
      refuse_output(file, what, errno == ENOENT ? "there is no such folder" : std::strerror(errno));
    made_ = fs::canonical(file, ignored);
  }
  Placeholder(const Placeholder&) = delete;
  Placeholder& operator=(const Placeholder&) = delete;
  ~Placeholder() {
    std::error_code ignored;
    fs::remove(made_, ignored);
  }

 private:
  fs::path made_;
};

}  // namespace

void check_outputs(const Options& options, const Files& inputs, const Assets& assets) {
  if (!options.screenshot.empty()) check_screenshot_file(options.screenshot, assets);
  const std::vector<std::pair<std::string, std::string_view>> outputs{
      {options.record, "recording"},      {options.trace, "trace"}, {options.profile, "profile"},
      {options.screenshot, "screenshot"}, {options.mix, "mix"},     {options.store, "store"}};
  std::deque<Placeholder> placeholders;
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const auto& [file, what] = *output;
    if (file.empty()) continue;
    placeholders.emplace_back(file, what);
    std::error_code ignored;
    // A store is read before it is written, and so can only ever replace a store.
    if ((what != "store" && inputs.has_read(file)) || fs::equivalent(file, options.input, ignored)) {
      refuse_output(file, what, "the run reads this file");
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (fs::equivalent(file, earlier->first, ignored)) {
        refuse_output(file, what, fmt::format("the {} goes to this file", earlier->second));
      }
    }
  }
}

JsonFile::JsonFile(std::string file, std::string what)
    : file_(std::move(file)), what_(std::move(what)), stream_(file_, std::ios::binary) {
  flush();
}

void JsonFile::add(std::string_view before, const tools::Json& json, std::string_view after) {
  stream_ << before << json.text() << after;
}

void JsonFile::flush() {
  if (!stream_.flush()) refuse_output(file_, what_, std::strerror(errno));
}

}  // namespace troupe::app
