#include "search/programs.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "judge/diagnose.hpp"
#include "judge/test_data.hpp"
#include "model/recipes.hpp"
#include "spec/generate.hpp"

namespace grader::search {
namespace {

using sources::Author;

constexpr Bytes max_stress_data = 256 * mib;

// Nobody waits long for the reference on an input that may not even be legal.
constexpr Microseconds time_for_guessed_input = 300 * millisecond;
constexpr Microseconds longest_start_up = 10 * second;

void end_with(Trial& trial, Outcome outcome, const Program& culprit, const std::string& message,
              const judge::ToolResult& result) {
    trial.outcome = outcome;
    trial.error = {{display_path(culprit.file)}, message, result.error_output};
}

}  // namespace

Diagnostic describe_rejection(const judge::Validator& validator, const judge::ToolResult& result) {
    return {validator.place,
            std::string(std::holds_alternative<spec::Spec>(validator.by) ? "the spec " : "the validator ") +
                (result.rejected ? "says that the input is not valid" : result.failure),
            result.error_output};
}

Programs::Programs(Pool& workers, const Problem& subject, std::vector<Program> solutions, Progress& screen,
                   Diagnostics& errors)
    : pool(workers),
      problem(subject),
      progress(screen),
      solutions_(std::move(solutions)),
      validators_(judge::validators_of_new_inputs(problem)),
      generators_(problem.authoring.stress_generators.size()),
      built_solutions_(solutions_.size()) {
    struct Build {
        const Program& program;
        Author author;
        const char* role;  // null for a solution, whose failure to compile is a verdict
        const build::Executable*& slot;
        Diagnostics errors;
    };
    std::vector<Build> builds;
    for (std::size_t i = 0; i < solutions_.size(); ++i)
        builds.push_back({solutions_[i], Author::contestant, nullptr, built_solutions_[i]});
    for (std::size_t i = 0; i < generators_.size(); ++i) {
        patterns_.emplace_back(problem.authoring.stress_generators[i].arguments);
        builds.push_back(
            {problem.authoring.stress_generators[i].program, Author::setter, "generator", generators_[i]});
    }
    std::deque<const build::Executable*> others;
    for (const judge::Validator& validator : validators_) {
        if (const auto* call = std::get_if<Invocation>(&validator.by))
            builds.push_back({call->program, Author::setter, "validator", others.emplace_back()});
    }
    for (const auto& [program, role] : problem.rules.judging_programs())
        builds.push_back({program, Author::setter, role, others.emplace_back()});
    if (problem.rules.reference && problem.rules.needs_answers())
        builds.push_back({*problem.rules.reference, Author::contestant, "reference", reference_});

    pool.for_each(progress, "Compiling", builds.size(), [&](Worker& worker, std::size_t index) {
        Build& build = builds[index];
        progress.working_on(build.program.name);
        build.slot = build.role == nullptr
                         ? &worker.build(build.program, build.author)
                         : build_required(worker, build.program, build.author, build.role, build.errors);
    });
    for (const std::string& note : pool.worker().context.builder.notes()) progress.note(note);
    for (const Build& build : builds) {
        if (!build.errors.empty() && !contains(errors, build.errors.front())) append(errors, build.errors);
    }
}

void Programs::require_toolchains(bool may_skip) {
    for (std::size_t i = solutions_.size(); i-- > 0;) {
        if (built_solutions_[i]->status != build::Executable::Status::no_toolchain) continue;
        if (!may_skip || solutions_.size() == 1)
            throw MachineError(built_solutions_[i]->name + ": " + built_solutions_[i]->error);
        progress.note(solutions_[i].name + " is skipped: " + first_line(built_solutions_[i]->error));
        solutions_.erase(solutions_.begin() + static_cast<std::ptrdiff_t>(i));
        built_solutions_.erase(built_solutions_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

Strings Programs::describe(const Recipe& recipe) const {
    Strings words{problem.authoring.stress_generators[recipe.generator].program.name};
    append(words, patterns_[recipe.generator].fill(recipe));
    return words;
}

bool Programs::doubts(const Trial& trial) const {
    const bool is_draft = !unread_of(problem).empty();
    return trial.origin == Origin::guess ? is_draft || !can_validate(problem)
                                         : trial.origin == Origin::spec && is_draft;
}

StressCase Programs::describe(const Trial& trial, const Trial& first) const {
    const bool is_guessed = trial.origin == Origin::guess && !can_validate(problem);
    return {.problem = problem.name,
            .solution = solutions_[trial.solution].name,
            .result = trial.evaluation.result,
            .input = trial.input,
            .expected = trial.answer,
            .output = trial.evaluation.made.output,
            .found_with = first.recipe ? describe(*first.recipe) : Strings{},
            .is_guessed = is_guessed,
            .unread = first.origin == Origin::generator && trial.input.size() == first.input.size()
                          ? Strings{}
                          : unread_of(problem),
            .input_to_save = doubts(trial) ? std::nullopt : std::optional(trial.input),
            .has_stored_answer = trial.has_stored_answer,
            .original_lines = line_count(first.input)};
}

Diagnostic Programs::describe_fault(const Trial& trial, const std::string& input_name) const {
    Diagnostic error = trial.error;
    const std::string origin = trial.recipe ? shell_command(describe(*trial.recipe)) : input_name;
    if (!origin.empty()) error.message += " (" + origin + ")";
    if (trial.input.size() > 0)
        error.detail =
            trim(std::string(trim(error.detail)) + "\ninput:\n" + clip(trial.input.read(0, 300), 200));
    return error;
}

Trial Programs::generate(Worker& worker, const Recipe& recipe,
                         const std::function<Strings(const Path& scratch)>& prepare) const {
    const Path& scratch = worker.runner.clear_scratch();
    const Strings environment = prepare ? prepare(scratch) : Strings{};
    const Strings arguments = patterns_[recipe.generator].fill(recipe);
    const judge::ToolResult made = judge::run_generator(worker, problem.rules, *generators_[recipe.generator],
                                                        arguments, {environment, max_stress_data});
    Trial trial{.origin = Origin::generator, .recipe = recipe};
    if (made.failed()) {
        end_with(trial, Outcome::broken, problem.authoring.stress_generators[recipe.generator].program,
                 "the generator " + made.failure, made);
        return trial;
    }
    const bool is_clean = !clean_text(made.output, [](std::string_view) {}).any();
    trial.input = is_clean ? made.output : Data::of(clean_text(made.output.text()).value_or(""));
    return trial;
}

void Programs::validate(Worker& worker, Trial& trial) const {
    for (const judge::Validator& validator : validators_) {
        const bool is_spec = std::holds_alternative<spec::Spec>(validator.by);
        if (!trial.goes_on() || (is_spec && trial.origin == Origin::spec)) return;
        const judge::ToolResult result =
            judge::validate(worker, problem, problem.authoring.stress_settings, validator, trial.input);
        if (!result.failed()) continue;
        // A spec or a guess may allow more than the validator does.
        const bool may_be_loose = trial.origin == Origin::spec || trial.origin == Origin::guess;
        trial.outcome = result.rejected && may_be_loose ? Outcome::dropped : Outcome::broken;
        trial.error = describe_rejection(validator, result);
    }
}

std::optional<Data> Programs::smallest_input(Worker& worker) const {
    Diagnostics ignored;
    Strings inputs = samples;
    const auto& spec = problem.authoring.spec;
    if (const auto first = spec ? spec::stress_case(*spec, 0, 0, {}, ignored) : std::nullopt) {
        inputs = {*first};
    } else if (!patterns_.empty()) {
        const Trial trial = generate(worker, growing_recipe(patterns_, 0, 0));
        if (trial.goes_on()) inputs.push_back(trial.input.read(0, small_input + 1));
    }
    const auto smallest = std::ranges::min_element(inputs, {}, &std::string::size);
    if (smallest == inputs.end() || std::ssize(*smallest) > small_input) return std::nullopt;
    return Data::of(*smallest);
}

// What the reference takes on the smallest input, for imports or a sieve, says nothing about a larger one.
Microseconds Programs::measure_start_up(Worker& worker) const {
    const std::optional<Data> input = smallest_input(worker);
    if (!input) return 0;
    Limits limits = judge::reference_limits(problem.rules, *reference_);
    limits.time = std::min(limits.time, longest_start_up);
    const Microseconds started_at = now();
    const judge::ToolResult made =
        run_reference(worker, problem.rules, *reference_, {problem.authoring.stress_settings, *input}, limits,
                      judge::Repeats::none);
    const Microseconds taken = now() - started_at;
    time_building_ += taken;
    return !made.timed_out && taken > time_for_guessed_input / 3 ? taken : 0;
}

void Programs::answer(Worker& worker, Trial& trial) const {
    const Rules& rules = problem.rules;
    if (!trial.goes_on() || !rules.reference || reference_ == nullptr || trial.is_beyond_reference) return;
    const bool is_guessed = trial.origin == Origin::guess;
    Limits limits = judge::reference_limits(rules, *reference_);
    limits.time =
        std::min(judge::limits_for(rules, *reference_, 0).time,
                 is_guessed                     ? time_for_guessed_input
                 : trial.origin == Origin::spec ? std::max(reference_time_on_spec, time_for_guessed_input)
                                                : INT64_MAX);
    limits.output = max_stress_data;
    const auto run_after = [&](Microseconds start_up) {
        Limits longer = limits;
        longer.time += 2 * start_up;
        return run_reference(worker, rules, *reference_, case_of(trial), longer, judge::Repeats::none);
    };
    const Microseconds known_start_up = start_up_;
    judge::ToolResult made = run_after(known_start_up);
    if (made.timed_out) start_up_ = start_ups_.get(reference_, [&] { return measure_start_up(worker); });
    if (made.timed_out && start_up_ > known_start_up) made = run_after(start_up_);
    trial.answer = made.output;
    if (!made.failed()) return;
    const bool is_too_much = made.timed_out || (trial.origin == Origin::spec &&
                                                trial.input.size() > small_input && !doubts(trial));
    trial.is_beyond_reference = is_too_much && !is_guessed;
    if (!trial.is_beyond_reference)
        end_with(trial, is_guessed || doubts(trial) ? Outcome::dropped : Outcome::broken, *rules.reference,
                 "the reference " + made.failure, made);
}

void Programs::answer_patiently(Worker& worker, Trial& trial) const {
    const Rules& rules = problem.rules;
    if (!trial.goes_on() || !rules.reference || reference_ == nullptr) return;
    const judge::ToolResult made = run_reference(worker, rules, *reference_, case_of(trial),
                                                 judge::reference_limits(rules, *reference_));
    trial.answer = made.output;
    trial.is_beyond_reference = false;
    if (made.failed())
        end_with(trial, Outcome::broken, *rules.reference, "the reference " + made.failure, made);
}

// The output stands in for the answer, so a checker can still see whether it is well-formed and its witness
// holds.
judge::Check Programs::check_without_answer(Worker& worker, const Trial& trial, const Data& output) const {
    if (problem.rules.checkers.empty()) return {};
    judge::Check check =
        check_output(worker, problem.rules, {problem.authoring.stress_settings, trial.input, output}, output);
    // testlib blames the jury for a fault in what it takes for the answer.
    if (check.blames_jury) check.verdict = Verdict::WA;
    return check;
}

std::optional<Diagnosis> Programs::sanitize(Worker& worker, const Program& program, const Data& input,
                                            const Data* usual_output) const {
    const bool is_built = sanitized_.get(&program, [&] {
        const Microseconds started_at = now();
        const bool built = build_sanitized(worker, program, judge::Checks::quick) != nullptr;
        time_building_ += now() - started_at;
        return built;
    });
    if (!is_built) return std::nullopt;
    // Sanitizers take long to start, and what they find does not depend on addresses.
    const bool was_mixing = worker.runner.set_mixing(false);
    auto diagnosis = diagnose(worker, problem.rules, program, {problem.authoring.stress_settings, input},
                              judge::Checks::quick, usual_output);
    worker.runner.set_mixing(was_mixing);
    return diagnosis;
}

void Programs::evaluate(Worker& worker, Trial& trial, std::size_t solution, Sanitizing sanitizing) const {
    if (!trial.goes_on()) return;
    trial.solution = solution;
    const auto check = [&](const Data& output) {
        if (!checks_output(trial)) return check_without_answer(worker, trial, output);
        judge::Check checked = check_output(worker, problem.rules, case_of(trial), output);
        trial.is_undecided = trial.is_undecided || checked.is_undecided;
        return checked.is_undecided ? judge::Check{} : checked;
    };
    trial.evaluation =
        judge::evaluate(worker, problem.rules, *built_solutions_[solution], case_of(trial), {.check = check});
    TestResult& result = trial.evaluation.result;
    if (result.verdict == Verdict::AC &&
        sanitizing >= (checks_output(trial) ? Sanitizing::always : Sanitizing::without_answer)) {
        const auto diagnosis =
            sanitize(worker, solutions_[solution], trial.input, &trial.evaluation.made.output);
        if (checks_output(trial)) trial.undefined_behaviour = diagnosis;
        if (diagnosis && !checks_output(trial)) {
            result = {.verdict = Verdict::RE,
                      .time = result.time,
                      .memory = result.memory,
                      .message = "undefined behaviour, which a build without sanitizers survives by luck",
                      .evidence = std::make_shared<Evidence>(Evidence{.diagnosis = diagnosis})};
        }
    }
    if (result.verdict == Verdict::JE) {
        trial.outcome = trial.origin == Origin::guess ? Outcome::dropped : Outcome::broken;
        const std::string headline = result.message.substr(0, result.message.find('\n'));
        trial.error = {problem.origin.defined_at, headline,
                       std::string(trim(result.message.substr(headline.size())))};
    } else if (result.verdict != Verdict::AC) {
        trial.outcome = Outcome::failed;
    }
}

void Programs::evaluate_all(Worker& worker, Trial& trial, Sanitizing sanitizing) const {
    for (std::size_t solution = 0; solution < solutions_.size(); ++solution) {
        // The trial stays with the first solution that is worth showing, unless a later one fails.
        const bool is_shown = trial.undefined_behaviour || trial.is_undecided;
        Trial next = trial;
        evaluate(worker, next, solution, is_shown ? Sanitizing::never : sanitizing);
        if (!is_shown || !next.goes_on()) trial = std::move(next);
    }
}

void Programs::time(Worker& worker, Trial& trial, std::size_t solution,
                    judge::EvaluationOptions options) const {
    if (!trial.goes_on()) return;
    options.check = [](const Data& /*output*/) { return judge::Check{}; };
    trial.solution = solution;
    trial.evaluation =
        judge::evaluate(worker, problem.rules, *built_solutions_[solution], case_of(trial), options);
    if (trial.verdict() != Verdict::AC) trial.outcome = Outcome::failed;
}

}  // namespace grader::search
