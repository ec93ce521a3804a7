#include "base/shrinking.hpp"

#include <algorithm>
#include <bit>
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

bool shrink_blocks(const Length& length, Blocks kind,
                   const std::function<std::optional<std::size_t>(const std::vector<Span>&)>& adopt_first) {
    constexpr std::size_t few = 64;
    const bool overlaps = kind == Blocks::overlapping;
    const auto next_size = [&](std::size_t size) {
        return overlaps || size == 1 ? std::bit_floor(size - 1) : size - size / 2;
    };
    bool progress = false;
    for (std::size_t size = length(); size > 0; size = next_size(size)) {
        const std::size_t step = overlaps || (size == 2 && length() <= few) ? size - size / 2 : size;
        bool has_helped = false;
        for (std::size_t end = length(); end > 0;) {
            std::vector<Span> blocks{{end - std::min(end, size), end}};
            while (blocks.back().begin > 0 && (overlaps || blocks.size() <= 2 * few)) {
                end -= step;
                blocks.push_back({end - std::min(end, size), end});
            }
            const auto adopted = adopt_first(blocks);
            if (!adopted) break;
            progress = has_helped = true;
            end = std::min(length(), overlaps ? blocks[*adopted].end - 1 : blocks[*adopted].begin);
        }
        if (!overlaps && !has_helped && length() > few && length() / size >= few / 2) break;
    }
    return progress;
}

bool shrink_each(const Length& length, const std::function<bool(std::size_t)>& simplify) {
    bool progress = false;
    for (std::size_t index = 0; index < length(); ++index) {
        while (index < length() && simplify(index)) progress = true;
    }
    return progress;
}

}  // namespace grader
