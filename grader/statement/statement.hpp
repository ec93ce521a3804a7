// Reads a problem's statement for what judging and stress need. It starts no process and opens no file.
#pragma once

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::statement {

constexpr Bytes max_statement_size = 8 * mib;

enum class Markup : std::uint8_t { unknown, html, markdown, latex };

Markup markup_by_extension(const std::string& extension);  // in lower case

struct Sample {
    std::string input;
    std::optional<std::string> answer;

    bool operator==(const Sample&) const = default;
};

struct Subtask {
    std::string points;
    std::string condition;  // on the spec; may be empty
};

struct StatedBound {
    std::string name;  // in the spec, or a total such as sum(n)
    bool is_upper = false;
    std::string sentence;
    std::string widened_spec;  // in which it lies further out by 1; empty unless it is a number
};

struct Reading {
    std::string title;
    std::vector<Sample> samples;
    std::optional<Microseconds> time_limit;
    std::optional<Bytes> memory_limit;
    std::string input_file;  // in place of the standard streams
    std::string output_file;
    std::string tolerance;  // such as "1e-6" or "0.01:absolute"; empty if there is none
    std::optional<long double> full_score;
    bool ignores_case = false;
    bool is_interactive = false;
    bool has_several_answers = false;
    std::string spec;                 // accepts every sample and test; empty if the format was not understood
    std::string stated_spec;          // also with the bounds that a sample or test breaks
    std::vector<StatedBound> bounds;  // those of that which are not guessed
    std::vector<Subtask> subtasks;
    Strings unread;  // as in the spec
    Strings doubts;  // about anything else
};

// `text` is UTF-8. `tests` are further inputs that are known to be legal; `old_samples` count as such only if
// the statement has none. Refuses what is no statement, or is
// past a limit.
Reading read_statement(std::string_view text, Markup markup, const Strings& tests,
                       const Strings& old_samples = {});

}  // namespace grader::statement
