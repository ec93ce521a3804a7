// What decides whether an output is right: a built-in comparison, or a program of the problem.
#pragma once

#include "model/program.hpp"

namespace grader {

struct Comparison {
    enum class Mode : std::uint8_t {
        exact,
        lines,
        tokens,
        line_tokens,  // CMS's default: the same tokens on each line, and any blank lines at the end
        bytes,
        numbers,  // whatever words stand around them
        // DMOJ's, to which a CR ends a line too.
        filled_lines,    // the same tokens on each line that has any
        nonempty_lines,  // the same, but a line of spaces counts
        stripped_lines,  // as many lines, which may end in other spaces
        unordered_lines,
        unordered_tokens,
        unordered_letters,  // in either case
    };
    // In the order of the enumerators.
    static constexpr const char* mode_names[] = {
        "exact",          "lines",           "tokens",           "line-tokens",
        "bytes",          "numbers",         "filled-lines",     "nonempty-lines",
        "stripped-lines", "unordered-lines", "unordered-tokens", "unordered-letters"};

    Mode mode = Mode::lines;
    // These refine the modes of tokens. A number passes if it meets either tolerance.
    bool ignore_case = false;
    bool exact_spaces = false;
    std::optional<long double> absolute_tolerance;
    std::optional<long double> relative_tolerance;
    bool exact_integers = false;         // no tolerance where the answer has no point or exponent
    bool keeps_byte_order_mark = false;  // as part of the first token
};

// Only Hydro's problems have those from `hustoj` to `syzoj`. A `scorer` gives a raw score, and no points.
enum class Protocol : std::uint8_t { testlib, kattis, cms, hustoj, qduoj, lemon, syzoj, scorer };

// A program that gives a verdict by its protocol: a checker of outputs, or an interactor.
struct Checker {
    Program program;
    Protocol protocol = Protocol::testlib;
    double max_score = 1;  // what it gives for a perfect output, unless the test says otherwise
    std::optional<Microseconds> time_limit;  // in place of that for the problem's programs
    Strings sought_messages;       // expectations ask for these, so they stay when a long message is clipped
    bool is_hydros = false;        // so it gives points as Hydro reads them
    bool takes_own_bytes = false;  // so the output is not cleaned for it, and the answer gets no last newline
};

std::optional<Protocol> parse_protocol(std::string_view name);

// bytes, exact, lines, line-tokens, tokens, ignore-case, unordered-lines, unordered-tokens,
// numbers[:TOLERANCE], or float[:TOLERANCE][:absolute|:relative][:exact-integers][:ignore-case].
std::optional<Comparison> parse_comparison(std::string_view name);
// The name of one that parse_comparison() has made.
std::string name_of(const Comparison& comparison);
// Nothing unless its tolerance lets 0 pass for every number.
std::optional<std::string> why_too_tolerant(const Comparison& comparison);

constexpr std::string_view comparison_names =
    R"("bytes", "exact", "lines", "line-tokens", "tokens", "ignore-case", "numbers" or "float:1e-6")";

}  // namespace grader
