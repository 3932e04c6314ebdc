// The CAF actors and the plain threads, each on jobs that only count.
#include <atomic>
#include <latch>
#include <numeric>
#include <thread>

#include "support/catch.hpp"

#include "actors/actor_executor.hpp"
#include "jobs/crew.hpp"

namespace troupe::detail {
namespace {

const std::vector<JobId> job_ids{0, 2, 3, 7};

}  // namespace

TEST_CASE("an executor returns only when every job has run, and outlives a job that fails") {
  const auto executor = GENERATE(make_actor_executor, make_plain_executor)(3);
  std::atomic<JobId> sum = 0;
  std::vector<JobId> sums;
  const auto run_rounds = [&](int rounds, JobId failing) {
    executor->as_world([&] {
      for (int round = 0; round < rounds; ++round) {
        executor->run(job_ids, [&](JobId id, std::size_t /*thread*/) {
          if (id == failing) throw std::runtime_error("the host broke");
          sum += id;
        });
        sums.push_back(sum);
      }
    });
  };
  run_rounds(3, 99);
  CHECK(sums == std::vector<JobId>{12, 24, 36});

  CHECK_THROWS_WITH(run_rounds(2, 3), "the host broke");
  CHECK(sum == 45);

  run_rounds(1, 99);
  CHECK(sums == std::vector<JobId>{12, 24, 36, 57});
}

TEST_CASE("jobs run at once, each on a thread of its own number") {
  const auto executor = GENERATE(make_actor_executor, make_plain_executor)(job_ids.size());
  std::latch all_there(std::ssize(job_ids));
  std::vector<int> jobs_of_thread(job_ids.size());
  executor->as_world([&] {
    executor->run(job_ids, [&](JobId /*id*/, std::size_t thread) {
      ++jobs_of_thread.at(thread);
      all_there.arrive_and_wait();
    });
  });
  CHECK(jobs_of_thread == std::vector{1, 1, 1, 1});
}

TEST_CASE("a crew erases from a list as one thread would") {
  const auto executor = make_plain_executor(3);
  std::vector<int> list(GENERATE(0, 1, 23, 1000));
  std::iota(list.begin(), list.end(), 0);
  const auto goes = [spacing = GENERATE(1, 3, 700)](int item) { return item % spacing == spacing - 1; };
  std::vector<int> expected = list;
  std::erase_if(expected, goes);
  Crew(*executor, 1).erase_if(list, list.size(), goes);
  CHECK(list == expected);
}

TEST_CASE("an executor can be made on one thread, and used and ended on another") {
  std::atomic<int> jobs = 0;
  auto executor = make_actor_executor(2);
  std::thread([&] {
    executor->as_world([&] { executor->run(job_ids, [&](JobId /*id*/, std::size_t /*thread*/) { ++jobs; }); });
    executor.reset();
  }).join();
  CHECK(jobs == 4);
}

}  // namespace troupe::detail
