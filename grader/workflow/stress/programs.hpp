// A problem's programs and the solutions under test, all built, and the steps that a case takes through them.
#pragma once

#include "judge/validator.hpp"
#include "model/progress.hpp"
#include "workflow/pool.hpp"
#include "workflow/stress/trial.hpp"

namespace grader::workflow {

// A brute force may well lack the arrays or the stack for an input that is larger.
constexpr Bytes small_input = 1000;

Diagnostic describe_rejection(const judge::Validator& validator, const judge::ToolResult& result);

class StressPrograms {
public:
    // Adds to `errors` what cannot be built. It is usable only if that is nothing.
    StressPrograms(Pool& pool, const Problem& problem, std::vector<Program> solutions, Progress& progress,
                   Diagnostics& errors);

    // Leaves out, with a note, the solutions whose language is not installed, unless that is all of them.
    void skip_missing_toolchains(Progress& progress);

    const Problem& problem() const { return problem_; }
    const std::vector<Program>& solutions() const { return solutions_; }
    const build::Executable& built_solution(std::size_t index) const { return *built_solutions_[index]; }
    const build::Executable* reference() const { return reference_; }  // null if there is none, or no need
    const std::vector<ArgumentPattern>& patterns() const { return patterns_; }
    judge::Case case_of(const Trial& trial) const {
        return {problem_.authoring.stress_settings, trial.input, trial.answer};
    }

    // The generator's name, then its arguments.
    Strings describe(const Recipe& recipe) const;

    // A trial with its input, or a broken one. It runs in the scratch folder as the caller has prepared it.
    Trial generate(judge::Worker& worker, const Recipe& recipe, const Strings& environment = {}) const;

    // Each of these does nothing to a trial that has already ended.
    void validate(judge::Worker& worker, Trial& trial) const;
    // Within the problem's time limit, after its start-up; a reference that needs more leaves the trial
    // beyond it.
    void answer(judge::Worker& worker, Trial& trial) const;
    // Within the time for a test's answer; a reference that needs more is broken.
    void answer_patiently(judge::Worker& worker, Trial& trial) const;
    // Without an answer, it looks for crashes, limits, undefined behaviour and what the checker can tell.
    void evaluate(judge::Worker& worker, Trial& trial, std::size_t solution) const;

    // What sanitizers find in a quick run. The first call for a program builds it.
    std::optional<Diagnosis> sanitize(judge::Worker& worker, const Program& program, const Data& input) const;
    // Spent on those builds and on timing the reference's start-up, which a search does not count.
    Microseconds time_building() const { return time_building_; }

    // A spec's inputs soon grow beyond a brute force, which then must not use up the search.
    void limit_reference_on_spec(Microseconds time) { time_for_spec_input_ = time; }

    // Whether the reference's output, or the interactor, decides this trial.
    bool checks_output(const Trial& trial) const {
        return !problem_.rules.needs_answers() || trial.has_stored_answer ||
               (reference_ != nullptr && !trial.is_beyond_reference);
    }

private:
    std::optional<Data> smallest_input(judge::Worker& worker) const;
    Microseconds measure_start_up(judge::Worker& worker) const;
    judge::Check check_without_answer(judge::Worker& worker, const Trial& trial, const Data& output) const;

    const Problem& problem_;
    std::vector<Program> solutions_;
    std::vector<ArgumentPattern> patterns_;
    std::vector<judge::Validator> validators_;
    std::vector<const build::Executable*> generators_;
    std::vector<const build::Executable*> built_solutions_;
    const build::Executable* reference_ = nullptr;
    Microseconds time_for_spec_input_ = INT64_MAX;
    mutable OncePerKey<const build::Executable*, Microseconds> start_ups_;
    mutable std::atomic<Microseconds> start_up_ = 0;  // of the reference, if it is slow
    mutable OncePerKey<const Program*, bool> sanitized_;
    mutable std::atomic<Microseconds> time_building_ = 0;
};

}  // namespace grader::workflow
