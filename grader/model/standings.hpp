#pragma once

#include "model/report.hpp"

namespace grader {

struct Standing {
    std::size_t rank = 0;  // equal scores share one
    std::string student;
    std::string id;
    std::string label;  // the name, with the id if there is a namesake
    bool is_late = false;
    Points score = 0;
    std::vector<const SolutionResult*> results;  // one for each problem of the report; may be null
};

// The best first; empty unless the report is of a class.
std::vector<Standing> rank_students(const Report& report);

// Whether the student is only on the roster.
bool handed_in_nothing(const Standing& standing);

// What a student can score on all the problems.
Points full_marks(const Standing& standing);

}  // namespace grader
