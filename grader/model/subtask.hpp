// What is needed to turn the results of tests into a score. A Problem and a Report both carry it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/units.hpp"
#include "model/test_group.hpp"
#include "model/verdict.hpp"

namespace grader {

using Indexes = std::vector<std::size_t>;

constexpr Microseconds max_time_limit = 3600 * second;
constexpr Bytes max_memory_limit = 1024 * gib;
constexpr std::size_t max_subtasks = 1000;

struct Limits {
    Microseconds time = 2 * second;
    Bytes memory = 256 * mib;
    Bytes output = 64 * mib;       // grows for a test whose answer is large,
    bool output_is_exact = false;  // unless a package states it
};

enum class Scoring : std::uint8_t {
    min,      // the points times the lowest credit of any test
    sum,      // the points times the mean credit
    max,      // the points times the highest credit
    product,  // the points times every credit
};

std::string name_of(Scoring scoring);
std::optional<Scoring> parse_scoring(std::string_view name);

// Applied to the total and to each subtask's score. The total is the sum of the unrounded scores.
struct Rounding {
    enum class Mode : std::uint8_t { down, half_up, half_even };

    int decimals = 0;  // at most max_decimals
    Mode mode = Mode::half_even;
};

constexpr int max_decimals = 6;

// In the order of the enumerators.
constexpr const char* rounding_mode_names[] = {"down", "half-up", "half-even"};

struct Subtask {
    std::string name;
    Points points = 0;
    Indexes tests;     // ascending
    Indexes required;  // subtasks that must pass, directly or through others; may hold this one
    Scoring scoring = Scoring::min;
    Strings validator_arguments;
    bool partial_is_enough = false;     // PC meets its requirements too
    std::vector<std::int64_t> weights;  // of its tests in the mean; empty if they are equal
    std::vector<TestGroup>
        groups;        // all that hold any of its tests. If there are any, they decide its score.
    Indexes included;  // subtasks whose tests include_tests() adds to its own
};

// A demand on the verdicts of single tests, as foreign packages make them.
struct TestRule {
    std::string scope;  // names the tests; empty for all of them
    Indexes tests;
    Verdicts permitted;   // for each of them; empty: anything
    Verdicts required;    // for at least one of them; empty: nothing
    std::string message;  // part of the checker's message for at least one of them
};

struct ScoreRange {
    std::string subtask;
    Points min = 0;
    Points max = 0;
};

struct Expectation {
    bool is_stated = false;
    Verdicts overall{Verdict::AC};   // empty: anything
    std::vector<Verdicts> subtasks;  // empty, or one entry for each subtask
    std::vector<TestRule> rules;
    std::vector<ScoreRange> subtask_scores;
    std::optional<Points> min_score;
    std::optional<Points> max_score;
    bool groups_must_accept = false;  // the outermost TestGroup, which may do so in spite of failed tests

    bool accepted_everywhere() const;

    // Takes the place of the default, and is added to an expectation that was stated.
    void require_score(Points points);
};

// "40 points", "at least 40 points", ...
std::string describe_range(std::optional<Points> min, std::optional<Points> max);

// "AC", "small: AC, full: TLE", "some WA, only AC or WA", ...
std::string describe_expectation(const std::vector<Subtask>& subtasks, const Expectation& expectation);

std::optional<std::size_t> index_of(const std::vector<Subtask>& subtasks, std::string_view name);

// A message that suggests the nearest name.
std::string unknown_subtask(const std::vector<Subtask>& subtasks, std::string_view name);

std::vector<const TestGroup*> groups_of(const std::vector<Subtask>& subtasks);
std::vector<Points> points_by_subtask(const std::vector<Subtask>& subtasks, const GroupScores& scores);

// For at most max_subtasks. Adds indirect requirements to the direct ones. Returns the subtasks that turn out
// to require themselves.
Indexes close_requirements(std::vector<Subtask>& subtasks);

// Gives each subtask the tests of those that it includes, directly or through others. For unweighted
// subtasks.
void include_tests(std::vector<Subtask>& subtasks);

}  // namespace grader
