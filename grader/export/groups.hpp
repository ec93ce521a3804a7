// Subtasks in the plainer terms that other judges have, with the same score for every solution.
#pragma once

#include "export/checking.hpp"

namespace grader::exporting {

// Its tests are of equal weight.
struct Group {
    std::size_t subtask = 0;  // of which it is the whole, or a part
    std::string name;
    Points points = 0;
    Indexes tests;
    Scoring scoring = Scoring::min;
    Indexes required;  // earlier groups whose tests pass or fail; only in the 2025-09 Kattis format
    bool has_borrowed_tests = false;  // those of the subtasks that it requires
    bool may_be_partial = false;      // on a single test
};

// Refuses the package for what has no such form.
std::vector<Group> groups_for(Draft& draft, const Checking& checking);

// How many decimals a score can have; more than max_decimals if there is no telling.
int decimals_of(const std::vector<Group>& groups);

// For a refusal that holds only because a checker may give partial credit.
constexpr const char* partial_credit_advice = "; if the checker gives none, say --no-partial-credit";

}  // namespace grader::exporting
