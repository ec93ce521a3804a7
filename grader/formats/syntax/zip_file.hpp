#pragma once

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader::formats {

constexpr Bytes max_unpacked_size = 4 * gib;
constexpr std::size_t max_archive_entries = 250'000;

// Into an empty folder. Stops, after noting why, at an entry that would leave it or that exceeds the limits.
void unpack_zip(const Path& archive, const Path& folder, Diagnostics& errors);

}  // namespace grader::formats
