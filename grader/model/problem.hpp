// A problem, whatever format it was read from. Paths are absolute.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "model/late_policy.hpp"
#include "model/rules.hpp"

namespace grader {

struct Solution {
    Program program;
    Expectation expectation;
    Indexes timed_tests;  // its runs that count when the time limit is inferred
};

// A test of the problem's own validators or checker.
struct ProgramTest {
    enum class Kind : std::uint8_t { invalid_input, invalid_output, valid_output };
    // In the order of the enumerators. The Kattis format calls its folders so.
    static constexpr const char* folders[] = {"invalid_input", "invalid_output", "valid_output"};

    Kind kind = Kind::invalid_input;
    TestCase test;  // its name, its files and how it is checked
    Path output;
    std::optional<std::size_t> borrowed;  // the problem's test that gives it an input and an answer
};

// Findings of `verify` that the setter has accepted.
struct Waiver {
    std::string kind;
    std::string about;  // a part of their message; empty for all of the kind
    std::string reason;
    Place place;
};

// A subtask that `export --pass-fail` has taken away, and that the statement may still speak of.
struct DroppedSubtask {
    std::string name;
    bool was_alone = false;               // so its points are the problem's
    std::optional<spec::Spec> condition;  // only if it held every test
};

// What the commands for setters need beside the rules. None of it changes a solution's score.
struct Authoring {
    std::optional<spec::Spec> spec;  // validates beside the validators, and generates for stress
    std::vector<Program> validators;
    bool lacks_a_validator = false;   // whose language is not supported, so the others may accept too much
    int valid_input_status = 0;       // with which the validators accept
    bool answers_are_outputs = true;  // and not just hints for the checker
    std::vector<Solution> solutions;
    std::vector<Invocation> stress_generators;  // their arguments hold placeholders
    std::optional<Program> stress_reference;    // in place of the reference
    TestCase stress_settings;                   // for the cases that they make
    std::optional<spec::Spec> search_spec;      // only generates, so it may be narrower than the tests

    std::vector<Path> statements;         // the first is the main one; the rest are translations and pictures
    std::vector<Path> statement_sources;  // from which those were made, if they are no text
    std::vector<Path> attachments;        // further files for contestants
    bool names_samples = false;           // so they get no other test, even if it is not hidden

    // Beside the validators: by a subtask's name, or under "" for every test.
    std::map<std::string, std::vector<Validation>> validations;

    std::vector<ProgramTest> program_tests;
    std::vector<Waiver> waivers;
};

// Where a problem was read from, and where additions to it go.
struct Origin {
    enum class Kind : std::uint8_t { test_folder, config, package };

    Kind kind = Kind::test_folder;
    std::string selector;  // what --problem takes to name it
    Place defined_at;
    Path folder;       // everything in it is hidden from solutions
    Path test_folder;  // where new tests are saved; empty if they cannot be
    std::string answer_extension = ".out";
    Place spec_at;
    std::vector<Path> own_folders;      // every file in them should be in use
    Strings notes;                      // on parts that do not affect judging, and are left out
    Diagnostics warnings;               // of what is passed over, though it may have been meant to count
    bool has_unbounded_scores = false;  // so the subtasks' points are only nominal
    // By a test's name: what to say of its missing answer, where adding a file is no remedy.
    std::map<std::string, Diagnostic> missing_answers;

    bool is_config() const { return kind == Kind::config; }
    bool is_package() const { return kind == Kind::package; }
    Path lender;  // a.cpp, if a_slow.cpp has been given its tests
};

// How one command wants its solutions built.
struct BuildOverrides {
    Strings flags;
    std::vector<Path> include_folders;
    bool is_debug = false;

    void apply_to(Program& solution) const;
};

struct Problem {
    std::string name;
    std::string title;
    bool best_per_subtask = false;  // how the scores of several submissions combine

    Rules rules;
    Authoring authoring;
    Origin origin;
    BuildOverrides build_overrides;
    std::optional<LatePolicy> late;  // in place of the workspace's
    std::vector<DroppedSubtask> dropped_subtasks;
};

// Whether anything can tell a legal input from another.
inline bool can_validate(const Problem& problem) {
    return problem.authoring.spec || !problem.authoring.validators.empty() ||
           !problem.authoring.validations.empty();
}

// What its spec leaves unread, if that is a draft and no validator makes up for it.
inline Strings unread_of(const Problem& problem) {
    const Authoring& authoring = problem.authoring;
    return authoring.spec && authoring.validators.empty() ? authoring.spec->unread() : Strings{};
}

// Every program that the problem names.
std::vector<const Program*> programs_of(const Problem& problem);

struct Workspace {
    Path root;
    Path config;  // empty if there is none
    Languages languages = builtin_languages();
    std::vector<Problem> problems;
    std::vector<Path> hidden;          // from confined programs, beside the problems' folders
    bool has_named_solutions = false;  // on the command line
    bool has_mutated_solutions = false;
    bool has_others_programs = false;                 // such as a class's, beside any that its problems bring
    Strings configured_names;                         // also of the problems that a command has left out
    std::vector<std::shared_ptr<const void>> leases;  // keep unpacked archives on disk
    std::string title;                                // of the contest

    std::optional<LatePolicy> late;
    Path adjustments;  // the table of points that students get or lose beside the tests; may be empty
};

Program make_program(std::string name, const Path& file, const std::string& language, const Problem& problem,
                     const Languages& languages);

// Adds what the problem compiles into every solution.
Program as_solution(Program program, const Problem& problem, const Languages& languages);

}  // namespace grader
