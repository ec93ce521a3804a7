// A page, divided by its headings.
#pragma once

#include <map>

#include "statement/page/page.hpp"
#include "statement/statement.hpp"
#include "statement/text/words.hpp"

namespace grader::statement {

struct Sections {
    std::string title;
    std::map<Section, Page> passages;  // what comes before any heading is the story
    std::vector<Sample> samples;
    std::string input_file;  // in place of the standard streams
    std::string output_file;
    Strings doubts;  // about samples that are left out
};

Sections sections_of(const Page& page);

}  // namespace grader::statement
