// --trace: a line of JSON for each event. docs/traces.md describes the lines.
#include <troupe/tools/tracer.hpp>

#include "console/console.hpp"
#include "os/process.hpp"
#include "outputs/output_file.hpp"
#include "outputs/outputs.hpp"

namespace troupe::app {
namespace {

using tools::Event;
using tools::Json;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json or_null(Int id) { return id == 0 ? Json() : Json(id); }

void add_mail(Json& line, const Event& event, const Snapshot& world) {
  line.set("from", or_null(event.by));
  line.set("to", event.object);
  line.set("type", event.type);
  if (event.message) line.set("fields", Json::fields(event.message, world));
  if (!event.reason.empty()) line.set("role", event.reason);
}

void add_life(Json& line, const Event& event) {
  line.set("object", event.object);
  line.set("kind", event.type);
  if (event.what == Event::What::spawn) {
    line.set("parent", or_null(event.by));
  } else if (event.what == Event::What::death) {
    line.set("reason", event.reason);
    line.set("by", or_null(event.by));
  } else {
    line.set("file", event.problem.where.file);
    line.set("line", event.problem.where.line);
    line.set("error", event.problem.message);
    line.set("outcome", event.reason);
  }
}

Json line_of(const Event& event, const Snapshot& world) {
  Json line = Json::object({{"id", event.id}, {"tick", event.tick}, {"event", name_of(event.what)}});
  event.is_mail() || event.what == Event::What::deadlock ? add_mail(line, event, world) : add_life(line, event);
  line.set("during", or_null(event.cause.during));
  line.set("cause", or_null(event.cause.event));
  if (event.cause.after != 0) line.set("after", event.cause.after);
  return line;
}

bool lets_through(const TraceFilter& filter, const Event& event) {
  const auto takes_part = [&](const std::string& pattern) {
    const auto fits = [&](const std::string& name) {
      return !name.empty() && (name == pattern || os::fits_wildcards(name, pattern));
    };
    return fits(event.object) || fits(event.by);
  };
  const auto is_of = [&](const std::string& type) {
    return type == name_of(event.what) || (event.is_mail() && type == event.type);
  };
  return event.tick >= filter.first_tick && event.tick <= filter.last_tick &&
         (filter.types.empty() || std::ranges::any_of(filter.types, is_of)) &&
         (filter.objects.empty() || std::ranges::any_of(filter.objects, takes_part));
}

class TraceFile final : public Output {
 public:
  TraceFile(World& world, const std::string& file, TraceFilter filter)
      : world_(world), file_(file, "trace"), filter_(std::move(filter)), tracer_(world) {}

  void after_tick() override {
    for (const Event& event : tracer_.events()) {
      if (!lets_through(filter_, event)) continue;
      file_.add("", line_of(event, world_.snapshot()), "\n");
      empty_ = false;
    }
    file_.flush();
  }

  void finish() override {
    if (empty_ && filter_ != TraceFilter()) tell("warning: the trace is empty, as no event passed its filters");
  }

 private:
  World& world_;
  JsonFile file_;
  TraceFilter filter_;
  tools::Tracer tracer_;
  bool empty_ = true;
};

}  // namespace

std::unique_ptr<Output> open_trace(World& world, const std::string& file, const TraceFilter& filter) {
  return std::make_unique<TraceFile>(world, file, filter);
}

}  // namespace troupe::app
