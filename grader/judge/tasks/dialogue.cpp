#include "judge/tasks/dialogue.hpp"

#include <poll.h>
#include <sys/ioctl.h>

#include "base/printable.hpp"
#include "base/text.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t first_lines_kept = 6;
constexpr std::size_t last_lines_kept = 12;

}  // namespace

void Transcript::add(std::string_view speaker, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    for (const char byte : bytes) {
        if (lines_.empty() || !line_is_open_ || !lines_.back().starts_with(speaker)) start_line(speaker);
        line_is_open_ = byte != '\n';
        if (line_is_open_ && lines_.back().size() < 200) lines_.back() += byte;
    }
}

std::string Transcript::text() const {
    Strings lines;
    for (const std::string& line : lines_) lines.push_back(clip(line, 100));
    if (dropped_ > 0)
        lines.insert(lines.begin() + first_lines_kept, "[" + count_of(dropped_, "line") + " more]");
    return join(lines, "\n");
}

void Transcript::start_line(std::string_view speaker) {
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

bool died_of_missing_input(const sandbox::Outcome& outcome) {
    for (const char* sign : {"\nEOFError", "int() with base 10: ''", "java.util.NoSuchElementException"}) {
        if (outcome.error_output.find(sign) != std::string::npos) return true;
    }
    return false;
}

sandbox::Limits limits_in_dialogue(const Job& job) {
    // Each exchange costs two wake-ups, during which neither side is using a core.
    sandbox::Limits limits = sandbox_limits(job.limits);
    if (!job.is_recorded) limits.wall_time += job.limits.time + second;
    return limits;
}

std::optional<Check> blame_for_stall(Run& run, const Job& job, const sandbox::Outcome& partner,
                                     const std::string& partner_name) {
    if (run.outcome.stopped_for == sandbox::Stop::standstill)
        run.message += "; does it flush after each line?";
    if (run.outcome.stopped_for != sandbox::Stop::wall_time) return std::nullopt;
    if (partner.cpu_time > limits_in_dialogue(job).wall_time / 2)
        return Check{Verdict::JE, 0,
                     partner_name + " is too slow: it kept the solution waiting past the wall-clock limit"};
    run.message += "; does it flush its output after each line, and read every reply?";
    return std::nullopt;
}

}  // namespace grader::judge
