// What the terminal and the page both say of a solution's growth.
#pragma once

#include "model/growth_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string format_long_time(double time);  // "0.4 ms", "41 s", "3 hours"
std::string format_large_size(double size);

// These take a result that has curves.

// "about n^2.0; 41 s at n = 200,000; the limit is reached near n = 31,000"
Cell describe_time(const GrowthResult& result);

// Lines on the pattern, memory, failures and doubts.
std::vector<Cell> describe_details(const GrowthResult& result);

std::vector<Row> patterns_table(const GrowthResult& result);

}  // namespace grader::report
