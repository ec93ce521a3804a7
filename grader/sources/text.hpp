// What can be learnt from one source file without compiling it.
#pragma once

#include <set>

#include "model/language.hpp"

namespace grader::sources {

struct CleanSource {
    std::string text;
    std::string guessed_encoding;  // empty if there was no guess, or it cannot matter
};

// Mends line ends, byte order marks and legacy encodings that the toolchain would trip over.
CleanSource clean_source(const std::string& raw, const Language& language);

// In a language whose programs start at a function of that name.
bool defines_main(std::string_view text);

// Enough to tell which of an author's files need each other.
struct Outline {
    std::set<std::string> offers;   // the functions or classes that other files can use
    std::set<std::string> defines;  // those, and its private ones
    std::set<std::string> mentions;
};

Outline outline_of(std::string_view text, Syntax syntax);

// The names of the functions that it defines for others to call.
std::set<std::string> functions_in(std::string_view text, Syntax syntax);

// Empty for the default package.
std::string java_package_of(std::string_view text);

// Its lines keep their numbers.
std::string in_java_package(const std::string& text, const std::string& package);

struct JavaNames {
    std::string public_class;  // empty if there is none
    std::string main_class;    // with its package; empty if there is none
    int main_rank = 0;         // higher if that class is more surely the one that is meant
};

JavaNames find_java_names(std::string_view text, const std::string& file_stem = "");

}  // namespace grader::sources
