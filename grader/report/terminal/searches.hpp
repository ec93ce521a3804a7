// The reports of stress, harden and growth on a terminal. Their errors are left to the caller.
#pragma once

#include "model/growth_report.hpp"
#include "model/harden_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_terminal(const StressReport& report, const Screen& screen);
std::string render_terminal(const HardenReport& report, const Screen& screen);
std::string render_terminal(const GrowthReport& report, const Screen& screen);

// An input or an answer under its title: all of it, or the start of a long one.
std::string render_data(const std::string& title, const Data& data, const Screen& screen);
// The generator's command, the input's file and the replay command, as far as there are any.
std::string render_unread(const Strings& unread, const Screen& screen);
std::string render_origin(const StressCase& found, const Screen& screen);

}  // namespace grader::report
