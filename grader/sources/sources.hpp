// A program's source with the headers or modules that belong to it. The compiler gets a copy of exactly
// these, so it can reach nothing else, and the cache key covers exactly what was compiled.
#pragma once

#include "model/program.hpp"

namespace grader::sources {

// A solution may include only files that are named like source code: never an answer.
enum class Author : std::uint8_t { contestant, setter };

// Where the copies go: the program's files, the grader's headers, and data for its working folder.
constexpr const char* own_root = "_src";
constexpr const char* library_root = "_include";
constexpr const char* data_root = "_data";

struct SourceFile {
    Path original;
    std::string path;  // relative to the folder that the copy is made in
    std::string text;
    bool is_from_library = false;  // found only through an include folder
};

struct Sources {
    std::string error;  // why they could not be gathered
    std::vector<SourceFile> files;
    std::string entry;  // the file to run, for an interpreter
    Strings compiled;
    Strings include_folders;
    std::string main_class;
    Strings notes;     // on guesses, for the user
    Strings withheld;  // notes on files that were asked for and left out

    // Adds a file, cleaned if it is in a language. False after setting `error`.
    bool read(const Path& file, const std::string& path, const Language* language);
};

bool is_header(const Path& file);

// Whether one of a problem's extra sources has the program's start, so that a solution has none.
bool starts_solutions(const Path& extra_source, const Languages& languages);

Sources gather_sources(const Program& program, const Language& language, Author author);

// The files that go into a program; none if its language is not among these.
std::vector<SourceFile> files_of(const Program& program, const Languages& languages, Author author);

// For a program that exists only as text.
Sources single_source(const std::string& text, const Language& language);

}  // namespace grader::sources
