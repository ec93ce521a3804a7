// A problem's samples as contestants are shown them.
#pragma once

#include "booklet/chapter.hpp"
#include "workflow/prepare.hpp"

namespace grader::workflow {

// Without the copies that a test has for each way in which it is checked. They must have been prepared.
Indexes distinct_samples(const Rules& rules, const Prepared& prepared);

// What is written in NAME.interaction, or else what an accepted solution and the interactor say to each
// other. Refuses if there is neither.
std::string dialogue_of(judge::Worker& worker, const Problem& problem, const Prepared& prepared,
                        std::size_t test);

// Refuses one that is too large for a page.
std::vector<booklet::Sample> shown_samples(judge::Worker& worker, const Problem& problem,
                                           const Prepared& prepared);

}  // namespace grader::workflow
