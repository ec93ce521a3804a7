// The submissions of a workspace, in SQLite. Unlike the cache, this is the user's data. docs/history.md gives
// the schema.
#pragma once

#include "base/files.hpp"
#include "model/submission.hpp"

namespace grader::store {

// Every change is one transaction, and is on disk when its call returns. Any number of graders may share it.
// Each call throws if the file is damaged, or from a newer grader.
class History {
public:
    explicit History(const Path& workspace) : file_(workspace / ".grader/history.sqlite") {}

    // Creates the file if need be. Returns the submission's id.
    std::int64_t add(const Submission& submission, const SubmittedFiles& files) const;
    void update_result(const Submission& submission) const;

    // The oldest first.
    std::vector<Submission> submissions_to(const std::string& problem) const;

    // Empty if there is no such submission.
    SubmittedFiles files_of(std::int64_t id) const;

private:
    Path file_;
};

}  // namespace grader::store
