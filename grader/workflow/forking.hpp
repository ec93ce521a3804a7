#pragma once

#include "judge/worker.hpp"

namespace grader::workflow {

// While this lives, the worker's programs are forked where they can be.
class Forking {
public:
    explicit Forking(judge::Worker& worker, bool on = true) : worker_(worker) { set(on); }
    Forking(const Forking&) = delete;
    Forking& operator=(const Forking&) = delete;
    ~Forking() { set(false); }

private:
    void set(bool on) {
        worker_.runner.set_forking(on);
        worker_.checker_runner.set_forking(on);
    }

    judge::Worker& worker_;
};

// While this lives too, some starts of a solution are ordinary ones, so that its addresses vary.
class MixedStarts {
public:
    explicit MixedStarts(judge::Worker& worker) : runner_(worker.runner) { runner_.set_mixing(true); }
    MixedStarts(const MixedStarts&) = delete;
    MixedStarts& operator=(const MixedStarts&) = delete;
    ~MixedStarts() { runner_.set_mixing(false); }

private:
    judge::Runner& runner_;
};

}  // namespace grader::workflow
