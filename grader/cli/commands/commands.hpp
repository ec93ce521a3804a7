// Each command is defined, with its options, in the file of its name.
#pragma once

#include "cli/command_line.hpp"

namespace grader::cli {

Command run_command();
Command exec_command();
Command listen_command();
Command add_command();
Command stress_command();
Command spec_command();
Command bundle_command();
Command verify_command();
Command harden_command();
Command growth_command();
Command merge_command();
Command generate_command();
Command statement_command();
Command export_command();
Command submit_command();
Command status_command();
Command new_command();
Command list_command();
Command doctor_command();
Command clean_command();

}  // namespace grader::cli
