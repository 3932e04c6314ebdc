#include "trials/measurements.hpp"

#include <numeric>

#include <fmt/format.h>

namespace troupe::app {
namespace {

double rounded(double figure) { return std::round(figure * 1e6) / 1e6; }

Int bytes_per_object(const Measurements& measured) { return measured.peak_bytes / std::max<Int>(measured.objects, 1); }

std::string phase_row(const std::string& name, double milliseconds, double whole) {
  constexpr double longest_bar = 30;
  const double share = whole > 0 ? milliseconds / whole : 0;
  const std::string bar(static_cast<std::size_t>(std::lround(share * longest_bar)), '#');
  return fmt::format("  {:<15}{:>9.3f} ms {:>4.0f}%{}{}\n", name, milliseconds, share * 100, bar.empty() ? "" : "  ",
                     bar);
}

}  // namespace

Spread Spread::of(std::vector<double> times) {
  if (times.empty()) return {};
  std::ranges::sort(times);
  const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
  return {std::reduce(times.begin(), times.end()) / double(times.size()), percentile(50), percentile(99), times.back()};
}

std::string grouped(Int number) {
  std::string text = std::to_string(number);
  const std::size_t first_digit = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > first_digit + 3; end -= 3)
    text.insert(text.begin() + std::ptrdiff_t(end - 3), ',');
  return text;
}

std::string to_table(const Measurements& measured) {
  const auto& [mean, p50, p99, max] = measured.tick;
  std::string table =
      fmt::format("{}: {} objects, {} ticks, {} thread{}\n\n", measured.workload, grouped(measured.objects),
                  grouped(measured.ticks), measured.threads, measured.threads == 1 ? "" : "s");
  const auto add_row = [&](std::string_view name, const std::string& text) {
    table += fmt::format("{:<17}{}\n", name, text);
  };
  add_row("tick", fmt::format("{:>9.3f} ms mean, {:.3f} p50, {:.3f} p99, {:.3f} max", mean, p50, p99, max));
  for (const auto& [name, milliseconds] : measured.phases) table += phase_row(name, milliseconds, mean);
  add_row("serial", fmt::format("{:.1f}% of a tick can use only one thread", 100 * measured.serial_share));
  add_row("messages", grouped(std::llround(measured.messages_per_second)) + " a second");
  add_row("peak memory", fmt::format("{:.1f} MB, or {} bytes for each object", double(measured.peak_bytes) / 1e6,
                                     grouped(bytes_per_object(measured))));
  for (const stress::Finding& finding : measured.findings) {
    add_row(finding.name, std::to_string(finding.value) + (finding.right() ? "" : "  WRONG"));
  }
  return table;
}

tools::Json to_json(const Measurements& measured) {
  const auto& [mean, p50, p99, max] = measured.tick;
  tools::Json phases = tools::Json::object();
  for (const auto& [name, milliseconds] : measured.phases) phases.set(name, rounded(milliseconds));
  const tools::Json tick = tools::Json::object(
      {{"mean", rounded(mean)}, {"p50", rounded(p50)}, {"p99", rounded(p99)}, {"max", rounded(max)}});
  tools::Json json = tools::Json::object({{"workload", printable(measured.workload)},
                                          {"threads", measured.threads},
                                          {"tick_ms", tick},
                                          {"phase_ms", phases},
                                          {"serial_share", rounded(measured.serial_share)},
                                          {"messages_per_second", std::llround(measured.messages_per_second)},
                                          {"peak_bytes", measured.peak_bytes},
                                          {"peak_bytes_per_object", bytes_per_object(measured)},
                                          {"right", measured.right()}});
  for (const stress::Finding& finding : measured.findings) json.set(finding.name, finding.value);
  return json;
}

std::vector<std::string> complaints(const Measurements& measured) {
  std::vector<std::string> lines;
  for (const stress::Finding& finding : measured.findings) {
    if (finding.right()) continue;
    const std::string upper = finding.highest == finding.lowest ? "" : fmt::format(" to {}", finding.highest);
    lines.push_back(fmt::format("{} is {}, and should be {}{}", finding.name, finding.value, finding.lowest, upper));
  }
  return lines;
}

}  // namespace troupe::app
