// How platforms name the entries of an export.
#pragma once

#include <optional>

#include "classwork/names.hpp"
#include "classwork/student.hpp"

namespace grader::classwork {

// How one platform names what a student has uploaded: a folder, if the pattern ends with a slash, or a file.
struct Layout {
    Platform platform = Platform::other;
    std::string pattern;          // see name_pattern.hpp
    std::string besides;          // what else the platform puts in a student's folder, as a shell pattern
    std::string id_prefix = "_";  // makes a name of the id, where there is no other
    bool is_late = false;
};

// A file or a folder of one student's work.
struct Upload {
    Path path;
    Platform platform = Platform::none;
    std::string student;
    std::string id;
    Strings accounts;
    bool is_late = false;
    std::optional<Moment> time;
    std::string file;  // the student's name for it; empty for a folder
};

struct LaidOut {
    std::vector<Upload> uploads;
    std::vector<Path> strays;  // within the entry, and not as the layout has it
};

// For an entry at the top of an export. See match_name() for `shortest_student`.
LaidOut read_entry(const Path& entry, const Layout& layout, FileNameDecoder& names,
                   std::size_t shortest_student = 0);

// By the first of the known layouts that explains all of the entry. Empty if none does.
std::vector<Upload> known_uploads_in(const Path& entry, FileNameDecoder& names,
                                     std::size_t shortest_student = 0);

// Whether a platform writes such a file beside the students' work.
bool is_platforms_index(const Path& entry);

// What GitHub Classroom put before each login in a folder of clones. Empty if it is not one.
std::string clone_prefix(const Path& folder, const std::vector<Path>& entries);

// "max (1)", "max-1" and "max - Copy" give "max".
std::string without_copy_mark(const std::string& stem);

}  // namespace grader::classwork
