#include <random>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/search_command.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/save_case.hpp"
#include "workflow/stress/stress.hpp"
#include "workspace/overrides.hpp"
#include "workspace/remember.hpp"
#include "workspace/saving.hpp"

namespace grader::cli {
namespace {

struct StressOptions : SearchOptions {
    std::string validator;
    std::string from;
    std::string settings_of;
    std::string shard;
    std::int64_t cases = 0;
    std::optional<Microseconds> shrink_time;
    bool save = false;
    bool slowest = false;

    void declare(Flags& flags) {
        seed = std::random_device()() % 1'000'000;
        declare_first(flags, "Solutions to test, or to compare (default: those expected to be AC)", true);
        flags.text("--generator", generator, "'FILE ARGS'",
                   "With {seed}, ranges such as {1..50} and choices such as {a|b}");
        flags.text("--reference", subject.reference, "FILE",
                   "The solution that is trusted, such as a brute force");
        flags.text("--validator", validator, "FILE",
                   "Exits with 0 for a legal input; lets the text be shrunk");
        flags.text("--from", from, "FILE",
                   "Shrink this input, or the test of this name, instead of searching");
        flags.text("--settings-of", settings_of, "TEST",
                   "Judge with this test's checker flags and arguments, where tests differ");
        flags.number("--cases", cases, {1, INT64_MAX}, "Stop after this many cases of each problem");
        flags.seconds("--time", time,
                      "Stop searching after this long (default: 10, unless --cases is given)");
        flags.seconds("--shrink-time", shrink_time, "Stop shrinking after this long (default: 10)");
        flags.number("--seed", seed, {0, INT64_MAX}, "Repeat an earlier search");
        flags.text("--shard", shard, "I/N",
                   "Search only part I of N of the seeds, for a hunt on several machines");
        flags.flag("--save", save, "Add the case to the problem's tests");
        flags.flag("--slowest", slowest, "Search for the input that takes longest instead");
        subject.declare_remember(flags);
        declare_last(flags);
    }
};

const TestCase* test_named(const Problem& problem, const std::string& name) {
    for (const TestCase& test : problem.rules.tests) {
        if (is_file(name) ? test.input == absolute_path(name) : test.name == name) return &test;
    }
    return nullptr;
}

void apply_overrides(Problem& problem, const StressOptions& options, const Languages& languages) {
    options.override_inputs(problem, languages);
    if (!options.validator.empty()) {
        problem.authoring.validators = {workspace::program_from(options.validator, "", problem, languages)};
        problem.authoring.valid_input_status = 0;
    }
    // One of the problem's tests may be too large for a brute force.
    if (problem.authoring.stress_reference && options.subject.reference.empty() &&
        (is_file(options.from) || test_named(problem, options.from) == nullptr)) {
        if (problem.authoring.solutions.empty() && problem.rules.reference)
            problem.authoring.solutions = {{*problem.rules.reference}};
        problem.rules.reference = problem.authoring.stress_reference;
    }
    if (!options.from.empty()) problem.authoring.stress_generators.clear();
    // Most judges compare tokens, and the samples cannot show whether this one does.
    const bool is_guessing =
        problem.authoring.stress_generators.empty() && !problem.authoring.spec && options.from.empty();
    if (is_guessing && problem.origin.kind == Origin::Kind::test_folder && options.subject.checker.empty())
        problem.rules.comparison.mode = Comparison::Mode::tokens;
    const TestCase* model =
        test_named(problem, options.settings_of.empty() ? options.from : options.settings_of);
    if (model == nullptr && !options.settings_of.empty())
        refuse("there is no test " + in_quotes(options.settings_of));
    const bool has_own_settings = problem.origin.is_package() ||
                                  (problem.origin.is_config() && !problem.rules.judging_programs().empty());
    if (model != nullptr && has_own_settings) problem.authoring.stress_settings = *model;
}

// Empty if the problem has all that it takes. Only one that was asked for by itself is guessed at, or run
// without a reference.
std::string what_is_missing(const Problem& problem, const StressOptions& options, bool is_wanted) {
    const Rules& rules = problem.rules;
    const bool has_inputs =
        !problem.authoring.stress_generators.empty() || problem.authoring.spec || !options.from.empty();
    if (!has_inputs && (!is_wanted || workflow::samples_of(problem).empty()))
        return R"(a generator, a spec or samples: add "spec" to config.json, put samples in test/, or use --spec or --generator 'FILE ARGS')";
    const bool can_do_without =
        (options.slowest || (is_wanted && !rules.is_checked_while_running())) && !options.save;
    if (!rules.reference && rules.needs_answers() && !can_do_without)
        return R"(a reference: add "reference" to config.json, or use --reference FILE)";
    return "";
}

TestCase given_input(const Problem& problem, const std::string& from) {
    if (const TestCase* test = test_named(problem, from)) return *test;
    if (const Path kept = workflow::kept_input(cache_folder(), from);
        !has_entry(from) && !contains(from, '/') && is_file(kept))
        return {.name = from, .input = absolute_path(kept)};
    if (const auto reason = why_unreadable(from, max_test_size)) throw Refusal{{{{from}, *reason}}};
    TestCase test{.name = from, .input = absolute_path(from)};
    // Beside a loose input, a.out may be a program or an old output, so a reference comes first.
    for (const char* extension : {".out", ".ans"}) {
        const Path answer = Path(test.input).replace_extension(extension);
        if (!problem.rules.reference && lowercase_extension(test.input) == ".in" &&
            !why_unreadable(answer, max_test_size) &&
            !Data::in_file(answer, static_cast<Bytes>(file_size(answer))).read(0, 4).starts_with("\177ELF"))
            test.answer = answer;
    }
    return test;
}

workflow::StressPlan plan_stress(const StressOptions& options, const Problem& problem,
                                 const Workspace& workspace, std::int64_t problems) {
    // The reference is run by itself only if nothing else is: it can still crash, and the generator can be
    // wrong.
    const auto is_wanted = [&](const Solution& solution) {
        const bool is_reference =
            problem.rules.reference && solution.program.file == problem.rules.reference->file;
        return solution.expectation.accepted_everywhere() && (!is_reference || options.slowest);
    };
    workflow::StressPlan plan{options.plan_for(problem, workspace, is_wanted), options.shrink_time,
                              std::nullopt, options.slowest};
    if (plan.solutions.empty()) refuse("name a FILE to stress");
    if (const auto shard = parse_shard(options.shard)) {
        plan.inputs.part = shard->index - 1;
        plan.inputs.parts = shard->count;
    }
    plan.budget.min_cases = 1;
    if (options.cases > 0) plan.budget.cases = static_cast<std::uint64_t>(options.cases);
    if (options.time || options.cases == 0) plan.budget.time = options.time.value_or(10 * second) / problems;
    if (!options.from.empty()) plan.from = given_input(problem, options.from);
    return plan;
}

// Returns a sentence on what was done.
std::string save_case(const Workspace& workspace, const Problem& stated, const search::Programs& programs,
                      const Data& input) {
    judge::Worker& worker = programs.pool.worker();
    Diagnostics errors;
    if (const TestCase* known = workflow::test_with_input(worker, stated, input, errors))
        return "Not saved again: this is already the test " + display_path(known->input) + ".";
    const auto test = workflow::answered_test(worker, programs, input, "stress-", errors);
    if (!test) throw Refusal{errors};
    return workspace::describe_saved(workspace::save_tests(worker, workspace, stated, {*test}).front(),
                                     stated);
}

// `stated` is the problem without this command's spec and validator.
void keep_case(const Workspace& workspace, const Problem& stated, const search::Programs& programs,
               const StressOptions& options, bool may_save, StressCase& found) {
    if (found.problem != programs.problem.name || found.result.verdict == Verdict::CE) return;
    found.input_path = workflow::keep_input(programs.pool.worker().context.cache, found.input);
    if (found.result.verdict != Verdict::AC || programs.problem.rules.reference ||
        !programs.problem.rules.needs_answers()) {
        found.replay = same_settings(options.subject, "stress", programs.problem);
        add_option(found.replay, "--spec", options.spec);
        add_option(found.replay, "--validator", options.validator);
        add_option(found.replay, "--settings-of", programs.problem.authoring.stress_settings.name);
        for (const Program& solution : programs.solutions()) {
            if (solution.name == found.solution)
                found.replay.push_back(as_argument(solution, programs.problem));
        }
        append(found.replay,
               {"--from", found.has_stored_answer ? options.from : Path(found.input_path).stem().native()});
    }
    if (!may_save) return;
    found.notes.push_back(found.input_to_save ? save_case(workspace, stated, programs, *found.input_to_save)
                          : !found.unread.empty() ? "Not saved, since the input may not be legal. " +
                                                        std::string(how_to_confirm_draft)
                                                  : "Not saved, since a guessed input may not be legal. " +
                                                        how_to_confirm(options.subject, stated));
}

void stress_workspace(const StressOptions& options, Workspace& workspace, Engine& engine,
                      StressReport& report) {
    std::map<const Problem*, Problem> stated;
    for (Problem& problem : workspace.problems) {
        if (options.save) require_test_folder(problem, options.subject);
        const bool lacks_reference = !problem.rules.reference && !problem.authoring.stress_reference;
        if (lacks_reference && problem.rules.needs_answers()) {
            problem.authoring.stress_reference =
                brute_force_for(problem, options.subject, workspace.languages);
            if (const auto& brute = problem.authoring.stress_reference)
                engine.progress.note(brute->name + " is the reference");
        }
        Problem& copy = stated[&problem] = problem;
        apply_overrides(problem, options, workspace.languages);
        copy.authoring.stress_settings = problem.authoring.stress_settings;
    }
    const auto lacks = [&](const Problem& problem) {
        return Diagnostic{
            .message = what_is_missing(problem, options,
                                       workspace.problems.size() == 1 || !options.subject.problems.empty())};
    };
    const bool describes_one =
        !(options.from + options.generator + options.subject.reference + options.validator + options.spec)
             .empty();
    const std::vector<Problem*> problems =
        usable_problems(workspace, options.subject, "stress", describes_one, engine.progress, lacks);
    for (const Problem* problem : problems) {
        show_omissions(*problem);
        const workflow::StressPlan plan = plan_stress(options, *problem, workspace, std::ssize(problems));
        const auto programs = build_programs(engine.pool, *problem, plan, engine.progress, report.errors);
        if (!programs) return;
        programs->reference_time_on_spec = plan.budget.time / 10;
        stress(*programs, plan, report);
        const bool may_save = options.save && !report.interrupted;
        if (report.failure)
            keep_case(workspace, stated.at(problem), *programs, options, may_save, *report.failure);
        for (StressCase& slow : report.slowest)
            keep_case(workspace, stated.at(problem), *programs, options, may_save, slow);
        if (!report.ok()) return;
    }
}

Workspace open_for_stress(const StressOptions& options) {
    const std::string own_means = options.generator + options.from + options.subject.reference +
                                  chosen_spec(options.spec, options.subject);
    const auto lock = options.save ? std::optional(workspace::lock_workspace()) : std::nullopt;
    return open_workspace(options.subject, own_means.empty() ? workspace::Fallback::bare_without_config
                                                             : workspace::Fallback::bare_problem);
}

// Several FILEs that have nothing else to be compared with, and that are not for problems of their own.
bool needs_a_file_as_reference(const StressOptions& options, const Workspace& workspace) {
    const auto lacks_reference = [](const Problem& problem) {
        return problem.rules.needs_answers() && !problem.rules.reference &&
               !problem.authoring.stress_reference;
    };
    const auto is_named_problem = [](const Problem& problem) {
        return problem.origin.is_config() ||
               std::ranges::any_of(problem.authoring.solutions, [&](const Solution& one) {
                   return !problem.rules.tests.empty() &&
                          lowercase(one.program.file.stem().native()) == lowercase(problem.name);
               });
    };
    const std::vector<Problem>& problems = workspace.problems;
    if (options.slowest || options.subject.files.size() < 2) return false;
    if (problems.size() == 1) return lacks_reference(problems.front());
    const bool each_has_its_own =
        problems.size() == options.subject.files.size() && std::ranges::all_of(problems, is_named_problem);
    return !each_has_its_own && std::ranges::any_of(problems, lacks_reference);
}

// The last that is named like a brute force, or else the last.
void take_reference_from_files(StressOptions& options) {
    Strings& files = options.subject.files;
    const auto is_named_so = [](const std::string& file) {
        return std::ranges::any_of(
            Strings{"brute", "naive", "slow", "reference"}, [&](const std::string& word) {
                return lowercase(Path(file).stem().native()).find(word) != std::string::npos;
            });
    };
    if (options.save && std::ranges::count_if(files, is_named_so) != 1)
        refuse("which FILE gives the answer that --save keeps? Name it with --reference");
    const auto named = std::find_if(files.rbegin(), files.rend(), is_named_so);
    options.subject.reference = named != files.rend() ? *named : files.back();
    std::erase_if(files, [&](const std::string& file) {
        return real_path(file) == real_path(options.subject.reference);
    });
    if (files.empty()) refuse(options.subject.reference + " would be compared only with itself");
}

Status stress_solutions(const StressOptions& given) {
    StressOptions options = given;
    StressReport report{.seed = static_cast<std::uint64_t>(options.seed),
                        .shard = options.shard,
                        .is_search = options.from.empty()};
    return run_search_command(options, report, [&](std::optional<Engine>& engine) {
        if (options.slowest && !options.from.empty())
            refuse("--slowest searches, so it cannot start --from a file");
        for (const std::string& file : options.subject.files) {
            if (file.starts_with('{') && !is_file(file))
                refuse(
                    "put the generator and its arguments in one pair of quotes, as in --generator 'gen.py "
                    "{seed} {1..50}'");
        }
        Workspace workspace = open_for_stress(options);
        if (needs_a_file_as_reference(options, workspace)) {
            take_reference_from_files(options);
            workspace = open_for_stress(options);
        }
        if (options.subject.remember) require_own_settings(workspace, options.subject);
        Engine& started = engine.emplace(workspace, options.machine);
        if (options.subject.reference != given.subject.reference)
            started.progress.note(options.subject.reference + " is the reference");
        stress_workspace(options, workspace, started, report);
        if (!options.subject.remember) return;
        started.progress.note(report.errors.empty() ? remember(workspace.problems.front(), options.subject,
                                                               options.spec, !options.generator.empty())
                                                    : "Nothing was remembered, because of the error.");
    });
}

}  // namespace

Command stress_command() {
    return make_command("stress", "Search for a failing input, shrink it and explain it",
                        "grader stress a.cpp --reference brute.py", stress_solutions);
}

}  // namespace grader::cli
