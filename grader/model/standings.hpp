// Each student's mark. The terminal, the gradebook and the page all show the value that is decided here.
#pragma once

#include "model/report.hpp"

namespace grader {

enum class Marking : std::uint8_t {
    marked,
    no_submission,
    partly_run,  // the command left tests or problems out
    unsettled,   // there is work, but it could not be judged, or may be someone else's
};

struct Standing {
    std::size_t rank = 0;  // equal scores share one; those without a mark come last
    std::string student;
    std::string id;
    std::string label;  // the name, with the id if there is a namesake
    bool is_late = false;
    std::vector<const SolutionResult*> results;  // one for each problem of the report; may be null

    Marking marking = Marking::marked;
    std::string withheld;  // why it is unsettled, if no result says so
    Points score = 0;
    Points max_score = 0;
    Points mark = 0;  // the score on the gradebook's scale, to two decimals
    Points max_mark = 0;

    StudentKey key() const { return {student, id}; }
    bool has_mark() const { return marking == Marking::marked; }
    bool is_scaled() const { return max_mark != max_score; }
};

// The best first; empty unless the report is of a class.
std::vector<Standing> rank_students(const Report& report);

// Whether a student's work for one problem is waiting for the teacher or the machine.
bool is_unsettled(const SolutionResult& result);

// The penalty for lateness, and then the teacher's adjustments.
std::vector<Adjustment> adjustments_of(const SolutionResult& result);

// The tests' score with those, and never below 0.
Points adjusted_score(const SolutionResult& result);

// "+5 points: a fine proof"
std::string describe_adjustment(const Adjustment& adjustment);

// "total", and one for each subtask of each problem.
Strings score_titles(const Report& report);

constexpr const char* no_submission = "no submission";

}  // namespace grader
