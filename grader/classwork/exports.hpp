// From folders and zips, as platforms export them, to students.
#pragma once

#include "classwork/platforms.hpp"
#include "model/language.hpp"

namespace grader::classwork {

struct Exports {
    std::vector<std::vector<Student>> students;  // of each export
    std::vector<Path> places;                    // the folders in which anyone's work lies
    Strings notes;
    Diagnostics errors;
};

struct ExportSettings {
    const Languages& languages;
    Strings problems;              // whose names tell a student's folder from one that only wraps the class
    std::optional<Layout> layout;  // the teacher's own, in place of the known ones
};

// The earliest export comes first. Zips are unpacked into `scratch`.
Exports read_exports(const Strings& paths, const ExportSettings& settings, const Path& scratch);

// Joins the work of those who are in both, as far as ids and names tell without a roster.
void add_later_export(std::vector<Student>& students, std::vector<Student> later, Strings& notes);

}  // namespace grader::classwork
