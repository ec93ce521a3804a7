// What interactive and communication tasks share: looking at a pipe, recording what passes through it, and
// saying who stalled.
#pragma once

#include <deque>
#include <mutex>

#include "base/fd.hpp"
#include "judge/solution_run.hpp"

namespace grader::judge {

// Keeps the first and the last lines of all directions, in the order in which they passed.
class Transcript {
public:
    // Each line starts with its `speaker`.
    void add(std::string_view speaker, std::string_view bytes);
    std::string text() const;
    // Without gaps or spaces after the speakers, as a Kattis sample has it. Empty if it is too long.
    std::string whole() const { return std::ssize(whole_) <= max_whole_dialogue ? whole_ : ""; }

private:
    static constexpr std::size_t first_lines_kept = 6;
    static constexpr std::size_t last_lines_kept = 12;

    void start_line(std::string_view speaker);

    std::mutex mutex_;
    std::deque<std::string> lines_;
    std::string whole_;
    bool line_is_open_ = false;
    std::size_t dropped_ = 0;
};

int bytes_waiting(const Fd& pipe);

// For a FIFO, this holds only once it has had one.
bool has_no_writer(const Fd& pipe);

sandbox::Limits limits_in_dialogue(const Job& job);

// The interactor's or manager's side of a dialogue.
struct Partner {
    std::string name;  // such as "the manager m.cpp"
    const sandbox::Outcome& outcome;
    Check check;
    bool ended_first = false;
    bool was_left_early = false;  // the solution ended without reading or saying all that it should
};

// The side that failed first is to blame.
SolutionRun decide_dialogue(Run run, const Partner& partner, const Job& job);

}  // namespace grader::judge
