// Which of a student's files is meant for which problem.
#pragma once

#include <set>

#include "classwork/work_sources.hpp"

namespace grader::classwork {

struct Choice {
    const WorkSource* source = nullptr;
    Strings assumed;
    std::string absent;         // why there is no source
    bool is_ambiguous = false;  // files are named for the problem, but none stands out
};

struct Wanted {
    std::string name;
    bool is_selected = true;  // otherwise it only keeps its files from the other problems
    bool has_stub = false;
    const WorkSource* stated = nullptr;  // by the teacher
    std::set<std::string> calls;         // the names that its stubs use, and no other problem's
};

// One for each problem.
std::vector<Choice> choose_sources(const std::vector<WorkSource>& sources,
                                   const std::vector<Wanted>& problems);

std::string list_sources(const std::vector<const WorkSource*>& sources);

}  // namespace grader::classwork
