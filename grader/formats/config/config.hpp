// config.json, as docs/config.md describes it.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace grader::formats {

// The nearest config.json in `folder` or above it.
std::optional<Path> find_config(const Path& folder);

// Notes every mistake, in the order of the file. The workspace is fit for judging only if there is none.
Workspace load_config(const Path& file, Diagnostics& errors);

}  // namespace grader::formats
