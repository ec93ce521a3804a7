#include "judge/input_consumed.hpp"

#include "judge/tasks/dialogue.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t watched_tokens = 8;
constexpr int extra_tokens = 3;
constexpr Bytes pipe_size = mib;
constexpr std::size_t page_size = 4096;
constexpr std::size_t longest_packet = 512;  // a read that is shorter than a packet loses the rest

// The last few tokens, each with the white space after it, are taken off `text`.
Strings take_last_tokens(std::string& text) {
    Strings tokens;
    while (tokens.size() < watched_tokens && !trim(text).empty()) {
        const std::size_t start = text.find_last_of(" \t\n", text.find_last_not_of(" \t\n")) + 1;
        if (text.size() - start > longest_packet) break;
        tokens.insert(tokens.begin(), text.substr(start));
        text.resize(start);
    }
    return tokens;
}

}  // namespace

std::optional<int> tokens_read_beyond(Worker& worker, const Rules& rules, const Executable& program,
                                      const Case& test) {
    const auto* batch = std::get_if<Batch>(&rules.task);
    if (batch == nullptr || !batch->input_file.empty() || test.input.size() > pipe_size / 2)
        return std::nullopt;
    Pipe input = make_pipe();
    if (::fcntl(input.write_end.get(), F_SETPIPE_SZ, pipe_size) < 0) return std::nullopt;
    std::string start = test.input.text();
    Strings tokens = take_last_tokens(start);
    tokens.insert(tokens.end(), extra_tokens, "0\n");
    // In packet mode a read returns one write at most, so a buffer fills only as far as the program asks. A
    // packet would be merged into a page that plain writing has only begun.
    const std::size_t plain = start.size() - start.size() % page_size;
    write_all(input.write_end.get(), start.substr(0, plain), "a pipe");
    ::fcntl(input.write_end.get(), F_SETFL, O_DIRECT);
    for (std::size_t at = plain; at < start.size(); at += longest_packet)
        write_all(input.write_end.get(), start.substr(at, longest_packet), "a pipe");
    for (const std::string& token : tokens) write_all(input.write_end.get(), token, "a pipe");
    input.write_end.close();

    const Job job{rules, program, test, limits_for(rules, program, 0)};
    const Fd nowhere = open_file("/dev/null", O_WRONLY);
    const sandbox::Command command =
        prepare_solution(worker.runner, job, sandbox_limits(job.limits), job.limits.time);
    const exec::Admission::Ticket ticket(worker.context.admission, job.limits.memory,
                                         Concurrency::with_others);
    worker.runner.start(command, input.read_end.get(), nowhere.get()).wait();
    int unread = bytes_waiting(input.read_end);
    int beyond = extra_tokens;
    for (; unread > 0 && !tokens.empty(); tokens.pop_back(), --beyond)
        unread -= static_cast<int>(tokens.back().size());
    return beyond;
}

}  // namespace grader::judge
