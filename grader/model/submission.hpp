// What `grader submit` records, and what `grader status` makes of it.
#pragma once

#include "model/subtask.hpp"

namespace grader {

// Relative paths with their bytes. The first is the source; the rest are what it includes.
using SubmittedFiles = std::vector<std::pair<std::string, std::string>>;

struct SubtaskScore {
    std::string name;
    Verdict verdict = Verdict::SKIP;
    Points score = 0;
};

struct TestScore {
    std::string name;
    Verdict verdict = Verdict::SKIP;
    Credit credit = 0;
};

struct Submission {
    std::int64_t id = 0;
    std::string problem;
    std::string name;
    std::string language;
    std::int64_t submitted_at = 0;  // seconds since 1970
    std::string fingerprint;        // of the problem as it was judged
    Verdict verdict = Verdict::SKIP;
    Points score = 0;
    Points max_score = 0;
    std::vector<SubtaskScore> subtasks;
    std::vector<TestScore> tests;  // only for an output-only problem
};

struct ProblemStatus {
    std::string problem;
    std::string fingerprint;  // of the problem as it is now
    Points best_score = 0;
    Points max_score = 0;
    std::vector<Submission> submissions;

    bool best_may_change = false;  // once the outdated submissions are judged again

    bool is_outdated(const Submission& submission) const { return submission.fingerprint != fingerprint; }
};

}  // namespace grader
