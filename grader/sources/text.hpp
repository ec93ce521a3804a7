// What can be learnt from one source file without compiling it.
#pragma once

#include <optional>

#include "model/language.hpp"

namespace grader::sources {

// Mends line ends, byte order marks and legacy encodings that the toolchain would trip over.
std::string clean_source(const std::string& raw, Syntax syntax);

struct Import {
    std::string path;             // of a file that may or may not exist
    bool beside_importer = true;  // otherwise looked for only in include folders, or beside the main file
};

// Errs on the side of too many: conditions are not evaluated.
std::vector<Import> find_imports(std::string_view text, Syntax syntax);

// Whether only comments come before `#include <header>`.
bool starts_by_including(std::string_view text, std::string_view header);

struct JavaNames {
    std::string public_class;  // empty if there is none
    std::string main_class;    // with its package; empty if there is none
};

JavaNames find_java_names(std::string_view text);

}  // namespace grader::sources
