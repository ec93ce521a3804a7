#include "base/folder_lock.hpp"

#include <sys/file.h>

#include <map>
#include <mutex>

#include "base/interrupt.hpp"

namespace grader {

FolderLock::FolderLock(const Path& folder) {
    static std::mutex mutex;
    static std::map<Path, std::weak_ptr<Fd>> held;
    const std::lock_guard guard(mutex);
    std::weak_ptr<Fd>& known = held[real_path(folder)];
    if ((folder_ = known.lock())) return;
    Fd opened = try_open(real_path(folder), O_RDONLY | O_DIRECTORY);
    if (!opened) return;
    while (::flock(opened.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return;
        throw_if_interrupted();
        ::usleep(2000);
    }
    known = folder_ = std::make_shared<Fd>(std::move(opened));
}

}  // namespace grader
