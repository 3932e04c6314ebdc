// What a stress trial measured, and how it is told. Plain values: any thread.
#pragma once

#include <string>
#include <vector>

#include <troupe/tools/json.hpp>

#include "stress/workload.hpp"

namespace troupe::app {

/// The times of ticks, in milliseconds.
struct Spread {
  static Spread of(std::vector<double> times);

  double mean = 0;
  double p50 = 0;
  double p99 = 0;
  double max = 0;
};

struct Measurements {
  bool right() const { return std::ranges::all_of(findings, &stress::Finding::right); }

  std::string workload;
  Int objects = 0;  ///< At the start.
  int threads = 0;
  Tick ticks = 0;
  Spread tick;
  double messages_per_second = 0;
  std::vector<std::pair<std::string, double>> phases;  ///< Mean milliseconds.
  double serial_share = 0;                             ///< Of the ticks' time, from 0 to 1.
  Int peak_bytes = 0;                                  ///< Of the whole process.
  std::vector<stress::Finding> findings;
};

std::string to_table(const Measurements& measured);
tools::Json to_json(const Measurements& measured);
/// A line for each finding that is out of its range.
std::vector<std::string> complaints(const Measurements& measured);

/// "1,234,567"
std::string grouped(Int number);

}  // namespace troupe::app
