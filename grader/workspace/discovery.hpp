// Finds the problems that a command is about: in config.json, at a path, or in the current folder.
#pragma once

#include "formats/config/config.hpp"
#include "workspace/request.hpp"

namespace grader::workspace {

// What to do if neither the options nor the current folder lead to a problem.
enum class Fallback : std::uint8_t {
    none,
    bare_problem,         // one without tests or programs, for the options to fill
    bare_without_config,  // the same for a FILE, unless a config.json has problems that it might be for
};

// The nearest config.json, if any, with all its problems, and the personal settings.
formats::Settings open_settings();

// The workspace with only the problems that the options name or imply, and with their overrides applied.
Workspace open_workspace(const Request& request, Fallback fallback = Fallback::none);

// The same, with the names that the history has. Two folders may share a name, so a problem that is given by
// its path is known by that path.
Workspace open_for_history(const Request& request);

// A FILE argument names a listed solution by its path, or, where there is no such file, by its listed name.
const Solution* listed_as(const Problem& problem, const std::string& file);

// The problems that list the file; else the one that its folder or its own name is called after.
Strings implied_problems(const Workspace& workspace, const std::string& file);

// A program named on the command line.
Program program_from(const std::string& file, const std::string& language, const Problem& problem,
                     const Languages& languages);

}  // namespace grader::workspace
