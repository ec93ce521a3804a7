// What a source asks to have included or imported.
#pragma once

#include "model/language.hpp"

namespace grader::sources {

struct Import {
    std::string path;             // of a file that may or may not exist
    bool beside_importer = true;  // otherwise looked for only in include folders, or beside the main file
};

// Errs on the side of too many: conditions are not evaluated.
std::vector<Import> find_imports(std::string_view text, Syntax syntax);

// Whether a module of this name comes with Python.
bool is_standard_python_module(std::string_view name);

// The folders that a Python source may add to sys.path, relative to its own.
Strings python_search_folders(std::string_view text);

// Whether the program may load files that are not found by following its imports.
bool may_load_other_files(std::string_view text, Syntax syntax);

}  // namespace grader::sources
