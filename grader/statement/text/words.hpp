// What the phrases of a statement mean. Each language has a table of them in a file of its own, and no other
// code knows a language.
#pragma once

#include <span>

#include "base/text.hpp"

namespace grader::statement {

enum class Section : std::uint8_t {
    story,
    input,
    constraints,
    output,
    interaction,
    subtasks,
    examples,
    sample_input,
    sample_output,
    notes,
};

enum class Cue : std::uint8_t {
    none,
    harmless,  // looks like another cue, and is none

    // The format.
    input,  // these two start a statement's parts where it has no headings
    output,
    next_line,
    lines,  // after their number
    each_line,
    datasets,
    last_line,  // that ends the datasets
    ordinal,    // as in i-th
    numbering,
    pieces,  // after a number of anything
    integer,
    real,
    text,
    characters,  // also as a unit of length
    points,      // or other things of several numbers
    decimals,

    // Grammar.
    also,
    either,
    condition,        // before it
    condition_after,  // after it
    all,
    those,
    subject,  // after a name that is brought in
    filler,   // may stand between a bound's words and its number
    range,    // before its two ends
    to,       // between them
    up_to,    // between them, and needs no `range`
    length,
    absolute,
    restates,  // the sentence before
    explains,  // what something means, or what it may be
    edge,      // the first or last of a series
    corner,
    diagonal,
    sum,

    // What narrows an input, but needs no notice if it is not understood.
    positive,
    non_negative,
    non_empty,
    lowercase,
    uppercase,
    letters,
    digits,
    binary,
    spaces,
    consists,
    tree,
    directed,
    undirected,
    guarantee,
    same,  // which a sentence may deny
    hint,  // of a guarantee, in a sentence that brings in no names

    // What narrows an input, and must be understood.
    at_most,  // these four come before their number
    below,
    at_least,
    above,
    or_less,  // these four after it
    under,
    or_more,
    over,
    distinct,
    sorted,
    increasing,
    descending,
    decreasing,
    permutation,
    connected,
    no_loops,
    no_multiple_edges,
    simple,
    acyclic,
    even,
    odd,
    prime,
    coprime,
    multiple_of,
    exactly_one,
    at_least_one,
    warning,  // never is

    // Judging.
    time_limit,
    memory_limit,
    seconds,
    error,
    absolute_error,
    relative_error,
    several_answers,
    any_answer,  // the same, in words that mean it in the story too
    interactive,
    any_case,
    score,
    no_condition,
    subtask,
};

// Phrases are parted by |, and {a,b} stands for either. Letter case does not matter, nor do spaces outside
// English. One that starts with ^ must start a word, and one that ends with $ must end one.
struct Vocabulary {
    std::vector<std::pair<Section, const char*>> headings;
    std::vector<std::pair<Cue, const char*>> cues;
    const char* numbers;    // from 0 on
    const char* thousands;  // 10^3, 10^4 and so on, after a number
    const char* copy;       // on the button beside a sample
};

Vocabulary english();
Vocabulary korean();
Vocabulary japanese();

struct Heading {
    Section section = Section::story;
    int number = 0;  // of a sample
};

std::optional<Heading> heading_of(std::string_view text);
bool is_copy_button(std::string_view text);

struct Phrase {
    std::size_t length = 0;  // in the text; 0 if there is none
    Cue cue = Cue::none;
    int number = -1;
    int zeros = 0;
};

// The longest that starts at `at`.
Phrase phrase_at(std::string_view text, std::size_t at);

}  // namespace grader::statement
