// The passes that text, spec and generator shrinking share. A shrinker runs no program: it proposes
// candidates to an oracle.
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

// Numbers below `value`, the largest step first: a few tiny ones, then ever closer to it.
std::vector<std::uint64_t> steps_down(std::uint64_t value);

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
};

// The length of a sequence, which changes as candidates are adopted.
using Length = std::function<std::size_t()>;

enum class Blocks : std::uint8_t {
    overlapping,  // where the structure is unknown, so a block may have to start at just the right place
    adjacent,     // fewer, and the pass gives up on a long sequence once short blocks do not help
};

// Offers ever smaller blocks of a sequence to be deleted or simplified, from its end backwards: what follows
// a failure is rarely needed. `adopt_first` returns the index of the block that it changed, if any. True if
// it ever did.
bool shrink_blocks(const Length& length, Blocks kind,
                   const std::function<std::optional<std::size_t>(const std::vector<Span>&)>& adopt_first);

// Calls `simplify` for each index, again and again while it succeeds. True if it ever did.
bool shrink_each(const Length& length, const std::function<bool(std::size_t)>& simplify);

// Ways to write one candidate, the likeliest to be valid first. Each is made only when it is needed, since
// the text may be large.
using Variants = std::vector<std::function<std::string()>>;

// Holds the simplest failing input so far, and tries candidates for its place.
class TextOracle {
public:
    virtual ~TextOracle() = default;

    virtual const std::string& best() const = 0;

    // For passes that try much and seldom help.
    virtual bool has_time_to_spare() const { return true; }

    // Of each candidate only the first valid variant counts. The first candidate that is simpler than the
    // best and still fails becomes the best, and its index is returned. Nothing if none does, or time is up.
    // `candidate` may be called from several threads.
    virtual std::optional<std::size_t> adopt_first(std::size_t count,
                                                   const std::function<Variants(std::size_t)>& candidate) = 0;
};

}  // namespace grader
