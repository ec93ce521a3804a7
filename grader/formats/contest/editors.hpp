// The samples that editors and contest tools keep beside a source.
#pragma once

#include "formats/folders/plain_folder.hpp"

namespace grader::formats {

// Whether CPH, CompetiTest, CP Editor or cpbooster has samples in the folder for a source of this name, which
// is in lower case. `beside` lists the folder.
bool has_editor_samples(const std::vector<Path>& beside, const std::string& name);

// Adds those to the problem's tests, with CPH's limits, and cf-tool's samples, which name no source.
void add_editor_samples(Problem& problem, const Path& source, const std::vector<Path>& beside,
                        const std::string& name, const Surroundings& around, Diagnostics& errors);

}  // namespace grader::formats
