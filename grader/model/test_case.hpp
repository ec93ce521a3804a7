// One test: where its data comes from, and the settings in which it may differ from the others.
#pragma once

#include <map>

#include "base/boxed.hpp"
#include "model/checker.hpp"
#include "spec/spec.hpp"

namespace grader {

constexpr std::size_t max_tests = 100'000;
constexpr std::size_t max_workspace_tests = 1'000'000;
constexpr Bytes max_test_size = 2 * gib;

// What becomes of a score that a checker gives.
enum class ScoreUse : std::uint8_t {
    bounded,    // it may not exceed the test's maximum
    shared,     // it may, since only the subtask has a maximum
    unbounded,  // it may, and must be given
    forbidden,
    ignored,
};

// A test that is drawn from a spec.
struct SpecDraw {
    spec::Spec spec;  // with the test's own condition
    std::uint64_t seed = 0;
    std::uint64_t index = 0;
    std::string pattern;  // the key of a slow shape; without one, the index decides
};

// A generator that fails is run again with the next seed.
struct Reseeding {
    Strings arguments;  // with {seed}
    std::uint32_t seed = 0;
    int attempts = 1;

    Strings arguments_for(int attempt) const;
};

// The further ways in which a package may say how a test's data is made.
struct DataSource {
    std::optional<std::string> input_text;   // in place of a file
    std::optional<std::string> answer_text;  // likewise
    std::string answer_file;                 // under which the generator may write the answer
    std::string settings_file;               // in which it must not write settings, which are read earlier
    Reseeding reseeding;
    Boxed<Program> reference;  // in place of the problem's
    bool is_repeat = false;    // of another test, on purpose
};

// Where one is 0, the problem's applies. None is higher than that.
struct TestLimits {
    Microseconds time = 0;
    Bytes memory = 0;
    Bytes output = 0;

    auto operator<=>(const TestLimits&) const = default;
};

struct TestCase {
    std::string name;
    Path input;  // empty if generated
    Boxed<Invocation> generator;
    Boxed<SpecDraw> draw;  // in place of a generator
    Path answer;           // empty if the reference makes it

    // Only foreign packages set these.
    Strings generated_files;  // names under which the generator may write it, instead of printing it
    std::string input_sha256;
    std::string answer_sha256;
    Path files_folder;  // copied into the solution's working folder
    std::optional<Comparison> comparison;
    Strings checker_arguments;
    Strings solution_arguments;
    std::map<std::string, Strings> validator_arguments;  // by the validator's name
    ScoreUse score_use = ScoreUse::bounded;
    std::optional<double> max_score;
    std::optional<double>
        default_score;         // for an output that is accepted without a score, in place of the maximum
    std::string only_checker;  // the name of the one that judges it; empty: all

    // If set, the checker's score is a cost: above 0 and up to this it is AC, and otherwise WA.
    std::optional<double> threshold;
    bool is_sample = false;  // contestants get it
    bool is_hidden = true;   // students see only its verdict

    std::vector<Path> generator_files;  // copied into the generator's working folder
    Path input_header;                  // put before the input, whether that is stored or generated
    Path input_footer;
    DataSource data_source;
    std::string copy_of;  // the name of the test that it repeats, to check it in another way
    TestLimits limits;
};

// A call of a validator, as CMS and TPS tasks state them.
struct Validation {
    Invocation call;
    std::string input_file;   // under which it finds the input too, beside standard input
    std::vector<Path> files;  // copied into its working folder
    Strings environment;      // {test} stands for the test's name, as a number
};

Strings validator_arguments(const TestCase& test, const Program& validator);

}  // namespace grader
