#include "store/session.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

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

constexpr const char* annex_link = "annex";

Path annex_name(const Path& session) {
    return "grader-" + digest_of(session.filename().native()).hex().substr(0, 24);
}

void remove_session(const Path& folder) {
    std::error_code ignored;
    const Path annex = read_symlink(folder / annex_link, ignored);
    struct stat status {};
    // A cache may be a copy from elsewhere, so its links are not simply believed.
    if (annex.filename() == annex_name(folder) && ::lstat(annex.c_str(), &status) == 0 &&
        status.st_uid == ::geteuid())
        remove_tree(annex);
    remove_tree(folder);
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
        remove_session(other);
    }
    if (::getrandom(&id_, sizeof id_, 0) < 0) throw_errno("cannot name a scratch folder");
    folder_ = sessions / fmt::format("grader-{}-{:x}", std::time(nullptr), id_);
    if (::mkdir(folder_.c_str(), 0700) != 0) throw_errno("cannot create " + folder_.string());
    lock_ = lock_file(folder_ / "lock");
}

Session::~Session() {
    remove_session(folder_);
}

std::optional<Path> Session::add_annex(const Path& parent) {
    struct statvfs disk {};
    if (::statvfs(parent.c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) != 0) return std::nullopt;
    Path annex = parent / annex_name(folder_);
    // The link comes first, so that a kill leaves nothing that cannot be found.
    const Path link = folder_ / annex_link;
    if (::symlink(annex.c_str(), link.c_str()) == 0 && ::mkdir(annex.c_str(), 0700) == 0) return annex;
    ::unlink(link.c_str());
    return std::nullopt;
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
