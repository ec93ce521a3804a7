// A program's files and how they are built. Paths are absolute.
#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/language.hpp"

namespace grader {

constexpr Bytes max_source_size = 16 * mib;

// In place of a language, for a folder of answers to an output-only problem.
constexpr const char* answers_language = "answers";

struct Program {
    std::string name;  // as shown to the user
    Path file;         // or a folder, all of which is the program
    std::string language;
    std::vector<Path> extra_sources;  // built together with it
    std::vector<Path> own_sources;    // further files by its author, which only the compiler joins to it
    std::vector<Path> include_folders;
    Strings flags;  // after the language's own

    Path boundary;  // if not empty, it may include nothing outside this and the include folders
    std::vector<Path> others_work;  // folders of which it may include only what is within its boundary
    Path overlay;                   // a folder whose files are copied over it
    std::string entry;              // the file or class to start, where the language cannot tell
    Substitutions constants;        // made in its text
    std::map<Path, std::string> supplied_files;  // for it to include, though they are not on disk

    Path stub;           // the extra source that starts it, if the problem says which
    std::string module;  // the name, without an extension, by which that imports it

    bool is_debug = false;  // built with checks and warnings, and run under looser limits
};

// a.spec for a.cpp.
inline Path spec_beside(Path source) {
    return source.replace_extension(".spec");
}

struct Invocation {
    Program program;
    Strings arguments;
};

// Why `file` cannot be a program; nothing if it can. An empty `language` is found from the extension.
std::optional<std::string> why_not_a_program(const Path& file, const std::string& language,
                                             const Languages& languages);

}  // namespace grader
