#include "spec/collisions.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace grader::spec {
namespace {

// Far more than it takes to pass any time limit.
constexpr Int most_colliding_keys = 1 << 19;

// A negative key is hashed as a huge one, which lands in another bucket.
Range without_negatives(Range range) {
    return {std::max<Int>(range.low, 0), range.high};
}

// How many keys of the range can share a bucket before the table grows.
Int chain_length(Range range, Int buckets, Int count) {
    return saturated(std::min<Wide>(range.count() / buckets, std::min(buckets, count)));
}

// One chain again and again, or, for keys that must differ, one bucket after another.
std::vector<Int> keys_in_chains(Range range, Int buckets, Int count, bool distinct) {
    const Int length = chain_length(range, buckets, count);
    if (length < 2 || (distinct && (count - 1) / length >= buckets)) return {};
    std::vector<Int> keys;
    for (Int i = 0; i < count; ++i)
        keys.push_back(range.low + i % length * buckets + (distinct ? i / length : 0));
    return keys;
}

}  // namespace

std::vector<Int> keys_against_unordered_map(Range range, Int count, bool distinct) {
    range = without_negatives(range);
    std::unordered_set<Int> table;
    Int buckets = 0;
    Int best_buckets = 0;
    Wide most_steps = 0;
    for (Int size = 1; size <= std::min(count, most_colliding_keys); ++size) {
        table.insert(size);
        if (static_cast<Int>(table.bucket_count()) == buckets) continue;
        buckets = static_cast<Int>(table.bucket_count());
        const Int length = chain_length(range, buckets, count);
        if (length < size) break;
        const Wide steps = Wide{length} * ((distinct ? length : count) - size);
        if (steps <= most_steps) continue;
        most_steps = steps;
        best_buckets = buckets;
    }
    return best_buckets == 0 ? std::vector<Int>{} : keys_in_chains(range, best_buckets, count, distinct);
}

std::vector<Int> keys_against_reserved_map(Range range, Int count, bool distinct) {
    constexpr Int largest_table = 1 << 24;
    if (count < 1 || count > largest_table) return {};
    std::unordered_set<Int> table;
    table.reserve(static_cast<std::size_t>(count));
    return keys_in_chains(without_negatives(range), static_cast<Int>(table.bucket_count()), count, distinct);
}

// A dict looks for the key 1 in the slots 1, 6, 31, ..., each five times the last plus one. The first keys
// fill those, and the rest are 1. A table is between one and two thirds full.
std::vector<Int> keys_against_dict(Range range, Int count) {
    constexpr Int smallest_table = 32;
    if (range.low > 1 || range.high < smallest_table) return {};
    const Int room = std::min(range.high - 1, 3 * (std::min(count / 2, most_colliding_keys) - 2));
    if (room < smallest_table) return {};
    const auto slots = static_cast<Int>(std::bit_floor(static_cast<std::uint64_t>(room)));
    const auto filled = static_cast<std::size_t>(std::min(count / 2, 2 * slots / 3 - 2));
    std::vector<Int> keys{slots + 1};
    for (Int slot = 6; keys.size() < filled; slot = (5 * slot + 1) % slots)
        keys.push_back(slot == 0 ? slots : slot);
    keys.resize(static_cast<std::size_t>(count), 1);
    return keys;
}

}  // namespace grader::spec
