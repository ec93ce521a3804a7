// The headers outside a program's own sources that its build depended on.
#pragma once

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "store/stamp.hpp"

namespace grader::build {

struct SystemHeaders {
    Strings paths;
    Digest stamps;  // zero if any was too recent to trust
    Digest contents;
};

// The absolute paths in a compiler's -MD output.
Strings parse_dependencies(std::string_view rules);

// The folders at or below `roots` in which a new file could take the place of one of these headers.
Strings folders_searched(const std::vector<Path>& roots, const Strings& headers);

// A path may be a folder, whose content is the names in it.
class HeaderTracker {
public:
    SystemHeaders snapshot(Strings paths);

    // Reads the files only if their stamps differ, as they do in a cache that came from another machine.
    bool are_unchanged(const SystemHeaders& headers);

private:
    Digest stamps_of(const Strings& paths);
    Digest contents_of(const Strings& paths);

    OncePerKey<std::string, std::optional<store::Stamp>> stamps_;
    OncePerKey<std::string, Digest> contents_;
    OncePerKey<Digest, Digest> contents_by_stamps_;
};

}  // namespace grader::build
