#include "base/units.hpp"

#include <fmt/format.h>

namespace grader {

std::string format_time(Microseconds time) {
    const auto value = static_cast<double>(time);
    if (time % second == 0 && time > 0) return fmt::format("{} s", time / second);
    if (time >= second) return fmt::format("{:.2f} s", value / second);
    if (time >= 10 * millisecond || time % millisecond == 0) return fmt::format("{} ms", time / millisecond);
    return fmt::format("{:.1f} ms", value / millisecond);
}

std::string format_size(Bytes size) {
    for (const auto& [unit, name] : {std::pair{gib, "GiB"}, {mib, "MiB"}, {kib, "KiB"}}) {
        if (size < unit) continue;
        if (size % unit == 0 || size >= 10 * unit) return fmt::format("{} {}", size / unit, name);
        return fmt::format("{:.1f} {}", static_cast<double>(size) / static_cast<double>(unit), name);
    }
    return fmt::format("{} B", size);
}

}  // namespace grader
