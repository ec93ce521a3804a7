#include "judge/tasks/dialogue.hpp"

#include <poll.h>
#include <sys/ioctl.h>

#include "base/printable.hpp"
#include "base/text.hpp"

namespace grader::judge {

void Transcript::add(std::string_view speaker, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    for (const char byte : bytes) {
        if (lines_.empty() || !line_is_open_ || !lines_.back().starts_with(speaker)) start_line(speaker);
        line_is_open_ = byte != '\n';
        if (line_is_open_ && lines_.back().size() < 200) lines_.back() += byte;
        if (std::ssize(whole_) <= max_whole_dialogue) whole_ += byte;
    }
}

std::string Transcript::text() const {
    Strings lines = transformed(lines_, [](const std::string& line) { return clip(line, 100); });
    if (dropped_ > 0)
        lines.insert(lines.begin() + first_lines_kept, "[" + count_of(dropped_, "line") + " more]");
    return join(lines, "\n");
}

void Transcript::start_line(std::string_view speaker) {
    if (std::ssize(whole_) <= max_whole_dialogue)
        whole_.append(line_is_open_ ? "\n" : "").append(trim(speaker));
    lines_.emplace_back(speaker);
    if (lines_.size() <= first_lines_kept + last_lines_kept) return;
    lines_.erase(lines_.begin() + first_lines_kept);
    ++dropped_;
}

int bytes_waiting(const Fd& pipe) {
    int count = 0;
    ::ioctl(pipe.get(), FIONREAD, &count);
    return count;
}

bool has_no_writer(const Fd& pipe) {
    pollfd watched{pipe.get(), 0, 0};
    return ::poll(&watched, 1, 0) > 0;
}

sandbox::Limits limits_in_dialogue(const Job& job) {
    // Each exchange costs two wake-ups, during which neither side is using a core.
    sandbox::Limits limits = sandbox_limits(job.limits);
    if (!job.is_recorded) limits.wall_time += job.limits.time + second;
    return limits;
}

SolutionRun decide_dialogue(Run run, const Partner& partner, const Job& job) {
    if (!partner.check.accepts() && partner.ended_first)
        return {.run = {.outcome = run.outcome}, .check = partner.check};
    if (run.outcome.stopped_for == sandbox::Stop::standstill)
        run.message += "; does it flush after each line?";
    if (run.outcome.stopped_for == sandbox::Stop::wall_time) {
        if (partner.outcome.cpu_time > limits_in_dialogue(job).wall_time / 2)
            return {.run = {.outcome = run.outcome},
                    .check = {Verdict::JE, 0,
                              partner.name +
                                  " is too slow: it kept the solution waiting past the wall-clock limit"}};
        run.message += "; does it flush its output after each line, and read every reply?";
    }
    if (run.verdict != Verdict::AC) return {run};
    // By default, Python and Java crash at the end of their input.
    const bool lacked_input =
        contains_any(partner.outcome.error_output,
                     {"\nEOFError", "int() with base 10: ''", "java.util.NoSuchElementException"});
    if (partner.check.verdict == Verdict::JE && (partner.was_left_early || lacked_input))
        return {.run = run, .check = {Verdict::WA, 0, "ended in the middle of the dialogue"}};
    return {.run = run, .check = partner.check};
}

}  // namespace grader::judge
