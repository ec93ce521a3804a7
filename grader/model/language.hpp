// How programs in each language are built and run. docs/languages.md lists the placeholders.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

// Decides how a source's own headers or modules are found, and what it must be called.
enum class Syntax : std::uint8_t { other, c, python, java, javascript, rust };

struct Language {
    std::string name;
    Strings extensions;  // lower case, with the dot
    Strings flags;
    Strings compile;  // empty if there is nothing to compile
    Strings run;
    Strings environment;
    Strings read_paths;  // patterns of files that the toolchain needs outside its own folders
    Syntax syntax = Syntax::other;
    std::string file_name;  // what the toolchain needs the source to be called, if anything
    std::string install;    // the Debian package
    double time_multiplier = 1;
    Microseconds compile_time_limit = 30 * second;
    std::string encoding;  // of sources that are not UTF-8; empty: guess
    std::string sample;    // prints "ok": tells a broken toolchain from a broken source

    // Added to a problem's limits, after the multiplier.
    Microseconds extra_time = 0;
    Bytes extra_memory = 0;

    Strings compiler_read_paths;  // like read_paths, but closed to the program
};

using Languages = std::vector<Language>;

Languages builtin_languages();

// Only for packages that ask for it.
Language python2_language();

// Null if there is none. Of two languages with the same extension the first wins.
const Language* language_named(const Languages& languages, std::string_view name);
const Language* language_of(const Languages& languages, const Path& file);

// Whether the file is in this language. Python and PyPy share their sources.
bool is_source_for(const Language& language, const Path& file, const Languages& languages);

Strings names_of(const Languages& languages);

}  // namespace grader
