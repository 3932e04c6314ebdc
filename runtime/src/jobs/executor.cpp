#include "jobs/executor.hpp"

namespace troupe::detail {
namespace {

class PlainExecutor final : public Executor {
 public:
  using Executor::Executor;

  void as_world(const std::function<void()>& work) override { work(); }
  void run(std::span<const JobId> ids, const Job& job) override {
    pool_.run(ids.size(), [&](std::size_t index, std::size_t thread) { job(ids[index], thread); });
  }
};

}  // namespace

std::unique_ptr<Executor> make_plain_executor(std::size_t threads) { return std::make_unique<PlainExecutor>(threads); }

}  // namespace troupe::detail
