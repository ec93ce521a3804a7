// What decides whether an output is right: a built-in comparison, or a program of the problem.
#pragma once

#include "model/program.hpp"

namespace grader {

struct Comparison {
    // `line_tokens` is CMS's default: the same tokens on each line, and any blank lines at the end.
    enum class Mode : std::uint8_t { exact, lines, tokens, line_tokens };

    Mode mode = Mode::lines;
    // These refine the two modes of tokens. A number passes if it meets either tolerance.
    bool ignore_case = false;
    bool exact_spaces = false;
    std::optional<long double> absolute_tolerance;
    std::optional<long double> relative_tolerance;
    bool exact_integers = false;         // no tolerance where the answer has no point or exponent
    bool keeps_byte_order_mark = false;  // as part of the first token
};

enum class Protocol : std::uint8_t { testlib, kattis, cms };

// A program that gives a verdict by its protocol: a checker of outputs, or an interactor.
struct Checker {
    Program program;
    Protocol protocol = Protocol::testlib;
    double max_score = 1;  // what it gives for a perfect output, unless the test says otherwise
    std::optional<Microseconds> time_limit;  // in place of that for the problem's programs
    Strings sought_messages;  // expectations ask for these, so they stay when a long message is clipped
};

std::optional<Protocol> parse_protocol(std::string_view name);

// exact, lines, line-tokens, tokens, ignore-case, or float[:TOLERANCE][:exact-integers][:ignore-case].
std::optional<Comparison> parse_comparison(std::string_view name);
constexpr std::string_view comparison_names =
    R"("exact", "lines", "line-tokens", "tokens", "ignore-case" or "float:1e-6")";

}  // namespace grader
