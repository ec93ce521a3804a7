#pragma once

#include "statement/text/sentence.hpp"

namespace grader::statement {

// Fills in the reading's spec, unread sentences and subtasks. Every one of `inputs` is legal.
void read_input(Sentences& sentences, const Strings& inputs, Reading& reading);

// A row or an item of the section on subtasks, or a heading with what follows it.
struct StatedSubtask {
    std::string points;
    std::vector<Index> sentences;
};

// Marks the numbers and the points as used.
std::vector<StatedSubtask> find_subtasks(Sentences& sentences);

}  // namespace grader::statement
