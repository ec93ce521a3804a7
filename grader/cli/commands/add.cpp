#include <fmt/format.h>
#include <poll.h>

#include <cstdio>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "workspace/saving.hpp"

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
    // The test's name depends on the tests that are there now, not before the user typed.
    const FolderLock lock = workspace::lock_workspace();
    Workspace workspace = open_for_adding(subject);
    Engine engine(workspace, options.machine);
    Output().show(printable(add_test(engine.pool.worker(), workspace, subject, *input, answer)) + "\n");
    return Status::ok;
}

}  // namespace

Command add_command() {
    return make_command("add", "Add a test for a solution: typed, pasted or piped", "grader add a.cpp",
                        add_pasted_test);
}

}  // namespace grader::cli
