// Finds how the samples' lines are counted, from the number of tokens on each.
#pragma once

#include "spec/description.hpp"

namespace grader::spec {

struct SampleLine {
    std::string_view text;
    std::vector<std::string_view> tokens;
};
using Sample = std::vector<SampleLine>;

// scale * (a token of an earlier single line, or of this line) + offset
struct Count {
    Index step = none;  // none: the offset alone
    Index column = 0;
    Int scale = 1;
    Int offset = 0;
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

// The simplest layout that all samples have. Gives up after a fixed amount of work.
std::optional<Layout> find_layout(const std::vector<Sample>& samples);

struct PlacedLine {
    const SampleLine* line;
    Index step;
    bool starts_step;
};

std::vector<PlacedLine> place_lines(const Layout& layout, const Sample& sample);

}  // namespace grader::spec
