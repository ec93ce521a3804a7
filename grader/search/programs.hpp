// A problem's programs and the solutions under test, all built, and the steps that a case takes through them.
#pragma once

#include "judge/validator.hpp"
#include "model/progress.hpp"
#include "model/stress_report.hpp"
#include "search/pool.hpp"
#include "search/trial.hpp"

namespace grader::search {

// A brute force may well lack the arrays or the stack for an input that is larger.
constexpr Bytes small_input = 1000;

Diagnostic describe_rejection(const judge::Validator& validator, const judge::ToolResult& result);

// When a solution that passes is also run under sanitizers. What they find fails it only without an answer.
enum class Sanitizing : std::uint8_t { never, without_answer, always };

class Programs {
public:
    // Adds to `errors` what cannot be built. It is usable only if that is nothing.
    Programs(Pool& workers, const Problem& subject, std::vector<Program> solutions, Progress& screen,
             Diagnostics& errors);

    Pool& pool;
    const Problem& problem;
    Progress& progress;
    Strings samples;  // the smallest of them shows how long the reference takes to start
    // A spec's inputs soon grow beyond a brute force, which then must not use up the search.
    Microseconds reference_time_on_spec = INT64_MAX;

    // Throws for a solution whose language is not installed. `may_skip` leaves it out instead, unless it is
    // the last.
    void require_toolchains(bool may_skip);

    const std::vector<Program>& solutions() const { return solutions_; }
    const build::Executable& built_solution(std::size_t index) const { return *built_solutions_[index]; }
    const build::Executable* reference() const { return reference_; }  // null if there is none, or no need
    const std::vector<ArgumentPattern>& patterns() const { return patterns_; }
    judge::Case case_of(const Trial& trial) const {
        return {problem.authoring.stress_settings, trial.input, trial.answer};
    }

    // The generator's name, then its arguments.
    Strings describe(const Recipe& recipe) const;

    // For a report. `first` is the trial as it was found, before any shrinking.
    StressCase describe(const Trial& trial, const Trial& first) const;
    // The error of a broken trial, with where its input came from and how it starts.
    Diagnostic describe_fault(const Trial& trial, const std::string& input_name = "") const;

    // A trial with its input, or a broken one. `prepare` may fill the scratch folder, and gives the
    // environment.
    Trial generate(Worker& worker, const Recipe& recipe,
                   const std::function<Strings(const Path& scratch)>& prepare = {}) const;

    // Each of these does nothing to a trial that has already ended.
    void validate(Worker& worker, Trial& trial) const;
    // Within the problem's time limit, after its start-up; a reference that needs more leaves the trial
    // beyond it.
    void answer(Worker& worker, Trial& trial) const;
    // Within the time for a test's answer; a reference that needs more is broken.
    void answer_patiently(Worker& worker, Trial& trial) const;
    // Without an answer, it looks for crashes, limits and what the checker can tell.
    void evaluate(Worker& worker, Trial& trial, std::size_t solution,
                  Sanitizing sanitizing = Sanitizing::without_answer) const;
    void evaluate_all(Worker& worker, Trial& trial, Sanitizing sanitizing = Sanitizing::without_answer) const;
    // Accepts any output.
    void time(Worker& worker, Trial& trial, std::size_t solution,
              judge::EvaluationOptions options = {}) const;

    // What sanitizers find in a quick run. The first call for a program builds it.
    std::optional<Diagnosis> sanitize(Worker& worker, const Program& program, const Data& input,
                                      const Data* usual_output = nullptr) const;
    // Spent on those builds and on timing the reference's start-up, which a search does not count.
    Microseconds time_building() const { return time_building_; }

    // Whether nothing says that the trial's input is legal: it is guessed, or drawn from a draft.
    bool doubts(const Trial& trial) const;

    // Whether the reference's output, or the interactor, decides this trial.
    bool checks_output(const Trial& trial) const {
        return !problem.rules.needs_answers() || trial.has_stored_answer ||
               (reference_ != nullptr && !trial.is_beyond_reference);
    }

private:
    std::optional<Data> smallest_input(Worker& worker) const;
    Microseconds measure_start_up(Worker& worker) const;
    judge::Check check_without_answer(Worker& worker, const Trial& trial, const Data& output) const;

    std::vector<Program> solutions_;
    std::vector<ArgumentPattern> patterns_;
    std::vector<judge::Validator> validators_;
    std::vector<const build::Executable*> generators_;
    std::vector<const build::Executable*> built_solutions_;
    const build::Executable* reference_ = nullptr;
    mutable OncePerKey<const build::Executable*, Microseconds> start_ups_;
    mutable std::atomic<Microseconds> start_up_ = 0;  // of the reference, if it is slow
    mutable OncePerKey<const Program*, bool> sanitized_;
    mutable std::atomic<Microseconds> time_building_ = 0;
};

}  // namespace grader::search
