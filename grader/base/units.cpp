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

std::string decimal_text(std::int64_t millionths) {
    std::string text = fmt::format("{}.{:06}", millionths / 1'000'000, millionths % 1'000'000);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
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
