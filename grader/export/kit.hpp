// The config.json by which `grader run` judges among the samples as it does in the workspace.
#pragma once

#include "export/draft.hpp"
#include "export/programs.hpp"

namespace grader::exporting {

// Whether a config.json can judge the problem without giving away what is not public.
bool can_be_a_kit(const Draft& draft);

// Adds the checker and the headers that it names too. `test_names` has the tests that are in the draft, by
// their index, and `stubs` are in it as well.
void add_kit_config(Draft& draft, const std::map<std::size_t, std::string>& test_names,
                    const std::vector<Portable>& stubs);

}  // namespace grader::exporting
