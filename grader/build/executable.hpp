// A program that has been built, or the reason why it has not.
#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "model/language.hpp"
#include "sandbox/command.hpp"

namespace grader::build {

struct Executable {
    enum class Status : std::uint8_t { ready, compile_error, no_toolchain };

    Status status = Status::ready;
    std::string error;
    std::string name;
    Digest identity;  // of everything that decides how it behaves

    Syntax syntax = Syntax::other;
    Path folder;
    Path working_files;         // a folder of data files that it expects where it runs; may be empty
    Strings arguments;          // may hold placeholders for the memory limit
    Strings environment;        // may hold them too
    Strings server_start;       // see sandbox::Command
    bool has_warm_jvm = false;  // in place of a fork server
    std::string why_not_forked;
    sandbox::Reach reach;
    double time_multiplier = 1;
    Microseconds extra_time = 0;
    Bytes extra_memory = 0;
    Bytes static_size = 0;  // of its code and global variables

    // The copies that were compiled, and the user's files that they stand for.
    std::vector<std::pair<std::string, std::string>> source_names;

    // Not a program, but a file for each test that it answers, by the test's name.
    std::optional<std::map<std::string, Path>> answers;

    bool is_debug = false;  // its standard error is kept whole, and may hold a sanitizer's report
    std::string warnings;   // the compiler's, if it is built for debugging

    void take_allowances(const Language& language) {
        time_multiplier = language.time_multiplier;
        extra_time = language.extra_time;
        extra_memory = language.extra_memory;
    }

    bool ready() const { return status == Status::ready; }
    sandbox::Command command(const Strings& extra_arguments, sandbox::Policy policy,
                             const sandbox::Limits& limits) const;

    // Makes a compiler's or runtime's message speak of the user's files.
    std::string with_source_names(const std::string& message) const;
};

// Replaces {memory_mib}, {heap_mib} and {stack_kib}.
Strings with_memory_limit(Strings words, Bytes memory);

struct Image {
    Bytes size = 0;  // of its code and global variables; 0 if it is not an ELF executable
    bool needs_libraries = true;
};

Image inspect_image(const Path& file);

}  // namespace grader::build
