// How platforms name the entries of an export.
#pragma once

#include <optional>

#include "classwork/student.hpp"

namespace grader::classwork {

struct EntryName {
    Platform platform = Platform::none;
    std::string student;
    std::string id;
    bool is_late = false;
    std::string file;  // the student's name for it; empty for a folder
};

// Nothing unless Moodle or Canvas named this file or folder.
std::optional<EntryName> read_entry_name(const std::string& name, bool is_folder);

// What GitHub Classroom put before each login in a folder of clones. Empty if it is not one.
std::string clone_prefix(const Path& folder, const std::vector<Path>& entries);

// "max (1)", "max-1" and "max - Copy" give "max".
std::string without_copy_mark(const std::string& stem);

}  // namespace grader::classwork
