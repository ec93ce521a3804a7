#include "workflow/stress/trial.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "judge/test_data.hpp"
#include "workflow/refusal.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using sources::Author;
using Outcome = Trial::Outcome;

constexpr Bytes max_stress_data = 256 * mib;

void end_with(Trial& trial, Outcome outcome, const Program& culprit, const std::string& message,
              const judge::ToolResult& result) {
    trial.outcome = outcome;
    trial.error = {{display_path(culprit.file)}, message, result.error_output};
}

}  // namespace

StressPrograms::StressPrograms(Pool& pool, const Problem& problem, std::vector<Program> solutions,
                               Progress& progress, Diagnostics& errors)
    : problem_(problem),
      solutions_(std::move(solutions)),
      generators_(problem.authoring.stress_generators.size()),
      validators_(problem.authoring.validators.size()),
      built_solutions_(solutions_.size()) {
    struct Build {
        const Program& program;
        Author author;
        const char* role;  // null for a solution, whose failure to compile is a verdict
        const build::Executable*& slot;
        Diagnostics errors;
    };
    std::vector<Build> builds;
    for (std::size_t i = 0; i < solutions_.size(); ++i) {
        if (const auto reason =
                why_refused(problem, solutions_[i], pool.worker().context.builder.languages()))
            errors.push_back({{display_path(solutions_[i].file)}, *reason});
        builds.push_back({solutions_[i], Author::contestant, nullptr, built_solutions_[i]});
    }
    for (std::size_t i = 0; i < generators_.size(); ++i) {
        patterns_.emplace_back(problem.authoring.stress_generators[i].arguments);
        builds.push_back(
            {problem.authoring.stress_generators[i].program, Author::setter, "generator", generators_[i]});
    }
    for (std::size_t i = 0; i < validators_.size(); ++i)
        builds.push_back({problem.authoring.validators[i], Author::setter, "validator", validators_[i]});
    std::deque<const build::Executable*> checkers;
    for (const auto& [program, role] : problem.rules.judging_programs())
        builds.push_back({program, Author::setter, role, checkers.emplace_back()});
    if (problem.rules.reference && problem.rules.needs_answers())
        builds.push_back({*problem.rules.reference, Author::contestant, "reference", reference_});

    progress.begin("Compiling", builds.size());
    pool.for_each(builds.size(), [&](Worker& worker, std::size_t index) {
        Build& build = builds[index];
        progress.working_on(build.program.name);
        build.slot = build.role == nullptr
                         ? &worker.build(build.program, build.author)
                         : build_required(worker, build.program, build.author, build.role, build.errors);
        progress.step_done();
    });
    progress.end();
    for (const std::string& note : pool.worker().context.builder.notes()) progress.note(note);
    for (const Build& build : builds) {
        if (!build.errors.empty() && !contains(errors, build.errors.front())) append(errors, build.errors);
    }
}

void StressPrograms::skip_missing_toolchains(Progress& progress) {
    for (std::size_t i = solutions_.size(); i-- > 0 && solutions_.size() > 1;) {
        if (built_solutions_[i]->status != build::Executable::Status::no_toolchain) continue;
        progress.note(solutions_[i].name + " is skipped: " + first_line(built_solutions_[i]->error));
        solutions_.erase(solutions_.begin() + static_cast<std::ptrdiff_t>(i));
        built_solutions_.erase(built_solutions_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

Strings StressPrograms::describe(const Recipe& recipe) const {
    Strings words{problem_.authoring.stress_generators[recipe.generator].program.name};
    append(words, patterns_[recipe.generator].fill(recipe));
    return words;
}

Trial StressPrograms::generate(Worker& worker, const Recipe& recipe, const Strings& environment) const {
    const Strings arguments = patterns_[recipe.generator].fill(recipe);
    const judge::ToolResult made = judge::run_generator(
        worker, problem_.rules, *generators_[recipe.generator], arguments, {environment, max_stress_data});
    Trial trial;
    if (made.failed()) {
        end_with(trial, Outcome::broken, problem_.authoring.stress_generators[recipe.generator].program,
                 "the generator " + made.failure, made);
        return trial;
    }
    const bool is_clean = !clean_text(made.output, [](std::string_view) {}).any();
    trial.input = is_clean ? made.output : Data::of(clean_text(made.output.text()).value_or(""));
    return trial;
}

void StressPrograms::validate(Worker& worker, Trial& trial, const Strings& arguments) const {
    for (std::size_t i = 0; i < validators_.size() && trial.outcome == Outcome::passed; ++i) {
        const judge::ToolResult result =
            run_validator(worker, problem_, problem_.authoring.stress_settings,
                          problem_.authoring.validators[i], arguments, trial.input);
        if (!result.failed()) continue;
        end_with(trial, result.rejected ? Outcome::invalid : Outcome::broken,
                 problem_.authoring.validators[i],
                 result.rejected ? "the validator says that the input is not valid"
                                 : "the validator " + result.failure,
                 result);
    }
}

void StressPrograms::answer(Worker& worker, Trial& trial) const {
    if (reference_ == nullptr) return;
    Limits limits = judge::reference_limits(problem_.rules, *reference_);
    limits.time = judge::limits_for(problem_.rules, *reference_, 0).time;
    limits.output = max_stress_data;
    answer_within(worker, trial, limits);
}

void StressPrograms::answer_patiently(Worker& worker, Trial& trial) const {
    if (reference_ != nullptr)
        answer_within(worker, trial, judge::reference_limits(problem_.rules, *reference_));
}

void StressPrograms::answer_within(Worker& worker, Trial& trial, const Limits& limits) const {
    if (trial.outcome != Outcome::passed || !problem_.rules.reference) return;
    const judge::ToolResult made = run_reference(worker, problem_.rules, *reference_, case_of(trial), limits);
    trial.answer = made.output;
    if (made.failed()) {
        end_with(trial, made.timed_out ? Outcome::reference_too_slow : Outcome::broken,
                 *problem_.rules.reference, "the reference " + made.failure, made);
    }
}

void StressPrograms::evaluate(Worker& worker, Trial& trial, std::size_t solution) const {
    if (trial.outcome != Outcome::passed) return;
    trial.solution = solution;
    trial.evaluation = judge::evaluate(worker, problem_.rules, *built_solutions_[solution], case_of(trial));
    const TestResult& result = trial.evaluation.result;
    if (result.verdict == Verdict::JE) {
        trial.outcome = Outcome::broken;
        trial.error = {problem_.origin.defined_at, result.message};
    } else if (result.verdict != Verdict::AC) {
        trial.outcome = Outcome::failed;
    }
}

}  // namespace grader::workflow
