// The steps of hardening, in order.
#pragma once

#include "mutate/mutants.hpp"
#include "workflow/harden/test_inputs.hpp"

namespace grader::workflow {

// An input on which a suspect fails, though it passes the tests of these subtasks, which the input fits.
struct Counterexample {
    const TestInput* test = nullptr;
    Indexes subtasks;
    bool is_timeout = false;
};

// A program that may be wrong: a mutant, a submission, or an original as it stands.
struct Suspect {
    Program program;
    std::optional<std::size_t> original;  // nothing for a submission
    std::optional<mutate::Mutant> mutant;
    std::string changed_line;
    std::optional<build::Executable> switched;  // a program with many mutants, set to this one

    bool compiles = true;
    bool fails_a_test = false;
    bool is_tested = true;                        // false if time ran out first
    Indexes earned;                               // the subtasks whose tests it has passed so far
    std::vector<Counterexample> counterexamples;  // not yet confirmed
};

inline const build::Executable& built_alone(judge::Worker& worker, const Suspect& suspect) {
    return worker.build(suspect.program, sources::Author::contestant);
}

// A counterexample that has been confirmed.
struct Proof {
    const Suspect* suspect = nullptr;
    Counterexample example;
    judge::Evaluation evaluation;
    const TestInput* first_found = nullptr;
};

struct Hardening {
    const Programs& programs;
    TestInputs& inputs;
    Tests tests;  // the problem's own
    Tests cases;  // of the search
    std::vector<Suspect> suspects;

    const Rules& rules() const { return programs.problem.rules; }
    judge::Worker& worker() const { return programs.pool.worker(); }
};

// suspects.cpp

// The originals and their mutants. Says which cannot be mutated.
std::vector<Suspect> suspects_from(const Programs& programs);
// Builds as many mutants as it can into few programs. One that fails the first test with no mutant chosen is
// not used.
void build_switched(Hardening& work, Microseconds deadline);

// screening.cpp runs suspects quickly: forked, switched, and cut off early. What it finds must be confirmed.

// Takes from each suspect the subtasks in which it fails a test.
void screen_on_tests(Hardening& work, const Tests& tests, Microseconds deadline);
// Adds counterexamples for the subtasks that are earned and have none. False if time ran out.
bool screen_on_cases(Hardening& work, const Tests& cases, Microseconds deadline);
// Far more than any original needs for this input. A mutant that exceeds them is most likely in an endless
// loop.
Limits screening_limits(const Rules& rules, const build::Executable& built, const TestInput& test);
// Those of `subtasks` that a failure on the input costs.
Indexes subtasks_at_stake(const Rules& rules, const TestInput& test, const Indexes& subtasks);
void take_away(Indexes& subtasks, const Indexes& lost);

// proof.cpp

// Builds each suspect with a counterexample from its own source, and judges it in the ordinary way on the
// tests and on those inputs. Corrects what it earns, or marks it as not tested if time runs out.
std::vector<Proof> confirm_counterexamples(Hardening& work, Microseconds deadline);
// Gives a proof the input of an earlier one where that serves, and else shrinks its own, so that few new
// tests are needed. False if time ran out.
bool simplify_proofs(const Hardening& work, Microseconds deadline, std::vector<Proof>& proofs);

// boundaries.cpp

// For a problem with few tests: cases that reach bounds of the spec which neither the tests nor `chosen`
// reach, then some with other answers. Mutants cannot stand for a case that the author never thought of.
Tests boundary_cases(const Hardening& work, const Tests& chosen);

}  // namespace grader::workflow
