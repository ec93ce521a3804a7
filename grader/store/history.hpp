// The submissions of a workspace, in SQLite. Unlike the cache, this is the user's data. docs/history.md gives
// the schema.
#pragma once

#include <memory>

#include "base/files.hpp"
#include "model/submission.hpp"

struct sqlite3;

namespace grader::store {

// Every change is one transaction, and is on disk when its call returns. Any number of graders may share it.
class History {
public:
    static Path file_in(const Path& workspace) { return workspace / ".grader/history.sqlite"; }

    // Creates the file if need be. Throws if it is damaged, or from a newer grader.
    explicit History(const Path& workspace);

    // Returns its id.
    std::int64_t add(const Submission& submission, const SubmittedFiles& files);
    void update_result(const Submission& submission);
    // Does nothing if another grader has changed it from `old` meanwhile.
    void replace_fingerprint(std::int64_t id, const std::string& old, const std::string& fingerprint);

    // The oldest first.
    std::vector<Submission> submissions_to(const std::string& problem);

    // Empty if there is no such submission.
    SubmittedFiles files_of(std::int64_t id);

private:
    class Statement;
    class Transaction;

    void write_subtasks(std::int64_t id, const Submission& submission);
    void write_tests(std::int64_t id, const Submission& submission);
    bool has_tests();

    Path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace grader::store
