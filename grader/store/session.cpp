#include "store/session.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "base/text.hpp"
#include "store/eviction.hpp"

namespace grader::store {
namespace {

// Folders are called grader-START-ID.
std::optional<std::int64_t> start_of(const Path& folder) {
    const Strings parts = split(folder.filename().string(), '-');
    return parts.size() == 3 && parts[0] == "grader" ? parse_integer(parts[1]) : std::nullopt;
}

bool is_abandoned(const Path& folder) {
    const Fd lock = try_open(folder / "lock", O_RDWR);
    return lock ? ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0 : errno == ENOENT;
}

Fd lock_file(const Path& path) {
    Fd lock = open_file(path, O_RDWR | O_CREAT);
    while (::flock(lock.get(), LOCK_EX) != 0) {
        if (errno != EINTR) throw_errno("cannot lock " + path.string());
    }
    return lock;
}

}  // namespace

Fd lock_cache(const Path& root) {
    return lock_file(root / "grader.lock");
}

Session::Session(const Path& root) {
    const Path sessions = root / "scratch";
    make_folders(sessions);
    const Fd cache_lock = lock_cache(root);
    for (const Path& other : list_folder(sessions)) {
        if (!start_of(other) || !is_abandoned(other)) continue;
        // What its grader stored was never counted.
        forget_size(root);
        remove_tree(other);
    }
    if (::getrandom(&id_, sizeof id_, 0) < 0) throw_errno("cannot name a scratch folder");
    folder_ = sessions / fmt::format("grader-{}-{:x}", std::time(nullptr), id_);
    if (::mkdir(folder_.c_str(), 0700) != 0) throw_errno("cannot create " + folder_.string());
    lock_ = lock_file(folder_ / "lock");
}

Session::~Session() {
    remove_tree(folder_);
}

std::optional<std::int64_t> Session::oldest_other_start() const {
    std::optional<std::int64_t> oldest;
    for (const Path& other : list_folder(folder_.parent_path())) {
        const auto start = start_of(other);
        if (start && other != folder_ && !is_abandoned(other))
            oldest = std::min(oldest.value_or(*start), *start);
    }
    return oldest;
}

}  // namespace grader::store
