// What every kind of task shares: a solution's limits, when its run is repeated, and what its ending means.
#pragma once

#include "judge/check.hpp"

namespace grader::judge {

struct Run {
    Verdict verdict = Verdict::AC;  // AC if it ended well, whatever it printed
    std::string message;
    sandbox::Outcome outcome;
    std::string stray_output_file;  // that it wrote, while its standard output stayed empty
    bool can_be_recorded = false;   // it was a dialogue, and the other side did not hang
};

// What came of running a solution on a test.
struct SolutionRun {
    Run run;
    Data output;             // for the checker
    Check check;             // what was decided while it ran; AC if nothing was
    std::string transcript;  // of a dialogue that was recorded

    bool passed() const { return run.verdict == Verdict::AC && check.accepts(); }
};

enum class Repeats : std::uint8_t {
    when_doubtful,  // a run that other work may have pushed over a limit is repeated alone before it counts
    none,
};

constexpr Bytes max_whole_dialogue = 64 * kib;

// One solution that is to be run on one test.
struct Job {
    const Rules& rules;
    const Executable& solution;
    const Case& test;
    Limits limits;
    Repeats repeats = Repeats::when_doubtful;
    bool is_recorded = false;           // slows every exchange of a dialogue, so such a run gives no verdict
    bool keeps_whole_dialogue = false;  // with an interactor, up to max_whole_dialogue
};

// The problem's limits, or a test's own, with the language's allowances, and with room for an answer of this
// size.
Limits limits_for(const Rules& rules, const Executable& solution, Bytes answer_size,
                  const TestLimits& own = {});

sandbox::Limits sandbox_limits(const Limits& limits);

// Clears the runner's scratch folder, and fills it with the files that the solution is given.
sandbox::Command prepare_solution(Runner& runner, const Job& job, const sandbox::Limits& stated,
                                  Microseconds cpu_time);

// The name of a file that a program has made in its scratch folder; empty if there is none.
std::string find_stray_output(const Path& scratch, const std::function<bool(const Path& name)>& is_given);
std::string find_stray_output(const Path& scratch, const Job& job, const std::string& input_file);

// Calls `attempt` once, or as often as the job's policy for repeats asks. The last attempt counts.
Execution attempt_until_certain(const Job& job,
                                const std::function<Execution(Microseconds cpu_time, Concurrency)>& attempt);

Run classify(const Execution& execution, const Executable& solution, const sandbox::Limits& limits);

}  // namespace grader::judge
