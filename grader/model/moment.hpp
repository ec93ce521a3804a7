// A date and time, as platforms and teachers write them.
#pragma once

#include "base/text.hpp"

namespace grader {

constexpr std::int64_t seconds_per_day = 86'400;

struct Moment {
    std::int64_t clock = 0;              // seconds since 1970 on the clock of whoever wrote it
    std::int64_t precision = 1;          // a second, a minute or a day, in seconds
    std::optional<std::int64_t> offset;  // of that clock from UTC, if it is stated

    std::int64_t utc() const { return clock - offset.value_or(0); }
};

// The year comes first, or the month is an English word. Nothing for 01/02/2026, which has two readings.
std::optional<Moment> parse_moment(std::string_view text);

// "2026-03-01 23:59 +09:00", with no more than was stated.
std::string format_moment(const Moment& moment);

}  // namespace grader
