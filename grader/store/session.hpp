// One process's presence in the cache: a scratch folder that it holds a lock on. The kernel drops the lock
// however the process ends, and the next session removes the folder.
#pragma once

#include <optional>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace grader::store {

// Held briefly, while sessions or the cache's size are looked at.
Fd lock_cache(const Path& root);

class Session {
public:
    explicit Session(const Path& root);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    const Path& folder() const { return folder_; }
    std::uint64_t id() const { return id_; }

    // Makes a second folder, in `parent`, that is removed with the first. Its name says nothing about the
    // cache. Nothing if programs cannot be written and run there.
    std::optional<Path> add_annex(const Path& parent);

    // When the oldest of the other live sessions began, in seconds since 1970. The cache must be locked.
    std::optional<std::int64_t> oldest_other_start() const;

private:
    std::uint64_t id_ = 0;
    Path folder_;
    Fd lock_;
};

}  // namespace grader::store
