#include "store/eviction.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::store {
namespace {

struct Entry {
    std::string path;
    std::pair<std::int64_t, std::int64_t> used;  // seconds, nanoseconds
    Bytes size;
};

Path estimate_file(const Path& root) {
    return root / entries_folder / "size";
}

Eviction evict(const Path& root, Bytes target, const Session& session) {
    Eviction result;
    std::vector<Entry> entries;
    for (const Path& folder : list_folder(root / entries_folder)) {
        for (const Path& file : list_folder(folder)) {
            struct stat status {};
            if (::lstat(file.c_str(), &status) != 0) continue;
            entries.push_back(
                {file, {status.st_atim.tv_sec, status.st_atim.tv_nsec}, size_on_disk(status.st_size)});
            result.kept += entries.back().size;
        }
    }
    std::ranges::sort(entries, {}, &Entry::used);
    const std::int64_t in_use_since = session.oldest_other_start().value_or(INT64_MAX) - 1;
    for (const Entry& entry : entries) {
        if (result.kept <= target || entry.used.first >= in_use_since) break;
        if (::unlink(entry.path.c_str()) != 0) continue;
        result.kept -= entry.size;
        result.freed += entry.size;
    }
    return result;
}

}  // namespace

void note_growth(const Path& root, Bytes added, Bytes capacity, const Session& session) {
    const Fd lock = lock_cache(root);
    const Path file = estimate_file(root);
    if (!is_folder(file.parent_path())) return;
    const auto before = is_file(file) ? parse_integer(read_file(file)) : std::nullopt;
    Bytes size = before.value_or(0) + added;
    if (!before || size > capacity) {
        size = evict(root, capacity, session).kept;
        // Some room to spare saves looking through every entry after each run.
        if (size > capacity / 10 * 9) size = evict(root, capacity / 10 * 9, session).kept;
    }
    if (size != before) write_file(file, std::to_string(size));
}

void forget_size(const Path& root) {
    ::unlink(estimate_file(root).c_str());
}

Eviction empty_cache(const Path& root) {
    if (!is_folder(root)) return {};
    const Session session(root);
    const Fd lock = lock_cache(root);
    const Eviction result = evict(root, 0, session);
    forget_size(root);
    if (!session.oldest_other_start()) remove_tree(root / entries_folder);
    return result;
}

}  // namespace grader::store
