#pragma once

#include <cstdint>
#include <ctime>
#include <string>

namespace grader {

using Bytes = std::int64_t;
constexpr Bytes kib = 1024;
constexpr Bytes mib = 1024 * kib;
constexpr Bytes gib = 1024 * mib;

using Microseconds = std::int64_t;
constexpr Microseconds millisecond = 1000;
constexpr Microseconds second = 1000 * millisecond;

// The monotonic clock, which all processes share.
inline Microseconds now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * second + time.tv_nsec / 1000;
}

std::string format_time(Microseconds time);  // "0.4 ms", "37 ms", "1.25 s"
std::string format_size(Bytes size);         // "12 B", "1.4 MiB", "256 MiB"

// A count of millionths, such as points or microseconds: unrounded, and without trailing zeros.
std::string decimal_text(std::int64_t millionths);

}  // namespace grader
