// One run of a compiler, in the sandbox.
#pragma once

#include "build/toolchain.hpp"
#include "exec/runner.hpp"
#include "sources/preamble.hpp"
#include "sources/sources.hpp"

namespace grader::build {

using exec::Execution;
using exec::Runner;
using sources::Author;
using sources::SourceFile;
using sources::Sources;

// Fills in a language's command. `base` is where the sources' copies are: empty for the working folder.
Strings expand(const Strings& command, const Sources& sources, const Language& language, const Path& base);

Strings environment_for(const Language& language, const std::vector<const Tool*>& tools);

// A command that starts with a placeholder runs what was built, and needs no tool.
bool needs_tool(const Strings& command);

// The absolute folders in which its options or variables have the compiler look for headers.
std::vector<Path> search_folders(const Language& language);

// Where Go keeps what it has compiled, below its home.
constexpr const char* go_cache = ".cache/go-build";

// What has been compiled ahead for a program.
struct HeadStart {
    Path folder;                                // of that build's output
    std::optional<sources::Preamble> preamble;  // that it stands for; nothing for Go's standard packages
};

struct Compilation {
    const Sources& sources;
    const Language& language;
    std::vector<const Tool*> tools;  // the compiler first; empty if there is nothing to compile
    std::optional<HeadStart> head_start;
    Path warm_compiler;  // empty for an ordinary start
};

struct Compiled {
    std::string error;
    Strings system_headers;
    bool has_fork_server = false;
    std::string warnings;
};

// Leaves what it makes in out/ of the runner's scratch folder. Shortcuts never change what compiles: a
// failure that one of them may have caused is tried again without.
Compiled compile(Runner& runner, const Toolchains& toolchains, const Compilation& job);

// Whether its compiler is called like GCC, and with none of these options.
bool is_like_gcc(const Language& language, std::initializer_list<std::string_view> without = {});

// Says how to let the compiler reach a header that it could not. Empty unless its messages name one.
std::string advice_on_header(const std::string& messages, bool takes_flags);

}  // namespace grader::build
