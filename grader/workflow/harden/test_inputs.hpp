// The inputs that mutants are run on: the problem's tests, and the cases of a search, which may become tests.
#pragma once

#include <deque>
#include <set>

#include "workflow/prepare.hpp"
#include "workflow/searching.hpp"

namespace grader::workflow {

// Beyond this, running a program costs more than starting it.
constexpr Bytes max_light_input = 64 * kib;

// A valid input with its answer, on which the originals have been run.
struct TestInput : Trial {
    const TestCase* settings = nullptr;
    Digest digest;                                   // of the input
    Indexes subtasks;                                // that it is in, or would be saved in
    Digest key;                                      // of all that decides a verdict on it
    std::vector<std::optional<Microseconds>> times;  // of each original; nothing if that fails

    judge::Case as_case() const { return {*settings, input, answer}; }
};
using Tests = std::vector<const TestInput*>;

// Owns them all, and gives each list smallest first. The originals are the solutions of `programs`.
class TestInputs {
public:
    TestInputs(const Programs& built, const search::InputOptions& options);

    Tests of_problem(const Prepared& prepared);

    // The valid and new ones among the next cases of the search. Large ones are set aside.
    Tests light_cases(const search::Budget& budget);
    // Some of those, and cases of the largest sizes.
    Tests heavy_cases(Microseconds time);

    // Validates and answers the trial. Null if that does not succeed.
    const TestInput* from(judge::Worker& worker, Trial& trial);

    // Whether it may become a test: no original trips a sanitizer on it, and if it is guessed, the reference
    // reads it as it reads the samples. Any thread may ask.
    bool is_sound(judge::Worker& worker, const TestInput& test);

    const Programs& programs;
    const search::Inputs sources;
    std::uint64_t cases_drawn = 0;
    bool ran_out_of_time = false;
    bool has_answered_a_case = false;
    Diagnostics errors;  // why no more cases can be made, if a program of the problem is at fault

private:
    Tests collect(const search::Source& source, const search::Budget& budget, Bytes max_size);
    const TestInput* run_originals(judge::Worker& worker, TestInput test);

    std::vector<std::uint64_t> set_aside_;  // numbers of cases
    std::set<Digest> handed_out_;
    OncePerKey<Digest, const TestInput*> by_input_;
    OncePerKey<const TestInput*, bool> soundness_;
    std::mutex mutex_;
    std::deque<TestInput> all_;
    std::set<std::string> noted_;
};

// How the names of the tests that harden saves start, after what a subtask's pattern demands.
constexpr const char* hardening_prefix = "harden-";
bool is_from_hardening(const TestCase& test);

}  // namespace grader::workflow
