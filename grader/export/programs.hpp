// Programs as they go into a package: with all that they include, and needing no include folders.
#pragma once

#include "export/draft.hpp"

namespace grader::exporting {

struct Portable {
    Language language;
    std::map<std::string, std::string> files;  // their texts, by name
    std::map<std::string, Path> originals;
    std::string own;    // the file that the Program names
    std::string entry;  // the file that starts it
    Strings compiled;
    std::string main_class;
    bool has_data = false;  // files that it expects in its working folder

    bool is_c() const { return language.syntax == Syntax::c; }
    bool is_python() const { return language.syntax == Syntax::python; }
    bool is_scripted() const { return language.name == "build-and-run"; }
};

// One of the problem's own programs. Nothing after refusing the package.
std::optional<Portable> portable_tool(Draft& draft, const Program& program);

// A C++ program of share/grader/export.
Portable shipped_program(const std::string& name);

// What the problem builds with every solution, for each language that has any. `own` is the name that it
// expects of the solution, and is not among its files.
std::vector<Portable> stubs_of(Draft& draft);

// Whether the stub finds the solution only under the name `own`.
bool needs_name(const Portable& stub);

// A solution's own files. Nothing after a warning.
std::optional<Portable> portable_solution(Draft& draft, const Solution& solution,
                                          const std::vector<Portable>& stubs);

// The listed solutions, or the reference if none is listed.
std::vector<Solution> solutions_of(const Problem& problem);

// For the scripts `build` and `run` of the outer folder, which holds the program.
struct Commands {
    std::string folder;  // of the program, within the outer one; mostly empty
    std::string build;   // whole lines
    std::string run;     // words, in which $here is the outer folder
};

Commands add_program(Draft& draft, const std::string& outer, const std::string& role,
                     const Portable& program);

// The command that compiles a C or C++ program, without its sources and its output.
Strings compiler_of(const Portable& program);

}  // namespace grader::exporting
