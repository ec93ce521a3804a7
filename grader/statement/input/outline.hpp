// What a statement says of the input's lines, before any sample is looked at. Parts of it may be missing or
// wrong.
#pragma once

#include "statement/text/sentence.hpp"

namespace grader::statement {

// A value or an array that the statement brings in.
struct Item {
    std::string label;          // empty if it has no name
    std::string family;         // x, for x1
    std::optional<Term> count;  // of its values or letters
    Cue type = Cue::none;       // integer, real, text or characters
    bool is_indexed = false;
    int first = 1;           // of its indexes
    bool is_certain = true;  // to be in the input
    Index sentence = none;
};

struct Line {
    std::vector<Item> items;
    bool is_repeated = false;
    std::optional<Term> repeats;
    bool has_spaces = false;  // within one text
};

// A form that a line of a query may have: a fixed word, and then values.
struct QueryKind {
    std::string key;
    std::vector<Item> items;
    Index sentence = none;
    bool is_quoted = false;        // within prose
    bool has_spare_items = false;  // the text goes on to name more than the line has
};

struct Outline {
    std::vector<Line> lines;
    bool has_datasets = false;
    Index first_of_dataset = none;
    std::string last_line;  // after the datasets
    std::vector<QueryKind> kinds;
};

// Notes on each token which line it is about.
Outline outline_of(Sentences& sentences);

// The lines that a block of names shows, as AtCoder's do. None if there is no such block.
void outline_from_block(Sentences& sentences, Outline& outline);
void outline_from_prose(Sentences& sentences, Outline& outline);

Item item_of(const Term& name, Index sentence);

// As in "of length n", and "its length is n".
bool follows_length(const Sentence& sentence, Index at);

// n-1 for a_2, ..., a_n. `component` is which of several indexes runs.
std::optional<Term> length_between(const Term& first, const Term& last, bool is_last_index);

}  // namespace grader::statement
