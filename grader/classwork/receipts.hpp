// What an export says of its uploads beyond their names.
#pragma once

#include "classwork/platforms.hpp"

namespace grader::classwork {

constexpr const char* gradescope_index = "submission_metadata.yml";

// Takes all the uploads of one export. Adds the names and times from Blackboard's receipts, Sakai's time
// stamps and Gradescope's index, in which a group's upload is each member's. `scratch` need not exist.
void apply_receipts(std::vector<Upload>& uploads, const Path& scratch, FileNameDecoder& names,
                    Diagnostics& errors);

}  // namespace grader::classwork
