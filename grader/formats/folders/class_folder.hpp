// A class's work: FOLDER/STUDENT/PROBLEM.EXTENSION.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

struct HandedIn {
    std::string student;
    Program program;
    std::string absent;  // why there is nothing to judge, if there is not
};

// One for each student, in natural order.
std::vector<HandedIn> find_handed_in(const Path& folder, const Problem& problem, const Languages& languages);

// Sentences about the files that belong to no student or to none of these problems.
Strings find_strays(const Path& folder, const Strings& problems);

}  // namespace grader::formats
