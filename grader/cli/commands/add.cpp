#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "base/user_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/discovery.hpp"
#include "cli/engine.hpp"
#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/saving.hpp"
#include "judge/test_data.hpp"

namespace grader::cli {
namespace {

constexpr Bytes max_added_size = 256 * mib;
// Of a longer line, the kernel drops the rest without a word.
constexpr std::size_t longest_typed_line = 4095;

struct AddOptions {
    Subject subject;
    std::string answer;
    MachineOptions machine;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "The solution that the test is for");
        subject.declare_problems(flags);
        flags.text("--answer", answer, "FILE", "Holds the expected output (default: ask, on a terminal)");
        machine.declare_sandbox(flags);
    }
};

// To its end, or on a terminal to Ctrl-D. Nothing if it is blank.
std::optional<Data> read_pasted(int fd, const std::string& what, LastNewline missing) {
    const bool is_typed = ::isatty(fd) != 0;
    if (is_typed)
        std::fputs(fmt::format("Type or paste {}, then Ctrl-D on a new line:\n", what).c_str(), stderr);
    std::string text;
    char buffer[64 * kib];
    for (ssize_t count = -1; count != 0;) {
        pollfd waits[] = {{fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
        ::poll(waits, 2, -1);
        throw_if_interrupted();
        count = ::read(fd, buffer, sizeof buffer);
        if (count < 0 && errno != EINTR && errno != EAGAIN) throw_errno("cannot read " + what);
        if (count > 0) text.append(buffer, static_cast<std::size_t>(count));
        if (std::ssize(text) > max_added_size)
            refuse(fmt::format("{} is larger than the limit of {}", what, format_size(max_added_size)));
    }
    for (const std::string& line : is_typed ? split_lines(text) : Strings{}) {
        if (line.size() >= longest_typed_line)
            refuse("a terminal cuts off lines of 4,095 bytes or more, so nothing was saved",
                   "Pipe the test in instead, as in: grader add a.cpp --answer answer.txt < input.txt");
    }
    std::string clean;
    if (clean_text(
            Data::of(std::move(text)), [&](std::string_view part) { clean += part; }, missing)
            .undecodable)
        refuse(what + " is marked as UTF-16 or UTF-32, but is not");
    return trim(clean).empty() ? std::nullopt : std::optional(Data::of(std::move(clean)));
}

std::string free_test_name(const Problem& problem) {
    const std::string prefix = "added-";
    std::int64_t last = 0;
    for (const TestCase& test : problem.rules.tests) {
        const std::size_t at = test.name.rfind(prefix);
        const std::string rest = at == std::string::npos ? "" : test.name.substr(at + prefix.size(), 9);
        last =
            std::max(last, parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0));
    }
    return prefix + std::to_string(last + 1);
}

// A second grader add can bring the answer that the first did not have.
std::string complete_test(const Problem& problem, const TestCase& known, const std::optional<Data>& answer) {
    const std::string input = display_path(known.input);
    if (!answer) return "Not saved again: this is already the test " + input + ".";
    const Path beside = Path(known.input).replace_extension(problem.origin.answer_extension);
    if (known.answer.empty() && known.name.find("added-") != std::string::npos && !is_file(beside)) {
        UserFiles files;
        files.create(beside, answer->text());
        if (const Diagnostics obstacles = files.commit(); !obstacles.empty()) throw Refusal{obstacles};
        return "Added the answer to " + input + ".";
    }
    if (!known.answer.empty() && clean_text(read_file(known.answer)) == clean_text(answer->text()))
        return "Not saved again: this is already the test " + input + ".";
    refuse("this input is already the test " + input + ", with another answer; edit that test instead");
}

Workspace open_for_adding(const Subject& subject) {
    const FolderLock lock = lock_workspace();
    Workspace workspace = open_workspace(subject, Fallback::bare_without_config);
    if (workspace.problems.size() != 1) refuse("which problem is this for? Add --problem NAME");
    require_test_folder(workspace.problems.front(), subject);
    return workspace;
}

// A test that cannot be answered would stop every later run.
void require_answerable(judge::Worker& worker, const Problem& problem, const std::string& name,
                        const Data& input) {
    if (problem.origin.kind == Origin::Kind::test_folder || !problem.rules.needs_answers()) return;
    if (problem.origin.is_package() || !problem.rules.reference)
        refuse("a test of this problem needs an answer; give --answer FILE");
    TestCase test = problem.authoring.stress_settings;
    test.name = name;
    Diagnostics errors;
    if (make_answer(worker, problem, test, {input, digest_of(input)}, errors)) return;
    errors.push_back({.message = "nothing was saved; give --answer FILE, or mend the reference"});
    throw Refusal{errors};
}

std::string save_pasted(const Subject& subject, const MachineOptions& machine, const Data& input,
                        const std::optional<Data>& answer) {
    // The name depends on the tests that are there now, not before the user typed.
    const FolderLock lock = lock_workspace();
    Workspace workspace = open_for_adding(subject);
    const Problem& problem = workspace.problems.front();
    Engine engine(workspace, machine);
    judge::Worker& worker = engine.pool.worker();
    Diagnostics errors;
    if (const TestCase* known = workflow::test_with_input(worker, problem, input, errors))
        return complete_test(problem, *known, answer);
    Problem specified = problem;
    override_spec(specified, chosen_spec("", subject));
    if (!workflow::is_valid_test(worker, specified, input, errors)) throw Refusal{errors};
    const std::string name = free_test_name(problem);
    if (!answer) require_answerable(worker, problem, name, input);
    return describe_saved(save_tests(worker, workspace, problem, {{name, input, answer}}).front(), problem) +
           (answer ? "" : " It has no answer.");
}

Status add_pasted_test(const AddOptions& options) {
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
    Output().show(printable(save_pasted(subject, options.machine, *input, answer)) + "\n");
    return Status::ok;
}

}  // namespace

Command add_command() {
    return make_command("add", "Add a test for a solution: typed, pasted or piped", "grader add a.cpp",
                        add_pasted_test);
}

}  // namespace grader::cli
