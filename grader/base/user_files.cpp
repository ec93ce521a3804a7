#include "base/user_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "base/folder_lock.hpp"
#include "base/interrupt.hpp"
#include "base/renames.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view staging_prefix = ".grader-staging-";
constexpr std::size_t max_named_obstacles = 10;
constexpr std::size_t max_files_synced_singly = 16;

struct stat status_of(const Path& path) {
    struct stat status {};
    ::lstat(path.c_str(), &status);
    return status;
}

// The mode counts for root too, whom the kernel would let write.
bool is_read_only(const Path& path) {
    return !is_link(path) && ((status_of(path).st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
                              ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0);
}

Path nearest_existing(Path path) {
    while (!has_entry(path) && path.has_relative_path()) path = path.parent_path();
    return path;
}

std::optional<std::string> why_not_in(const Path& folder) {
    const Path existing = nearest_existing(folder);
    if (!is_folder(existing)) return display_path(existing) + " is not a folder";
    if (is_read_only(existing)) return "the folder " + display_path(existing) + " is read-only";
    return std::nullopt;
}

std::optional<std::string> why_not_changeable(const Path& path) {
    if (is_read_only(path)) return "this file is read-only";
    return why_not_in(path.parent_path());
}

std::optional<std::string> why_not_deletable(const Path& path, FileKind kind) {
    if (S_ISDIR(status_of(path).st_mode)) return "this is a folder";
    if (kind == FileKind::users) return "this already exists, and is never overwritten";
    if (!is_as_written(path, kind))
        return "this file is in the way: the grader did not write it for this, or it was changed since";
    return why_not_changeable(path);
}

bool already_is(const Path& path, const UserFiles::File& file) {
    std::error_code ignored;
    if (is_link(path) && !file.link_target.empty()) return read_symlink(path, ignored) == file.link_target;
    return !why_unreadable(path, file.data.size()) && digest_of_path(path) == digest_of(file.data);
}

std::optional<std::string> why_not_editable(const Path& path, const Digest& old) {
    if (why_unreadable(path, INT64_MAX) || digest_of_path(path) != old)
        return "this file changed while the grader was working; run the command again";
    return why_not_changeable(path);
}

bool is_staging_folder(const Path& path) {
    const std::string name = path.filename();
    return name.starts_with(staging_prefix) && is_number(name.substr(staging_prefix.size())) &&
           S_ISDIR(status_of(path).st_mode) && std::ranges::all_of(list_folder(path), [](const Path& entry) {
               return is_digit(entry.filename().native().front());
           });
}

// Everything but folders, hidden files too. Links are not followed.
void collect_entries(const Path& folder, std::vector<Path>& entries, Diagnostics& obstacles) {
    if (const auto reason = why_unlistable(folder)) obstacles.push_back({{display_path(folder)}, *reason});
    for (const Path& entry : list_folder(folder)) {
        if (!S_ISDIR(status_of(entry).st_mode)) {
            entries.push_back(entry);
        } else if (!is_staging_folder(entry)) {
            collect_entries(entry, entries, obstacles);
        }
    }
}

// Hidden folders beside the destinations, where files are written before they are renamed into place.
class Staging {
public:
    explicit Staging(std::vector<Path> roots) : roots_(std::move(roots)) {}
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() { clear(); }

    // A new name on the destination's file system.
    Path place_for(const Path& destination) {
        const auto holds_it = [&](const Path& root) { return is_within(destination.parent_path(), root); };
        const Path& root = *std::find_if(roots_.rbegin(), roots_.rend(), holds_it);
        const Path folder = root / fmt::format("{}{}", staging_prefix, ::getpid());
        if (!folders_.contains(folder) && ::mkdir(folder.c_str(), S_IRWXU) != 0)
            throw_errno("cannot write " + display_path(destination));
        return *folders_.insert(folder).first / std::to_string(names_++);
    }

    void sync() const {
        for (const Path& folder : folders_) {
            if (::syncfs(open_file(folder, O_RDONLY).get()) != 0 && errno != ENOSYS)
                throw_errno("cannot write in " + display_path(folder.parent_path()));
        }
    }

    void clear() const {
        for (const Path& folder : folders_) remove_tree(folder);
    }

private:
    std::vector<Path> roots_;
    std::set<Path> folders_;
    std::size_t names_ = 0;
};

void write_staged(const Path& staged, const Path& destination, const UserFiles::File& file, bool syncs) {
    const std::string shown = display_path(destination);
    std::error_code ignored;
    create_directories(staged.parent_path(), ignored);
    if (file.link_target.empty() || ::symlink(file.link_target.c_str(), staged.c_str()) != 0) {
        const Fd opened = try_open(staged, O_WRONLY | O_CREAT | O_EXCL, file.is_executable ? 0777 : 0666);
        if (!opened) throw_errno("cannot write " + shown);
        const struct stat old = status_of(destination);
        if (S_ISREG(old.st_mode) && file.kind != FileKind::package) {
            // Only root can keep another's ownership, and nobody else needs to.
            [[maybe_unused]] const int failed = ::fchown(opened.get(), old.st_uid, old.st_gid);
            ::fchmod(opened.get(), old.st_mode & ACCESSPERMS);
        }
        file.data.for_each_chunk([&](std::string_view part) { write_all(opened.get(), part, shown); });
        if (syncs && ::fdatasync(opened.get()) != 0 && errno != EINVAL) throw_errno("cannot write " + shown);
    }
    tag_as_written(staged, destination, file.kind);
}

}  // namespace

struct UserFiles::Plan {
    std::vector<Path> created;
    std::vector<Path> replaced;
    std::vector<Path> deleted;
    Diagnostics obstacles;
};

std::optional<std::string> why_not_replaceable(const Path& path, FileKind kind) {
    if (!has_entry(path)) return why_not_in(path.parent_path());
    // A script may have made it with mktemp. An empty test, on the other hand, is someone's work.
    const struct stat status = status_of(path);
    const bool is_report = kind >= FileKind::json_report && kind <= FileKind::marks;
    if (is_report && S_ISREG(status.st_mode) && status.st_size == 0) return why_not_changeable(path);
    return why_not_deletable(path, kind);
}

void UserFiles::put(const Path& path, File file) {
    files_[absolute_path(path)] = std::move(file);
}

void UserFiles::put(const Path& path, FileKind kind, std::string text) {
    put(path, {kind, Data::of(std::move(text))});
}

void UserFiles::create(const Path& path, std::string text) {
    put(path, FileKind::users, std::move(text));
}

void UserFiles::edit(const Path& path, std::string_view old_text, std::string new_text) {
    put(real_path(path), {.data = Data::of(std::move(new_text)), .replaces = digest_of(old_text)});
}

void UserFiles::remove(const Path& path, FileKind kind) {
    removals_[absolute_path(path)] = kind;
}

void UserFiles::replace_folder(const Path& folder, FileKind kind) {
    folders_[real_path(folder)] = kind;
}

// The outermost folders that exist around all that is written, one for each file system, outermost first.
std::vector<Path> UserFiles::existing_roots() const {
    std::set<Path> folders;
    for (const auto& [path, file] : files_) folders.insert(path.parent_path());
    for (const auto& [path, kind] : removals_) folders.insert(path.parent_path());
    for (const auto& [folder, kind] : folders_) folders.insert(folder);
    std::set<Path> existing;
    for (const Path& folder : folders) existing.insert(nearest_existing(folder));
    std::vector<Path> roots;
    for (const Path& folder : existing) {
        if (roots.empty() || !is_within(folder, roots.back()) || is_read_only(roots.back()) ||
            !is_on_same_mount(folder, roots.back()))
            roots.push_back(folder);
    }
    return roots;
}

UserFiles::Plan UserFiles::plan() const {
    Plan plan;
    const auto is_blocked = [&](const Path& path, const std::optional<std::string>& reason) {
        if (reason) plan.obstacles.push_back({{display_path(path)}, *reason});
        return reason.has_value();
    };
    for (const auto& [path, file] : files_) {
        if (already_is(path, file)) continue;
        if (!is_blocked(path, file.replaces ? why_not_editable(path, *file.replaces)
                                            : why_not_replaceable(path, file.kind)))
            (has_entry(path) ? plan.replaced : plan.created).push_back(path);
    }
    std::map<Path, FileKind> unwanted = removals_;
    for (const auto& [folder, kind] : folders_) {
        std::vector<Path> entries;
        collect_entries(folder, entries, plan.obstacles);
        for (const Path& entry : entries) unwanted.emplace(entry, kind);
    }
    for (const auto& [path, kind] : unwanted) {
        if (plan.obstacles.size() > max_named_obstacles) break;
        if (has_entry(path) && !files_.contains(path) && !is_blocked(path, why_not_deletable(path, kind)))
            plan.deleted.push_back(path);
    }
    if (plan.obstacles.size() > max_named_obstacles) {
        plan.obstacles.resize(max_named_obstacles);
        plan.obstacles.push_back({.message = "more files are in the way"});
    }
    if (!plan.obstacles.empty())
        plan.obstacles.back().detail = "Nothing was written. Move what is in the way, or name another place.";
    return plan;
}

Diagnostics UserFiles::commit() {
    // A command that was interrupted earlier is saving what it has found.
    const auto stop_if_asked = [is_winding_up = is_interrupted()] {
        if (!is_winding_up) throw_if_interrupted();
    };
    // While this grader waits for a lock, another may create the folders that lie below it.
    std::vector<Path> roots;
    std::vector<FolderLock> locks;
    for (std::vector<Path> now; (now = existing_roots()) != roots; roots = now) {
        locks.clear();
        for (const Path& root : now) locks.emplace_back(root);
    }
    for (std::size_t i = 0; i < roots.size(); ++i) {
        // Its maker held this lock, so it was killed.
        for (const Path& entry : locks[i].is_held() ? list_folder(roots[i]) : std::vector<Path>{}) {
            if (is_staging_folder(entry)) remove_tree(entry);
        }
    }
    const Plan work = plan();
    if (!work.obstacles.empty()) return work.obstacles;

    Staging staging(roots);
    std::vector<Rename> renames;
    // A new folder appears with all that is in it.
    std::map<Path, Path> staged_tops;
    for (const Path& path : work.created) {
        stop_if_asked();
        const Path existing = nearest_existing(path);
        const Path top = existing / *path.lexically_relative(existing).begin();
        if (!staged_tops.contains(top))
            renames.push_back({staged_tops[top] = staging.place_for(top), top, false, top});
        write_staged(top == path ? staged_tops[top] : staged_tops[top] / path.lexically_relative(top), path,
                     files_.at(path), false);
    }
    // An input comes after its answer, since it is the input that makes a test known.
    std::stable_partition(renames.begin(), renames.end(),
                          [](const Rename& one) { return one.to.extension() != ".in"; });
    // Without a sync, a power cut could leave the old bytes gone and the new not yet written.
    const bool syncs_singly = work.replaced.size() <= max_files_synced_singly;
    for (const Path& path : work.replaced) {
        stop_if_asked();
        renames.push_back({staging.place_for(path), path, true, path});
        write_staged(renames.back().from, path, files_.at(path), syncs_singly);
    }
    if (!syncs_singly) staging.sync();
    for (const Path& path : work.deleted) renames.push_back({path, staging.place_for(path), false, path});
    stop_if_asked();
    rename_together(renames, [&] {
        staging.clear();
        for (const Path& path : work.deleted) {
            for (Path at = path.parent_path(); !contains(roots, at) && ::rmdir(at.c_str()) == 0;)
                at = at.parent_path();
        }
    });
    return {};
}

}  // namespace grader
