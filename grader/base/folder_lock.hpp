#pragma once

#include <memory>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace grader {

// Makes other graders wait before they write into a folder. Hold one from reading a folder's state to writing
// what depends on it. A process may lock a folder again; it takes several from the outermost inwards.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);

    // False where the folder cannot be read, or its file system has no locks.
    bool is_held() const { return folder_ != nullptr; }

private:
    std::shared_ptr<Fd> folder_;
};

}  // namespace grader
