// Adds a problem that the browser sent to a contest's folder.
#pragma once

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

// Writes test/NAME/ and NAME.EXT, all or nothing. It replaces only what it wrote itself, and never a source.
Received receive_problem(const formats::SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages);

}  // namespace grader::workspace
