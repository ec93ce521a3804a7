// What late work costs a class's students.
#pragma once

#include "base/error.hpp"
#include "model/moment.hpp"

namespace grader {

// It lasts to the end of the day, minute or second that it names.
struct Deadline {
    Moment moment;
    Place place;
};

struct LatePolicy {
    Deadline deadline;
    double percent_per_day = 0;  // of the points earned, for each day that has begun
    std::vector<std::pair<std::string, Deadline>> extensions;  // by a student's name or id
};

}  // namespace grader
