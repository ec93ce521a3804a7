#include <fmt/format.h>

#include <csignal>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/selection.hpp"
#include "judge/test_data.hpp"
#include "report/evidence.hpp"
#include "workflow/exec/execute.hpp"
#include "workspace/folder_problems.hpp"
#include "workspace/overrides.hpp"

namespace grader::cli {
namespace {

struct ExecOptions {
    Strings words;  // the FILE, then its arguments
    Subject subject;
    std::string test;
    MachineOptions machine{.jobs = 1};

    void declare(Flags& flags) {
        flags.operands("FILE", words, "The program and its arguments; start with -- if any has a dash");
        flags.text("--test", test, "NAME", "Give it this test's input, in place of standard input");
        subject.declare_problems(flags);
        subject.declare_debug(flags);
        subject.declare_limits(flags);
        subject.declare_files_and_flags(flags);
        subject.declare_language(flags);
        machine.declare_sandbox(flags);
    }
};

// A mistake in tests that will not be used does not stop the program from running.
Workspace open_for_typed_input(const Subject& subject) {
    try {
        return open_workspace(subject, workspace::Fallback::bare_problem);
    } catch (const Refusal& refusal) {
        formats::Settings settings = workspace::open_settings();
        Workspace& workspace = settings.workspace;
        if (!subject.problems.empty() || !workspace.problems.empty() || !is_file(subject.files.front()))
            throw;
        workspace.problems = {workspace::bare_problem()};
        workspace.problems.front().rules.include_folders = settings.personal.include_folders;
        apply_overrides(workspace, subject);
        const Diagnostic& first = refusal.errors.front();
        report::tell(printable(fmt::format("note: the problem's settings are not used ({}: {})",
                                           first.place.file, first.message)) +
                     "\n");
        return std::move(workspace);
    }
}

TestCase named_test(const Problem& problem, const std::string& name) {
    if (problem.rules.interactor() != nullptr) {
        refuse("the tests of an interactive problem are not input for the solution",
               "To see the dialogue: " + shell_command({program_name(), "run", "FILE", "--test", name}));
    }
    if (const TestCase* test =
            find_by(problem.rules.tests, &TestCase::name, expand_number(name, problem.rules.tests)))
        return *test;
    const Strings names = transformed(problem.rules.tests, &TestCase::name);
    refuse("there is no test " + in_quotes(name) + did_you_mean(name, names),
           names.empty() ? "" : "The tests: " + clip(join(names, ", "), 300));
}

void tell_ending(const judge::Run& run, const std::string& name, const std::string& remark,
                 const report::Screen& screen) {
    using report::Tone;
    // If the program has left a line open, these spaces wrap to the next. If not, they stay on this one.
    if (screen.width > 0) report::tell(std::string(screen.width, ' ') + "\r\x1b[K");
    const std::string cost =
        format_time(run.outcome.cpu_time) + ", " + format_size(run.outcome.memory) + remark;
    report::tell(
        fmt::format("{} {}{}\n{}", screen.paint(Tone::bold, name + ":"),
                    run.verdict == Verdict::AC
                        ? ""
                        : screen.paint(report::tone_of(run.verdict), name_of(run.verdict)) + " after ",
                    screen.paint(Tone::dim, cost), report::render_block(run.message, 2, 10)));
}

Status exec_program(const ExecOptions& options) {
    const Strings& words = options.words;
    if (words.empty()) refuse("name a FILE to run");
    Subject subject = options.subject;
    subject.files = {words.front()};
    Workspace workspace = options.test.empty() ? open_for_typed_input(subject) : open_workspace(subject);
    if (workspace.problems.size() > 1 && !subject.problems.empty()) refuse("exec takes one --problem");
    workspace.problems.resize(1);
    Problem& problem = workspace.problems.front();
    subject.problems = {problem.name};
    const Program program = entrants_for(problem, workspace, subject).front().solution.program;
    TestCase test = options.test.empty() ? TestCase{} : named_test(problem, options.test);
    append(test.solution_arguments, Strings(words.begin() + 1, words.end()));
    const bool knows_time_limit = !problem.rules.tests.empty() && !problem.rules.time_inference;
    // Completing these would make every test, and run other solutions.
    problem.rules.conditions.clear();
    problem.rules.time_inference.reset();

    Engine engine(workspace, options.machine);
    judge::Worker& worker = engine.pool.worker();
    const report::Screen screen = report::Screen::of(STDERR_FILENO);
    engine.progress.begin("Compiling " + printable(program.name), 0);
    const build::Executable& built = worker.build(program, sources::Author::contestant);
    Diagnostics errors;
    const auto input = options.test.empty() ? std::nullopt : make_input(worker, problem, test, errors);
    engine.progress.end();
    refuse_if_any(errors);
    for (const std::string& note : engine.context.builder.notes()) engine.progress.note(note);
    if (built.status == build::Executable::Status::no_toolchain) throw MachineError(built.error);
    report::tell(report::render_compilation(program.name, built.error, built.warnings, screen));
    if (!built.ready()) return Status::unexpected;

    if (!input && ::isatty(STDIN_FILENO) != 0)
        report::tell(screen.paint(report::Tone::dim, "Type the input; Ctrl-D ends it.") + "\n");
    const Microseconds time_limit = judge::limits_for(problem.rules, built, 0).time;
    const judge::Run run = workflow::execute(
        worker, {problem.rules, built, test, input ? std::optional(input->content.data) : std::nullopt,
                 subject.time_limit_ms > 0 ? std::optional(time_limit) : std::nullopt});
    if (run.outcome.signal == SIGPIPE) return Status::ok;  // its reader has seen enough
    const bool is_slow = knows_time_limit && run.verdict == Verdict::AC && run.outcome.cpu_time > time_limit;
    tell_ending(run, program.name, is_slow ? "; over the problem's limit of " + format_time(time_limit) : "",
                screen);
    return run.verdict == Verdict::AC ? Status::ok : Status::unexpected;
}

}  // namespace

Command exec_command() {
    return make_command("exec", "Build a program and run it on what you type or pipe", "grader exec a.cpp",
                        exec_program);
}

}  // namespace grader::cli
