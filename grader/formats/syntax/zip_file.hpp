#pragma once

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader::formats {

constexpr Bytes max_unpacked_size = 4 * gib;
constexpr std::size_t max_archive_entries = 250'000;

struct ZipRules {
    Bytes max_size = max_unpacked_size;
    std::size_t max_entries = max_archive_entries;
    bool is_lenient = false;  // links are left out, and an entry whose name is taken gets " (2)" after it
};

// Into an empty folder. Stops, after noting why, at an entry that would leave it or that exceeds the limits.
// Returns how much was written.
Bytes unpack_zip(const Path& archive, const Path& folder, Diagnostics& errors, const ZipRules& rules = {});

}  // namespace grader::formats
