// The source files among one student's work, and which of them make a program together.
#pragma once

#include <set>

#include "classwork/student.hpp"
#include "model/problem.hpp"

namespace grader::classwork {

struct WorkSource {
    const WorkFile* file = nullptr;
    const Language* language = nullptr;
    std::string stem;
    std::string text;         // empty if it cannot be read, or is not the student's own
    bool is_program = false;  // it has a main function; in a script, no other file imports it
    bool is_test = false;     // it is named like a unit test
};

std::vector<WorkSource> sources_in(const HandIn& work, const Languages& languages);

// Whether the problem supplies the main function, so that a solution has none.
bool has_stub(const Problem& problem, const Languages& languages);

// For each problem, the names that its stubs use without defining them, and that no other problem's stubs
// use.
std::vector<std::set<std::string>> calls_of_stubs(const Workspace& workspace);

// Whether `library` only has functions, which the program that starts in `entry` calls.
bool is_started_by(const WorkSource& library, const Program& program, const WorkSource& entry);

// Those of `others` that must be compiled with the program, since they define what it uses. An interpreter
// needs none: it follows imports.
std::vector<const WorkSource*> companions_of(const Program& program, const WorkSource& entry,
                                             std::vector<const WorkSource*> others);

}  // namespace grader::classwork
