#include "cli/statement_input.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "cli/output.hpp"

namespace grader::cli {

std::string read_typed(int fd, const std::string& what, Bytes max_size) {
    // Of a longer line, the kernel drops the rest without a word.
    constexpr std::size_t longest_typed_line = 4095;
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
        if (std::ssize(text) > max_size)
            refuse(fmt::format("{} is larger than the limit of {}", what, format_size(max_size)));
    }
    for (const std::string& line : is_typed ? split_lines(text) : Strings{}) {
        if (line.size() >= longest_typed_line)
            refuse("a terminal cuts off lines of 4,095 bytes or more, so nothing was saved",
                   "Pipe it in instead, as in: grader add a.cpp --answer answer.txt < input.txt");
    }
    return text;
}

workspace::StatementText load_statement(const std::string& file) {
    if (file == "-")
        return {"standard input", read_typed(STDIN_FILENO, "the statement", statement::max_statement_size)};
    const Fd opened = is_folder(file) ? Fd() : try_open(file, O_RDONLY);
    if (!opened)
        throw Refusal{
            {{{file}, why_unreadable(file, statement::max_statement_size).value_or("cannot open it")}}};
    return {file, read_typed(opened.get(), file, statement::max_statement_size)};
}

std::string describe_reading(const statement::Reading& reading, const std::string& spec_file) {
    Strings read;
    Strings missing;
    const auto add = [&](bool is_read, const std::string& found, const char* otherwise) {
        if (is_read) read.push_back(found);
        if (!is_read && otherwise != nullptr) missing.emplace_back(otherwise);
    };
    add(!reading.samples.empty(), count_of(reading.samples.size(), "sample"), "samples");
    add(reading.time_limit.has_value(), format_time(reading.time_limit.value_or(0)), "time limit");
    add(reading.memory_limit.has_value(), format_size(reading.memory_limit.value_or(0)), "memory limit");
    add(!reading.tolerance.empty(), "a tolerance of " + replace_all(reading.tolerance, ":", " "), nullptr);
    add(reading.ignores_case, "any letter case", nullptr);
    add(reading.has_several_answers, "several right answers", nullptr);
    add(reading.is_interactive, "that it is interactive", nullptr);
    add(!reading.spec.empty(), "the input's format",
        reading.is_interactive ? nullptr : "format of the input");
    add(!reading.subtasks.empty(), count_of(reading.subtasks.size(), "subtask"), nullptr);
    std::string text = "Read " + join(read, ", ") + ".\n";
    if (!missing.empty()) text += "Found no " + join(missing, ", no ") + ".\n";
    for (const std::string& doubt : reading.doubts) text += "Note: " + printable(doubt) + "\n";
    if (spec_file.empty()) return text;
    const Strings rules = filtered(split_lines(reading.spec), [](const std::string& line) {
        return !trim(line).empty() && !trim(line).starts_with('#');
    });
    if (!rules.empty()) text += printable(spec_file) + ":\n  " + printable_lines(join(rules, "\n  ")) + "\n";
    if (!reading.unread.empty())
        text += "It is a draft until you delete its # unread: lines.\n  - " + join(reading.unread, "\n  - ") +
                "\n";
    return text;
}

}  // namespace grader::cli
