// Adds a problem that the browser sent to a contest's folder.
#pragma once

#include "formats/contest/companion.hpp"
#include "model/language.hpp"

namespace grader::formats {

struct SourceTemplate {
    std::string extension;
    std::string text;
};

struct Received {
    Path source;
    Path tests;
    bool kept_source = false;  // it was there before
    std::string taken_name;    // which it would have had, but for another problem
};

// Writes test/NAME/ and NAME.EXT, all or nothing, and never over a file.
Received receive_problem(const SentProblem& sent, const Path& folder, const SourceTemplate& start,
                         const Languages& languages);

}  // namespace grader::formats
