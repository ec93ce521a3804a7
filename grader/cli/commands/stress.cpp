#include <sys/random.h>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/terminal/stress.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/save_case.hpp"
#include "workflow/stress/stress.hpp"
#include "workspace/overrides.hpp"
#include "workspace/saving.hpp"

namespace grader::cli {
namespace {

struct StressOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    std::string spec;
    std::string generator;
    std::string validator;
    std::string from;
    std::string settings_of;
    std::string shard;
    std::int64_t cases = 0;
    std::int64_t seed = -1;
    std::optional<Microseconds> time;
    std::optional<Microseconds> shrink_time;
    bool save = false;
    bool slowest = false;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files,
                       "Solutions to test, or to compare (default: those expected to be AC)");
        subject.declare_problems(flags);
        flags.text("--spec", spec, "TEXT|FILE",
                   "Describes the input, as in 'n:1..100; a[n]:1..1e9' (default: guess from the samples)");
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
        subject.declare_overrides(flags);
        subject.declare_language(flags);
        machine.declare(flags);
        reports.declare_json(flags);
    }
};

const TestCase* test_named(const Problem& problem, const std::string& name) {
    for (const TestCase& test : problem.rules.tests) {
        if (is_file(name) ? test.input == absolute_path(name) : test.name == name) return &test;
    }
    return nullptr;
}

void apply_overrides(Problem& problem, const StressOptions& options, const Languages& languages) {
    workspace::override_spec(problem, chosen_spec(options.spec, options.subject));
    workspace::override_generator(problem, options.generator, languages);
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

std::vector<Program> solutions_for(const Problem& problem, const Workspace& workspace,
                                   const StressOptions& options) {
    std::vector<Program> solutions;
    for (const workflow::Entrant& entrant : entrants_for(problem, workspace, options.subject)) {
        const Solution& solution = entrant.solution;
        const bool is_reference =
            problem.rules.reference && solution.program.file == problem.rules.reference->file;

        if (!options.subject.files.empty() ||
            (solution.expectation.accepted_everywhere() && (!is_reference || options.slowest)))
            solutions.push_back(solution.program);
    }
    // On its own, the reference can still crash, and the generator can still be wrong.
    if (solutions.empty() && problem.rules.reference) solutions.push_back(*problem.rules.reference);
    if (solutions.empty()) refuse("name a FILE to stress");
    return solutions;
}

TestCase given_input(const Problem& problem, const std::string& from) {
    if (const TestCase* test = test_named(problem, from)) return *test;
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

workflow::StressPlan plan_stress(const StressOptions& options, const Problem& problem, std::size_t problems,
                                 std::uint64_t seed) {
    workflow::StressPlan chosen{.seeds = {seed},
                                .draws_from_spec = options.generator.empty() && options.from.empty(),
                                .slowest = options.slowest};
    if (const auto shard = parse_shard(options.shard)) chosen.seeds = {seed, shard->index - 1, shard->count};
    if (options.cases > 0) chosen.search.cases = static_cast<std::uint64_t>(options.cases);
    if (options.time || options.cases == 0)
        chosen.search.time = options.time.value_or(10 * second) / static_cast<Microseconds>(problems);
    chosen.shrink_time = options.shrink_time;
    if (!options.from.empty()) chosen.from = given_input(problem, options.from);
    return chosen;
}

// Returns a sentence on what was done.
std::string save_case(judge::Worker& worker, const Workspace& workspace, const Problem& stated,
                      const workflow::StressPrograms& programs, const Data& input) {
    Diagnostics errors;
    if (const TestCase* known = workflow::test_with_input(worker, stated, input, errors))
        return "Not saved again: this is already the test " + display_path(known->input) + ".";
    const auto test = workflow::answered_test(worker, programs, input, "stress-", errors);
    if (!test) throw Refusal{errors};
    return workspace::describe_saved(workspace::save_tests(worker, workspace, stated, {*test}).front(),
                                     stated);
}

// `stated` is the problem without this command's spec and validator.
void keep_case(Engine& engine, const Workspace& workspace, const Problem& stated,
               const workflow::StressPrograms& programs, const StressOptions& options, StressCase& found,
               StressReport& report) {
    if (found.problem != programs.problem().name || found.result.verdict == Verdict::CE) return;
    found.input_path = workflow::keep_input(engine.context.cache, found.input);
    if (found.result.verdict != Verdict::AC || programs.problem().rules.reference ||
        !programs.problem().rules.needs_answers()) {
        found.replay = same_settings(options.subject, "stress", programs.problem());
        add_option(found.replay, "--spec", options.spec);
        add_option(found.replay, "--validator", options.validator);
        add_option(found.replay, "--settings-of", programs.problem().authoring.stress_settings.name);
        for (const Program& solution : programs.solutions()) {
            if (solution.name == found.solution)
                found.replay.push_back(as_argument(solution, programs.problem()));
        }
        append(found.replay, {"--from", found.has_stored_answer ? options.from : found.input_path});
    }
    if (!options.save || report.interrupted) return;
    found.notes.push_back(found.input_to_save ? save_case(engine.pool.worker(), workspace, stated, programs,
                                                          *found.input_to_save)
                                              : "Not saved, since a guessed input may not be legal. " +
                                                    how_to_confirm(options.subject, stated));
}

void stress_workspace(const StressOptions& options, Workspace& workspace, Engine& engine,
                      StressReport& report) {
    std::map<const Problem*, Problem> stated;
    for (Problem& problem : workspace.problems) {
        if (options.save) require_test_folder(problem, options.subject);
        Problem& copy = stated[&problem] = problem;
        apply_overrides(problem, options, workspace.languages);
        copy.authoring.stress_settings = problem.authoring.stress_settings;
    }
    std::vector<const Problem*> problems;
    Diagnostics lacking;
    for (const Problem& problem : workspace.problems) {
        const std::string missing = what_is_missing(
            problem, options, workspace.problems.size() == 1 || !options.subject.problems.empty());
        if (missing.empty()) {
            problems.push_back(&problem);
        } else {
            lacking.push_back({problem.origin.defined_at,
                               (problem.origin.selector.empty() ? "stress" : "the problem " + problem.name) +
                                   " needs " + missing});
        }
    }
    if (problems.empty() ||
        (!lacking.empty() && !(options.subject.problems.empty() && options.subject.files.empty())))
        throw Refusal{lacking};
    if (problems.size() > 1 &&
        !(options.from + options.generator + options.subject.reference + options.validator + options.spec)
             .empty())
        refuse("which problem is this for? Add --problem NAME");
    for (const Diagnostic& note : lacking) engine.progress.note(note.message);

    for (const Problem* problem : problems) {
        show_omissions(*problem);
        const workflow::StressPlan chosen = plan_stress(options, *problem, problems.size(), report.seed);
        workflow::StressPrograms programs(engine.pool, *problem, solutions_for(*problem, workspace, options),
                                          engine.progress, report.errors);
        programs.limit_reference_on_spec(chosen.search.time / 10);
        if (options.subject.files.empty()) programs.skip_missing_toolchains(engine.progress);
        if (report.errors.empty()) workflow::stress(engine.pool, programs, chosen, engine.progress, report);
        if (report.failure)
            keep_case(engine, workspace, stated.at(problem), programs, options, *report.failure, report);
        for (StressCase& slow : report.slowest)
            keep_case(engine, workspace, stated.at(problem), programs, options, slow, report);
        if (!report.ok()) return;
    }
}

std::uint64_t random_seed() {
    std::uint32_t seed = 0;
    return ::getrandom(&seed, sizeof seed, 0) < 0 ? static_cast<std::uint64_t>(now()) : seed % 1'000'000;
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
    const Output output(options.reports);
    StressReport report{.seed = options.seed >= 0 ? static_cast<std::uint64_t>(options.seed) : random_seed(),
                        .shard = options.shard,
                        .is_search = options.from.empty()};
    std::optional<Engine> engine;  // outlives the report's use of its files
    try {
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
        Engine& started = engine.emplace(workspace, options.machine);
        if (options.subject.reference != given.subject.reference)
            started.progress.note(options.subject.reference + " is the reference");
        stress_workspace(options, workspace, started, report);
    } catch (const Refusal& refusal) {
        report.errors = refusal.errors;
    }
    output.show(report::render_terminal(report, output.screen()));
    show_errors(report.errors);
    output.save({.json = [&] { return report::render_json(report); }});
    if (report.interrupted) return Status::interrupted;
    return !report.errors.empty() ? Status::bad_input : report.failure ? Status::unexpected : Status::ok;
}

}  // namespace

Command stress_command() {
    return make_command("stress", "Search for a failing input, shrink it and explain it",
                        "grader stress a.cpp --reference brute.py", stress_solutions);
}

}  // namespace grader::cli
