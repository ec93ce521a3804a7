// One program's fork server, and when to pass it by. The cases of a server share their addresses, and
// whatever else a program settles as it loads, whereas ordinary starts differ in these.
#pragma once

#include <functional>
#include <set>

#include "base/data.hpp"
#include "base/hash.hpp"
#include "sandbox/launcher.hpp"

namespace grader::exec {

struct Execution {
    sandbox::Outcome outcome;
    Data output;
};

class ForkedProgram {
public:
    ForkedProgram(sandbox::Isolation isolation, sandbox::Policy policy, sandbox::View view)
        : launcher_(std::in_place, isolation, policy, std::move(view)) {}

    bool is_forkable() const { return launcher_.has_value(); }

    // Counts a case. Ordinary starts are frequent at first, and later take a few percent of the time.
    bool is_due_for_ordinary_start(const sandbox::Command& command);

    // Nothing if the program turns out not to be forkable.
    std::optional<Execution> run(sandbox::Command command, const Fd& input);

    // For a program without input, which may be a generator that takes its seed from an address. If `forked`
    // is a repeat that only forking explains, this ends the forking and returns an ordinary start's result.
    Execution unless_repeated_by_forking(Execution forked, const sandbox::Command& command,
                                         const std::function<Execution()>& start_ordinarily);

private:
    std::optional<sandbox::Launcher> launcher_;
    std::uint64_t cases_ = 0;
    std::set<Digest> outputs_;
    std::uint64_t repeats_ = 0;
    std::uint64_t next_checked_repeat_ = 1;
};

}  // namespace grader::exec
