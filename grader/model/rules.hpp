// Everything that decides a solution's verdicts and score. Cache keys and fingerprints cover every field
// that they do not leave out by name, so a new field cannot be forgotten.
#pragma once

#include <map>

#include "model/subtask.hpp"
#include "model/task.hpp"
#include "model/test_case.hpp"

namespace grader {

// The time limit is the slowest run that counts, times the multiplier, rounded up to the resolution.
struct TimeInference {
    double multiplier = 1;
    Microseconds resolution = second;
};

// A program of the problem, with the word for it in messages.
struct ProgramInRole {
    const Program& program;
    const char* role;
};

// What a function task builds with every solution in one language.
struct Stub {
    std::vector<Path> files;  // the first starts the program
    std::string module;       // the name, without an extension, by which they import the solution
};

struct Rules {
    Task task;
    int max_passes = 1;             // more if a Kattis checker or interactor may ask for another run
    Comparison comparison;          // unless there are checkers
    std::vector<Checker> checkers;  // all must accept

    Limits limits;
    std::optional<TimeInference> time_inference;
    Microseconds tool_time_limit = 30 * second;  // for the problem's own programs
    bool confines_tools = false;                 // because they are someone else's

    Bytes max_solution_size = max_source_size;
    Strings allowed_languages;        // empty: all
    std::vector<Path> extra_sources;  // for every solution, in any language
    std::vector<Path> include_folders;
    std::map<std::string, Path> overlays;  // folders copied over solutions, by language or "default"
    Substitutions constants;

    std::optional<Program> reference;  // makes the answers that tests lack
    std::vector<TestCase> tests;       // in the order that decides verdicts
    std::vector<Subtask> subtasks;

    // By a subtask's name: it holds every test that is valid by this spec. Until the inputs have been made,
    // its own list has only the tests that it names.
    std::map<std::string, spec::Spec> conditions;

    std::map<std::string, Stub> stubs;  // by language. If there are any, other languages are refused.
    std::optional<Rounding> rounding;
    std::map<std::string, Strings> solution_flags;  // by language, after its own
    bool adds_last_newline = false;     // to stored tests that lack it, so that no program sees them without
    bool tolerance_is_unknown = false;  // so a number that is nearly right is neither AC nor WA
    bool has_several_answers = false;   // so without a checker program, the same holds for any other output

    const Comparison& comparison_for(const TestCase& test) const {
        return test.comparison ? *test.comparison : comparison;
    }

    bool compares_bytes(const TestCase& test) const {
        return checkers.empty() ? comparison_for(test).mode == Comparison::Mode::bytes
                                : checkers.front().takes_own_bytes;
    }

    // Each takes the place of the problem's and of every test's own, unless it is 0.
    void replace_limits(const TestLimits& given);

    // The user's choice, in place of the problem's and of every test's own.
    void replace_checker(const Comparison& given, std::vector<Checker> programs);

    // The program that the solution talks to: an interactor or a manager. Null if there is none.
    const Checker* interactor() const;

    bool is_output_only() const { return std::holds_alternative<OutputOnly>(task); }

    // Null if the language has none.
    const Stub* stub_for(const std::string& language, const Languages& languages) const;

    // The checkers, and the programs that the kind of task brings.
    std::vector<ProgramInRole> judging_programs() const;

    // If so, a run leaves no output that could be checked later, or again.
    bool is_checked_while_running() const { return interactor() != nullptr || max_passes > 1; }

    // The checker or interactor that gives raw scores. Null if there is none.
    const Checker* scorer() const {
        const Checker* last = checkers.empty() ? interactor() : &checkers.front();
        return last != nullptr && last->protocol == Protocol::scorer ? last : nullptr;
    }

    // An interactor judges by itself, unless a checker follows it.
    bool needs_answers() const {
        return scorer() == nullptr && (interactor() != nullptr ? !checkers.empty() : max_passes == 1);
    }
};

// How the tests that one subtask names are checked.
struct SubtaskChecking {
    Strings arguments;
    std::optional<double> threshold;

    bool operator==(const SubtaskChecking&) const = default;
};

// Takes an entry for each subtask. A test that is named by subtasks which differ gets a copy for each further
// way of checking it, called TEST@SUBTASK.
void check_by_subtask(Rules& rules, const std::vector<SubtaskChecking>& checking);

// TEST, for such a copy and for the test itself.
std::string name_of_original(const TestCase& test);

}  // namespace grader
