#include "base/shrinking.hpp"

#include <algorithm>
#include <tuple>

namespace grader {

bool is_simpler(std::string_view text, std::string_view than) {
    const auto measure = [](std::string_view one) {
        return std::tuple(std::count(one.begin(), one.end(), '\n'), one.size(), one);
    };
    return measure(text) < measure(than);
}

std::vector<std::uint64_t> steps_down(std::uint64_t value) {
    std::vector<std::uint64_t> steps;
    const auto add = [&](std::uint64_t step) {
        if (step < value && (steps.empty() || step > steps.back())) steps.push_back(step);
    };
    for (const std::uint64_t small : {0U, 1U, 2U, 3U}) add(small);
    add(value / 1024);
    add(value / 16);
    for (std::uint64_t gap = value / 2; gap > 0; gap /= 2) add(value - gap);
    return steps;
}

}  // namespace grader
