// Writes prepared tests into a folder of the user's, without harming what the grader did not put there.
#pragma once

#include "workflow/prepare.hpp"

namespace grader::workflow {

// The files of one folder that `grader generate` has written, as the cache remembers them.
class TestFolder {
public:
    TestFolder(Path folder, const Path& cache, const Problem& problem, const Prepared& prepared);

    // A file that would be overwritten, though it is neither the grader's nor the same, is an error.
    Diagnostics conflicts() const;

    // Returns sentences on what it wrote, and on the files of other tests, such as renamed ones, that it
    // found.
    Strings write();

private:
    bool is_own(const std::string& name) const;

    Path folder_;
    Path record_;
    const Problem& problem_;
    std::map<std::string, store::Content> files_;  // to write
    std::map<std::string, std::string> written_;   // earlier, with their digests
};

}  // namespace grader::workflow
