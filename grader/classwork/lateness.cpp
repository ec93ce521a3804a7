#include "classwork/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "classwork/student_table.hpp"

namespace grader::classwork {
namespace {

constexpr const char* where_times_are =
    R"(Moodle has them in its worksheet, given as --roster, and a --layout may have a {time}. Otherwise )"
    R"(remove "late", and take points off in "adjustments".)";

// Afterwards the time is on the deadline's clock. One without an offset is taken to be on it already.
std::int64_t days_late(Moment& time, const Moment& deadline) {
    if (time.offset && deadline.offset)
        time = {time.utc() + *deadline.offset, time.precision, deadline.offset};
    const std::int64_t over = time.clock - (deadline.clock + deadline.precision);
    return over < 0 ? 0 : over / seconds_per_day + 1;
}

// By the students' labels.
std::map<std::string, Deadline> find_extensions(const LatePolicy& policy,
                                                const std::vector<Student>& everyone, Diagnostics& unknown) {
    std::map<std::string, Deadline> found;
    for (const auto& [name, deadline] : policy.extensions) {
        std::string why_not;
        const auto student = find_student(everyone, name, why_not);
        if (student && !found.emplace(everyone[*student].label, deadline).second)
            why_not = everyone[*student].label + " has two extensions";
        if (!why_not.empty())
            unknown.push_back(
                {deadline.place, why_not, "A --roster makes known those who have not handed in."});
    }
    return found;
}

}  // namespace

void apply_late_policy(ClassWork& work, const std::vector<Student>& everyone, const std::string& problem,
                       const LatePolicy& policy) {
    const auto is_dated = [](const Student& student) {
        return std::ranges::any_of(student.hand_ins, [](const HandIn& one) { return one.time.has_value(); });
    };
    if (std::ranges::none_of(everyone, is_dated))
        return add_new(work.errors, {policy.deadline.place,
                                     "there is a deadline, but the export has no times", where_times_are});
    Diagnostics unknown;
    const std::map<std::string, Deadline> extensions = find_extensions(policy, everyone, unknown);
    for (std::size_t i = 0; i < work.students.size(); ++i) {
        Student& student = work.students[i];
        HandedIn& handed = work.by_problem.at(problem)[i];
        handed.is_late = false;
        if (handed.absence != Absence::none) continue;
        if (!handed.time) {
            student.withheld_mark = fmt::format(
                "nothing says when {} was handed in; give an export or a worksheet that has the time",
                problem);
            continue;
        }
        const bool is_extended = extensions.contains(student.label);
        const Deadline& deadline = is_extended ? extensions.at(student.label) : policy.deadline;
        if (handed.time->offset && !deadline.moment.offset)
            add_new(work.errors, {policy.deadline.place,
                                  "the export's times have a time zone, so the deadline needs one too",
                                  R"(Add its offset from UTC, as in "2026-03-01 23:59 -05:00".)"});
        const std::int64_t days = days_late(*handed.time, deadline.moment);
        if (days == 0 && !is_extended) continue;
        const std::string times =
            fmt::format("handed in {}, due {}{}", format_moment(*handed.time), format_moment(deadline.moment),
                        is_extended ? " by extension" : "");
        handed.is_late = days > 0;
        handed.late_percent = std::min(100.0, static_cast<double>(days) * policy.percent_per_day);
        handed.lateness = days == 0 ? "on time (" + times + ")"
                                    : fmt::format("{} late, {:g}% off ({})",
                                                  count_of(static_cast<std::uint64_t>(days), "day"),
                                                  handed.late_percent, times);
        // A misspelt name matters only once somebody is late.
        for (const Diagnostic& error : handed.is_late ? unknown : Diagnostics{}) add_new(work.errors, error);
    }
}

}  // namespace grader::classwork
