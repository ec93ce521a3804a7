// The inputs that suspects are run on: the problem's tests, and the cases of a search.
#pragma once

#include <atomic>
#include <deque>
#include <set>

#include "workflow/prepare.hpp"
#include "workflow/stress/case_source.hpp"
#include "workflow/stress/guess_guard.hpp"

namespace grader::workflow {

// Beyond this, running a program costs more than starting it.
constexpr Bytes max_light_input = 64 * kib;

struct Probe {
    const TestCase* settings = nullptr;
    Trial trial;                                     // with the input and its answer
    Digest digest;                                   // of the input
    Digest key;                                      // of all that decides a verdict on it
    Indexes subtasks;                                // that it is in, or would be saved in
    std::vector<std::optional<Microseconds>> times;  // of each original; nothing if that fails

    judge::Case as_case() const { return {*settings, trial.input, trial.answer}; }
    Bytes size() const { return trial.input.size(); }
};
using Probes = std::vector<const Probe*>;

// Owns every probe. The originals are the solutions of `programs`.
class ProbeMaker {
public:
    ProbeMaker(Pool& pool, const StressPrograms& programs, std::uint64_t seed, Progress& progress);

    // The smallest first.
    Probes tests(const Prepared& prepared);

    // Cases `first` up to `last` of the search that are valid and new, as far as the deadline allows. Large
    // ones are set aside.
    Probes light_cases(std::uint64_t first, std::uint64_t last, Microseconds deadline);
    // Some of those, and cases of the largest sizes.
    Probes heavy_cases(Microseconds deadline);

    // Null if the input is not valid or has no answer.
    const Probe* from(judge::Worker& worker, Trial trial);

    // Whether it may become a test: no original trips a sanitizer on it, and if it is guessed, the reference
    // reads it as it reads the samples. Any thread may ask.
    bool is_sound(judge::Worker& worker, const Probe& probe);

    bool missed_a_deadline() const { return missed_a_deadline_; }
    bool has_answered_a_case() const { return has_answered_a_case_; }
    bool is_guessing() const { return is_guessing_; }
    const spec::Guess& guess() const { return guess_; }

    // Why no more cases can be made, if a program of the problem is at fault.
    const Diagnostics& errors() const { return errors_; }

private:
    Probes make_all(std::size_t count, Microseconds deadline,
                    const std::function<Trial(judge::Worker&, std::size_t)>& make);
    const Probe* complete(judge::Worker& worker, Probe probe);
    void note_fault(const Trial& trial);

    Pool& pool_;
    const StressPrograms& programs_;
    Progress& progress_;
    spec::Guess guess_;
    GuessGuard guard_;
    CaseSources sources_;
    bool is_guessing_;
    std::atomic<bool> missed_a_deadline_ = false;
    bool has_answered_a_case_ = false;
    std::vector<std::uint64_t> set_aside_;  // numbers of cases
    std::set<Digest> handed_out_;
    OncePerKey<Digest, const Probe*> by_input_;
    OncePerKey<const Probe*, bool> soundness_;
    std::mutex mutex_;
    std::deque<Probe> probes_;
    std::set<std::string> noted_;
    Diagnostics errors_;
};

// How the names of the tests that harden saves start, after what a subtask's pattern demands.
constexpr const char* hardening_prefix = "harden-";
bool is_from_hardening(const TestCase& test);

}  // namespace grader::workflow
