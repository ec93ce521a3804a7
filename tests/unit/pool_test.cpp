#include "search/pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "search/loop.hpp"

namespace grader::search {
namespace {

class PoolTest : public testing::Test {
protected:
    ~PoolTest() override { remove_tree(folder); }

    Path folder = Path(testing::TempDir()) / ("grader-pool-test-" + std::to_string(::getpid()));
    judge::Context context{{.cache_folder = folder, .memory_budget = 100}};
    Pool pool{context, 8};
};

TEST_F(PoolTest, RunsEveryTaskOnceAndMakesSharedValuesOnce) {
    std::vector<int> runs(2000);
    std::atomic<int> made = 0;
    OncePerKey<std::size_t, std::size_t> squares;
    pool.for_each(runs.size(), [&](judge::Worker& worker, std::size_t index) {
        const std::size_t key = index % 10;
        EXPECT_EQ(squares.get(key, [&] { return ++made, key * key; }), key * key);
        const Digest name = Key("test").add(std::to_string(key)).digest();
        worker.context.cache.remember(name, key);
        EXPECT_EQ(worker.context.cache.find<std::size_t>(name), key);
        ++runs[index];
    });
    EXPECT_EQ(runs, std::vector<int>(runs.size(), 1));
    EXPECT_EQ(made, 10);
}

TEST_F(PoolTest, PassesOnAFailure) {
    const auto fail_once = [](judge::Worker& /*worker*/, std::size_t index) {
        if (index == 5) throw MachineError("the disk is gone");
    };
    EXPECT_THROW(pool.for_each(100, fail_once), MachineError);
}

TEST_F(PoolTest, AdmitsNoMoreThanTheBudgetAndLetsOneRunAlone) {
    std::atomic<Bytes> held = 0;
    pool.for_each(400, [&](judge::Worker& worker, std::size_t index) {
        const bool alone = index % 7 == 0;
        const exec::Admission::Ticket ticket(
            worker.context.admission, 30, alone ? exec::Concurrency::alone : exec::Concurrency::with_others);
        held += 30;
        std::this_thread::yield();
        EXPECT_LE(held, alone ? 30 : 100);
        held -= 30;
    });
}

Trial empty_trial(Worker& /*worker*/, std::uint64_t /*number*/) {
    std::this_thread::yield();
    return {};
}

TEST_F(PoolTest, ASearchSettlesInOrderUpToItsGoal) {
    std::atomic<bool> third_has_run = false;
    std::vector<std::uint64_t> settled;
    const auto first_ends_late = [&](Worker& /*worker*/, const Trial& trial) {
        while (trial.number == 0 && !third_has_run) std::this_thread::yield();
        if (trial.number == 2) third_has_run = true;
    };
    const auto settle = [&](const Trial& trial) { return settled.emplace_back(trial.number) == 499; };
    EXPECT_TRUE(run(pool, empty_trial, {first_ends_late, settle}, {}));
    std::vector<std::uint64_t> expected(500);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(settled, expected);
}

TEST_F(PoolTest, ASearchKeepsToItsBudget) {
    std::atomic<std::uint64_t> settled = 0;
    const Goal goal{[&](Worker& /*worker*/, const Trial& trial) { EXPECT_LT(trial.number, settled + 3); },
                    [&](const Trial& /*trial*/) { return ++settled == 0; }};
    EXPECT_TRUE(run(pool, empty_trial, goal, {.cases = 300, .ahead = 3}));
    EXPECT_EQ(settled.exchange(0), 300U);
    EXPECT_FALSE(run(pool, empty_trial, goal, {.time = 0, .min_cases = 2}));
    EXPECT_EQ(settled, 2U);
}

TEST_F(PoolTest, AFailureWakesTheWorkersThatWaitInASearch) {
    const auto fail_once = [](Worker& /*worker*/, const Trial& trial) {
        if (trial.number == 5) throw MachineError("the disk is gone");
    };
    const auto never = [](const Trial& /*trial*/) { return false; };
    EXPECT_THROW(run(pool, empty_trial, {fail_once, never}, {.ahead = 4}), MachineError);
}

}  // namespace
}  // namespace grader::search
