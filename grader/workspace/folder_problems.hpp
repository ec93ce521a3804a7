// Problems that no config.json describes: at a path, or around the sources.
#pragma once

#include "formats/config/config.hpp"
#include "formats/folders/plain_folder.hpp"
#include "workspace/request.hpp"

namespace grader::workspace {

// It refers to the settings, and their workspace keeps its scratch folders.
formats::Surroundings surroundings_of(formats::Settings& settings, const Request& request);

// Returns the folder of its contents.
Path unpack(const Path& archive, const formats::Surroundings& around, Diagnostics& errors);

// A folder or an archive.
Problem load_path(const std::string& path, const formats::Surroundings& around);

// One without tests or programs, in the current folder.
Problem bare_problem();

// At least one: the package that is here, each FILE's own tests, or without FILEs the contest or the tests
// here.
std::vector<Problem> problems_here(const Workspace& workspace, const Request& request,
                                   const formats::Surroundings& around, bool may_be_bare);

}  // namespace grader::workspace
