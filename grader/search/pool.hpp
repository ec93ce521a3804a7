// The threads that all parallel work of a command shares, each with its own Worker.
#pragma once

#include <deque>
#include <functional>

#include "judge/worker.hpp"
#include "model/progress.hpp"

namespace grader::search {

class Pool {
public:
    using Task = std::function<void(judge::Worker&, std::size_t)>;

    Pool(judge::Context& context, int jobs);

    // Calls task(worker, 0) ... task(worker, count - 1), starting them in that order, so a task may wait for
    // an earlier one. After an exception no more are started, and it is thrown again here.
    void for_each(std::size_t count, const Task& task);
    // The same, as a stage on the screen.
    void for_each(Progress& progress, const std::string& stage, std::size_t count, const Task& task);

    // For work on the calling thread, between calls of for_each.
    judge::Worker& worker() { return workers_.front(); }
    std::size_t size() const { return workers_.size(); }

private:
    std::deque<judge::Worker> workers_;
};

}  // namespace grader::search
