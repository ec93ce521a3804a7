#include "workflow/pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace grader::workflow {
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

}  // namespace
}  // namespace grader::workflow
