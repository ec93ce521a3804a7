// What interactive and communication tasks share: looking at a pipe, recording what passes through it, and
// saying who stalled.
#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "base/fd.hpp"
#include "judge/solution_run.hpp"

namespace grader::judge {

// Keeps the first and the last lines of all directions, in the order in which they passed.
class Transcript {
public:
    // Each line starts with its `speaker`.
    void add(std::string_view speaker, std::string_view bytes);
    std::string text() const;

private:
    void start_line(std::string_view speaker);

    std::mutex mutex_;
    std::deque<std::string> lines_;
    bool line_is_open_ = false;
    std::size_t dropped_ = 0;
};

int bytes_waiting(const Fd& pipe);

// For a FIFO, this holds only once it has had one.
bool has_no_writer(const Fd& pipe);

// How Python and Java take the end of their input, unless told otherwise.
bool died_of_missing_input(const sandbox::Outcome& outcome);

sandbox::Limits limits_in_dialogue(const Job& job);

// For a run that ended in waiting. JE if its partner, such as "the manager m.cpp", used up the time;
// otherwise the run gets a hint.
std::optional<Check> blame_for_stall(Run& run, const Job& job, const sandbox::Outcome& partner,
                                     const std::string& partner_name);

}  // namespace grader::judge
