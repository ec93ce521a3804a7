// What compilers have made, in the cache.
#pragma once

#include "build/compiler.hpp"
#include "build/system_headers.hpp"

namespace grader::build {

struct BuildOutput {
    std::string error;  // the compiler's messages, if it failed
    Path folder;        // holds out/, and the sources if they are needed to run
    Digest digest;
    Strings system_headers;
    bool has_fork_server = false;
    std::string warnings;
};

Digest build_key(const Compilation& job);

class OutputCache {
public:
    explicit OutputCache(store::Cache& cache) : cache_(cache) {}

    // Nothing if it is not in the cache, or a system header has changed since.
    std::optional<BuildOutput> find(const Digest& key);

    // Keeps what compile() has left in `folder`.
    BuildOutput keep(const Compilation& job, const Path& folder, Compiled compiled);

private:
    struct File {
        std::string path;
        store::Blob blob;
    };
    struct Record {
        std::vector<File> files;
        SystemHeaders headers;
        bool has_fork_server = false;
        std::string warnings;
    };

    std::optional<BuildOutput> install(const Record& record);

    store::Cache& cache_;
    HeaderTracker headers_;
};

}  // namespace grader::build
