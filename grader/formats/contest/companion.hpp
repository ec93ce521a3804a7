// A problem as the Competitive Companion browser extension describes it. CPH stores the same fields.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/subtask.hpp"
#include "model/task.hpp"

namespace grader::formats {

constexpr std::size_t max_samples = 1000;

struct Sample {
    std::string input;
    std::string answer;
};

struct SentProblem {
    std::string title;
    std::string url;
    Limits limits;
    Batch files;
    bool is_interactive = false;
    std::vector<Sample> samples;
    std::string batch;  // shared by the problems of a contest
    std::int64_t batch_size = 1;
};

SentProblem read_sent_problem(NodeReader& reader, const Node& root);

// Names for its source, the best first: "a" and "a_sum" for "A. Sum". They are made of a-z, 0-9 and _ alone.
Strings names_for(const SentProblem& sent);

}  // namespace grader::formats
