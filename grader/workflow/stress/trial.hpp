// The steps of one stress case: generate, validate, answer, evaluate.
#pragma once

#include "judge/evaluate.hpp"
#include "judge/problem_programs.hpp"
#include "model/argument_pattern.hpp"
#include "model/progress.hpp"
#include "workflow/pool.hpp"

namespace grader::workflow {

struct Trial {
    enum class Outcome : std::uint8_t { passed, failed, reference_too_slow, invalid, broken };

    Outcome outcome = Outcome::passed;
    Diagnostic error;  // if invalid or broken
    Data input;
    Data answer;
    std::size_t solution = 0;  // the one that failed
    judge::Evaluation evaluation;
};

// A problem's programs and the solutions under test, all built.
class StressPrograms {
public:
    // Adds to `errors` what cannot be built. The programs is usable only if that is nothing.
    StressPrograms(Pool& pool, const Problem& problem, std::vector<Program> solutions, Progress& progress,
                   Diagnostics& errors);

    // Leaves out, with a note, the solutions whose language is not installed, unless that is all of them.
    void skip_missing_toolchains(Progress& progress);

    const Problem& problem() const { return problem_; }
    const std::vector<Program>& solutions() const { return solutions_; }
    const build::Executable& built_solution(std::size_t index) const { return *built_solutions_[index]; }
    const std::vector<ArgumentPattern>& patterns() const { return patterns_; }

    judge::Case case_of(const Trial& trial) const {
        return {problem_.authoring.stress_settings, trial.input, trial.answer};
    }

    // The generator's name, then its arguments.
    Strings describe(const Recipe& recipe) const;

    // A trial with its input, or a broken one. It runs in the scratch folder as the caller has prepared it.
    Trial generate(judge::Worker& worker, const Recipe& recipe, const Strings& environment = {}) const;

    // Each of these does nothing to a trial that has already ended other than in `passed`.
    void validate(judge::Worker& worker, Trial& trial, const Strings& arguments = {}) const;
    // The reference gets the problem's time limit, or as long as for a test's answer if patient.
    void answer(judge::Worker& worker, Trial& trial) const;
    void answer_patiently(judge::Worker& worker, Trial& trial) const;
    void evaluate(judge::Worker& worker, Trial& trial, std::size_t solution) const;

private:
    void answer_within(judge::Worker& worker, Trial& trial, const Limits& limits) const;

    const Problem& problem_;
    std::vector<Program> solutions_;
    std::vector<ArgumentPattern> patterns_;
    std::vector<const build::Executable*> generators_;
    std::vector<const build::Executable*> validators_;
    std::vector<const build::Executable*> built_solutions_;
    const build::Executable* reference_ = nullptr;
};

}  // namespace grader::workflow
