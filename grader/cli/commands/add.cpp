#include <algorithm>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/statement_input.hpp"
#include "workspace/saving.hpp"

namespace grader::cli {
namespace {

constexpr Bytes max_added_size = 256 * mib;

struct AddOptions {
    Subject subject;
    std::string answer;
    std::string statement;
    MachineOptions machine;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "The solution that the test is for");
        subject.declare_problems(flags);
        flags.text("--statement", statement, "FILE|-",
                   "Read the samples, the limits and the spec from the problem's statement");
        flags.text("--answer", answer, "FILE", "Holds the expected output (default: ask, on a terminal)");
        machine.declare_sandbox(flags);
    }
};

// Nothing if it is blank.
std::optional<Data> read_pasted(int fd, const std::string& what, LastNewline missing) {
    std::string text = read_typed(fd, what, max_added_size);
    std::string clean;
    if (clean_text(
            Data::of(std::move(text)), [&](std::string_view part) { clean += part; }, missing)
            .undecodable)
        refuse(what + " is marked as UTF-16 or UTF-32, but is not");
    return trim(clean).empty() ? std::nullopt : std::optional(Data::of(std::move(clean)));
}

Status add_from_statement(const AddOptions& options) {
    const Strings& files = options.subject.files;
    if (files.size() != 1 || !options.subject.problems.empty() || !options.answer.empty())
        refuse("--statement takes one source and nothing else, as in: grader add a.cpp --statement a.html");
    statement::Reading reading;
    const workspace::Received received =
        workspace::add_statement(absolute_path(files[0]), load_statement(options.statement), reading);
    const Path spec = spec_beside(files[0]);
    const bool keeps_spec = std::ranges::any_of(
        received.differing, [&](const Path& file) { return file.filename() == spec.filename(); });
    std::string text = describe_reading(reading, keeps_spec ? "" : spec.string());
    text += printable("The samples and settings are in " + display_path(received.tests) + "/.") + "\n";
    if (!received.differing.empty())
        text += printable("Kept as you have them, though the statement differs: " +
                          join(received.differing, ", ")) +
                "\n";
    Output().show(text);
    return Status::ok;
}

Status add_pasted_test(const AddOptions& options) {
    if (!options.statement.empty()) return add_from_statement(options);
    const Subject& subject = options.subject;
    if (subject.files.size() > 1 || (subject.files.empty() && subject.problems.empty()))
        refuse("name one solution, as in: grader add a.cpp");
    if (!subject.files.empty() && !is_file(subject.files.front()))
        throw Refusal{{{{subject.files.front()}, "no such file"}}};
    if (::isatty(STDIN_FILENO) != 0) open_for_adding(subject);  // refuses before the user types
    const Fd answer_file = options.answer.empty() ? Fd() : try_open(options.answer, O_RDONLY);
    if (!options.answer.empty() && (!answer_file || is_folder(options.answer)))
        throw Refusal{
            {{{options.answer}, why_unreadable(options.answer, max_added_size).value_or("cannot open it")}}};
    const std::optional<Data> input = read_pasted(STDIN_FILENO, "the input", LastNewline::add);
    if (!input) refuse("the input is empty, so nothing was saved");
    std::optional<Data> answer;
    if (answer_file) {
        answer = read_pasted(answer_file.get(), "the answer", LastNewline::leave);
        // A pipe is also empty when the command behind it has failed.
        if (std::error_code ignored; !answer && is_fifo(Path(options.answer), ignored))
            refuse("no answer came through " + options.answer + ", so nothing was saved",
                   "If the answer is empty, give --answer /dev/null.");
        if (!answer) answer = Data::of("");
    } else if (::isatty(STDIN_FILENO) != 0) {
        answer = read_pasted(STDIN_FILENO, "the answer, if you know it", LastNewline::leave);
    }
    // The test's name depends on the tests that are there now, not before the user typed.
    const FolderLock lock = workspace::lock_workspace();
    Workspace workspace = open_for_adding(subject);
    Engine engine(workspace, options.machine);
    Output().show(printable(add_test(engine.pool.worker(), workspace, subject, *input, answer)) + "\n");
    return Status::ok;
}

}  // namespace

Command add_command() {
    return make_command("add", "Add a test for a solution, or all that its statement says",
                        "grader add a.cpp --statement a.html", add_pasted_test);
}

}  // namespace grader::cli
