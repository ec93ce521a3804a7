// The folders of a Kattis package form a tree, in which each group's result comes from those of its own tests
// and of the groups within it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/verdict.hpp"

namespace grader {

constexpr double max_group_score = 1e12;
constexpr std::size_t max_group_depth = 16;

struct TestGroup {
    enum class Mode : std::uint8_t { sum, avg, min, max };
    enum class Accepts : std::uint8_t { if_all, if_any, always };

    std::string name;  // its path, so longer than that of any group around it
    std::size_t first_test = 0;
    std::size_t end_test = 0;  // past its last

    Mode mode = Mode::sum;
    Accepts accepts = Accepts::if_all;  // a group that is not accepted scores nothing
    bool stops_at_failure = false;      // what follows is left out
    bool is_ignored = false;            // by the group around it, except that it may stop that
    double test_score = 1;              // for the full credit
    double reject_score = 0;
    double min_score = 0;  // a score outside these is a judge error
    double max_score = max_group_score;
};

// In the order of the enumerators.
constexpr const char* group_mode_names[] = {"sum", "avg", "min", "max"};
constexpr const char* group_acceptance_names[] = {"if_all", "if_any", "always"};

struct TestMark {
    bool ran = false;
    bool is_accepted = false;
    Credit credit = 0;
};

struct GroupScores {
    std::vector<long double> by_test;  // what each adds to the total
    bool is_accepted = true;
    std::string out_of_range;  // describes the first group that is
    std::size_t blamed_test = 0;
};

// The groups may come in any order, and more than once.
GroupScores score_groups(std::vector<const TestGroup*> groups, const std::vector<TestMark>& marks);

}  // namespace grader
