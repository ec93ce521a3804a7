// The HTML pages.
#pragma once

#include "model/growth_report.hpp"
#include "model/standings.hpp"

namespace grader::report {

// One page that needs no other file and no network.
std::string render_html(const Report& report);

// One page that needs no other file, no network and no script.
std::string render_html(const GrowthReport& report);

// The page to hand to one student. It has nothing of the others, and of a hidden test only the verdict.
std::string render_feedback(const Report& report, const Standing& standing);

// Whether such a page is this student's, and not a namesake's.
bool is_feedback_for(std::string_view page, const Standing& standing);

}  // namespace grader::report
