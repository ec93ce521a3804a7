// One entry of "problems" in config.json, and the steps of reading it.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

Problem read_problem(const NodeReader& config, const Node& entry, const Workspace& workspace);

// In spec_file.cpp. `given` is the text of a spec, or a file's name relative to `folder`; `text_at` is where
// it stands. Gives the spec to the problem, or notes why not.
void read_spec(Problem& problem, const std::string& given, const Place& text_at, const Path& folder,
               Diagnostics& errors);

// Finds the files that the entry names. Each function notes what is wrong with its file.
struct EntryReader : NodeReader {
    const Node& entry;
    const Workspace& workspace;
    Problem problem;
    Rules& rules = problem.rules;

    Program program(const Node* node, const std::string& language = "");
    // A program, or a folder of answers to an output-only problem.
    Program solution(const Node* node, const std::string& language = "");
    std::vector<Path> files(const Node* names, Bytes max_size);
    std::optional<Path> folder(const Node* node);

    // The tests whose names match one or more patterns. A pattern that matches none is a mistake.
    Indexes matching_tests(const Node* patterns);
};

// In task.cpp. The keys that say how a solution is built, run and checked.
void read_task(EntryReader& reader);
std::string unknown_language(const Languages& languages, const std::string& name);  // suggests the nearest

// In subtasks.cpp, after the tests and the task. It may add tests: see check_by_subtask(). Returns how the
// last subtask is checked.
SubtaskChecking read_subtasks(EntryReader& reader);

// In late.cpp. Nothing for a null pointer.
std::optional<LatePolicy> read_late_policy(NodeReader& reader, const Node* node);

// In verification.cpp, after the subtasks.
void read_program_tests(EntryReader& reader);
void read_waivers(EntryReader& reader);

// In expectation.cpp. A solution's "expect", "score" and "subtask_scores".
Expectation read_expectation(EntryReader& reader, const Node& solution);

}  // namespace grader::formats
