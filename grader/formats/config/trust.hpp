// Settings name commands to run, and some are found without being asked for. Those count only if nobody else
// could have put them there.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::formats {

// For a file in a folder that the user did not choose: why someone else may have decided what it says.
std::optional<std::string> why_not_own(const Path& file);

// For a file in or below a folder that the user did choose, which may be a shared one such as /tmp.
std::optional<std::string> why_planted(const Path& file, const Path& chosen);

// An entry is a real path, one that ends in /* for all below it, or * alone.
bool is_trusted_folder(const Path& folder, const Strings& trusted);

}  // namespace grader::formats
