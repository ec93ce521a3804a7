// Adds a problem that the browser sent to a contest's folder.
#pragma once

#include <map>

#include "base/user_files.hpp"
#include "formats/contest/companion.hpp"
#include "model/language.hpp"

namespace grader::workspace {

struct SourceTemplate {
    std::string extension;
    std::string text;
};

struct Received {
    Path source;
    Path tests;
    bool kept_source = false;  // it was there before
    std::string taken_name;    // which it would have had, but for another problem
    Strings updated;           // files of an earlier sending that were replaced or removed
    Strings differing;         // those that were kept, since the user has changed or protected them
};

// By their paths from the folder of tests.
using FileTexts = std::map<std::string, std::string>;

// Brings these files to their texts in `wanted`, and removes those that it lacks. If the user has changed
// one, all are kept: an input and its answer go together.
void update_together(const Strings& names, const FileTexts& wanted, UserFiles& files, Received& received);

// Writes test/NAME/ and NAME.EXT, all or nothing. It replaces only what it wrote itself, and never a source.
Received receive_problem(const formats::SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages);

}  // namespace grader::workspace
