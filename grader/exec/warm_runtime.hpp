// A confined JVM or interpreter that stays, and takes one request after another: the cases of one program, or
// compilations. WarmJvm.java and check_syntax.py in sandbox/fork_server are its other ends. What does not go
// well there is no result at all.
#pragma once

#include "exec/forked_program.hpp"

namespace grader::exec {

class WarmRuntime {
public:
    WarmRuntime(sandbox::Isolation isolation, sandbox::View view)
        : isolation_(isolation), view_(std::move(view)) {}

    // Counts a case. A start costs as much as a hundred cases, so they become ever rarer.
    bool is_due_for_ordinary_start();

    // Nothing unless it succeeds within a quarter of its time limit. The runtime as a whole is held to the
    // other limits, and is started again after any other ending.
    std::optional<Execution> run(const sandbox::Command& command, const Data& input);

    // False if the program is not fit for it, or it has to be started too often.
    bool is_worthwhile() const { return !is_refused_ && losses_ < 3 + successes_ / 4; }

private:
    bool start(sandbox::Command command);
    std::optional<Execution> exchange(std::string request, Microseconds time_limit);
    bool transfer(short direction, char* bytes, std::size_t size, Microseconds deadline) const;
    std::optional<std::string> receive(Microseconds deadline) const;

    sandbox::Isolation isolation_;
    sandbox::View view_;
    std::optional<sandbox::Launcher> launcher_;
    Fd socket_;
    Microseconds time_to_start_ = 0;
    bool is_refused_ = false;
    std::uint64_t cases_ = 0;
    std::uint64_t next_ordinary_start_ = 1;
    std::uint64_t successes_ = 0;
    std::uint64_t losses_ = 0;
};

}  // namespace grader::exec
