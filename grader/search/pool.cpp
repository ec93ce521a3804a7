#include "search/pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/interrupt.hpp"

namespace grader::search {

Pool::Pool(judge::Context& context, int jobs) {
    for (int i = 0; i < jobs; ++i) workers_.emplace_back(context);
}

void Pool::for_each(std::size_t count, const Task& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto work = [&](judge::Worker& worker) {
        try {
            for (std::size_t index = 0; !failed && (index = next++) < count;) {
                throw_if_interrupted();
                task(worker, index);
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < std::min(workers_.size(), count); ++i)
            threads.emplace_back(work, std::ref(workers_[i]));
        work(workers_.front());
    }
    if (failure) std::rethrow_exception(failure);
}

void Pool::for_each(Progress& progress, const std::string& stage, std::size_t count, const Task& task) {
    progress.begin(stage, count);
    for_each(count, [&](judge::Worker& worker, std::size_t index) {
        task(worker, index);
        progress.step_done();
    });
    progress.end();
}

}  // namespace grader::search
