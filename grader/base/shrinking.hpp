// What every shrinker shares. A shrinker runs no program: it proposes candidates to an oracle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// Fewer lines first, then fewer bytes, then lower bytes. Shrinking only ever moves down this order.
bool is_simpler(std::string_view text, std::string_view than);

// Numbers below `value`, the boldest step first: a few tiny ones, then ever closer to it.
std::vector<std::uint64_t> steps_down(std::uint64_t value);

// Ways to write one candidate, the likeliest to be valid first. Each is made only when it is needed, since
// the text may be large.
using Variants = std::vector<std::function<std::string()>>;

// Holds the simplest failing input so far, and tries candidates for its place.
class TextOracle {
public:
    virtual ~TextOracle() = default;

    virtual const std::string& best() const = 0;

    // Of each candidate only the first valid variant counts. The first candidate that is simpler than the
    // best and still fails becomes the best, and its index is returned. Nothing if none does, or time is up.
    // `candidate` may be called from several threads.
    virtual std::optional<std::size_t> adopt_first(std::size_t count,
                                                   const std::function<Variants(std::size_t)>& candidate) = 0;
};

}  // namespace grader
