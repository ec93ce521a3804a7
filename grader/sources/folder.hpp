// Programs that are whole folders, and folders that are copied over a program.
#pragma once

#include "sources/sources.hpp"

namespace grader::sources {

// Adds every file of `folder` beside the main source, replacing those of the same name.
void add_folder(Sources& sources, const Path& folder, const Path& boundary, const Language& language);

// Picks where a program of several files starts. `stated` is a file or a class, or empty.
void choose_entry(Sources& sources, const std::string& stated, const Language& language);

}  // namespace grader::sources
