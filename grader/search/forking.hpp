#pragma once

#include "judge/worker.hpp"

namespace grader::search {

// While this lives, the worker's programs are forked where they can be.
class Forking {
public:
    explicit Forking(judge::Worker& worker, bool on = true) : worker_(worker) { set(on); }
    Forking(const Forking&) = delete;
    Forking& operator=(const Forking&) = delete;
    ~Forking() { set(false); }

    // From now on some starts are ordinary ones all the same, so that a solution's addresses vary.
    void mix_in_ordinary_starts() { worker_.runner.set_mixing(true); }

    void set(bool on) {
        worker_.runner.set_mixing(false);
        worker_.runner.set_forking(on);
        worker_.checker_runner.set_forking(on);
    }

private:
    judge::Worker& worker_;
};

}  // namespace grader::search
