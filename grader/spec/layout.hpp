// Finds how the samples' lines are counted, from the number of tokens on each.
#pragma once

#include <functional>

#include "spec/description.hpp"

namespace grader::spec {

struct SampleLine {
    std::string_view text;
    std::vector<std::string_view> tokens;
};
using Sample = std::vector<SampleLine>;

// With single spaces, none at the ends of lines, and no blank lines around it. Empty if it is not text.
std::string tidied(std::string_view sample);
std::string without_blank_lines(std::string text);

// It refers to the text, which is tidied.
Sample lines_of(std::string_view text);

// scale * (a token of an earlier single line, or of this line) + offset
struct Count {
    Index step = none;  // none: the offset alone
    Index column = 0;
    Int scale = 1;
    Int offset = 0;
    Expression formula;  // in place of those two. A token's slot is step * max_singles + column.
};

// One line, or many of one form.
struct Step {
    enum class Form {
        tokens,
        keyed,  // the first token decides how many follow
        text,   // anything
    };

    Form form = Form::tokens;
    Index singles = 0;           // tokens before the array
    std::optional<Count> array;  // its length
    std::optional<Count> lines;
};

struct Layout {
    enum class Ending { once, counted, sentinel, end_of_input };

    std::vector<Step> steps;
    Index first_of_dataset = none;  // from this step on, the steps repeat
    Ending ending = Ending::once;
    Count datasets;
};

// What else is known of the layout.
struct Guide {
    std::vector<Layout> layouts;             // that are tried first, and cost little
    std::function<int(const Layout&)> cost;  // further, of one that all samples have; not negative
};

// The simplest layout that all samples have. Gives up after a fixed amount of work.
std::optional<Layout> find_layout(const std::vector<Sample>& samples, const Guide& guide = {});

struct PlacedLine {
    const SampleLine* line;
    Index step;
    bool starts_step;
};

std::vector<PlacedLine> place_lines(const Layout& layout, const Sample& sample);

}  // namespace grader::spec
