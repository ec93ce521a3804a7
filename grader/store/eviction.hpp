// Keeps the cache within its size. Entries that another running grader may be using are never removed.
#pragma once

#include "store/session.hpp"

namespace grader::store {

constexpr std::string_view entries_folder = "entries-1";

constexpr Bytes size_on_disk(Bytes size) {
    return (size / (4 * kib) + 1) * 4 * kib;
}

// Adds to the running estimate of the cache's size, and looks at the entries only if that is over capacity.
void note_growth(const Path& root, Bytes added, Bytes capacity, const Session& session);

// Has the next note_growth() look at the entries. The cache must be locked.
void forget_size(const Path& root);

struct Eviction {
    Bytes freed = 0;
    Bytes kept = 0;
};

Eviction empty_cache(const Path& root);

}  // namespace grader::store
