// What the names of a statement's files say, and the files that stand in for a sample.
#pragma once

#include "model/problem.hpp"

namespace grader {

struct SpokenLanguage {
    std::string name;  // CMS calls a translation so
    std::string code;
};

const std::vector<SpokenLanguage>& spoken_languages();

bool is_markdown(const Path& file);

// "de" for problem.de.md or german.pdf. Where the name does not say, Korean and Japanese Markdown are known
// by their letters, and anything else is "en".
std::string statement_language(const Path& file);

// Whether the file is the main statement in some language or format, and not a picture or the like.
bool is_translation(const Path& file, const Path& main);

// The Markdown statement in each language, the main one first.
std::vector<Path> markdown_statements(const Problem& problem);

// With a Kattis package's constants, as Markdown and as LaTeX name them.
std::string with_constants(const Problem& problem, std::string text);

// What a Kattis package shows in place of a sample's own files, by extension.
std::map<std::string, Path> sample_stand_ins(const Problem& problem, const TestCase& test);

// NAME.interaction beside the input; empty if there is none.
Path written_dialogue(const Problem& problem, const TestCase& test);

}  // namespace grader
