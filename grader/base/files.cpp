#include "base/files.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <tuple>

#include "base/data.hpp"
#include "base/fd.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

std::vector<std::string> names_in(const Path& folder) {
    std::vector<std::string> names;
    if (DIR* listing = ::opendir(folder.c_str())) {
        while (const dirent* entry = ::readdir(listing)) {
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") names.emplace_back(name);
        }
        ::closedir(listing);
    }
    return names;
}

bool remove_entry(const Path& path) {
    return ::unlink(path.c_str()) == 0 || ::rmdir(path.c_str()) == 0;
}

// `above` holds the real paths of the folders being walked. `budget` counts folders too.
void collect_files(const Path& folder, std::vector<Path>& above, std::int64_t& budget, Listing& listing) {
    throw_if_interrupted();
    const Path real = real_path(folder);
    if (contains(above, real)) return;
    if (const auto reason = why_unlistable(folder))
        return listing.errors.push_back({{display_path(folder)}, *reason});
    above.push_back(real);
    for (Path& entry : list_folder(folder)) {
        if (is_litter(entry.filename())) {
            listing.litter.push_back(entry);
        } else if (--budget < 0) {
            break;
        } else if (is_folder(entry)) {
            // Links can make a few folders stand for millions, and each costs far more than a file.
            std::error_code ignored;
            if (is_symlink(entry, ignored)) budget -= 10 * std::ssize(above);
            collect_files(entry, above, budget, listing);
        } else {
            listing.files.push_back(std::move(entry));
        }
    }
    above.pop_back();
}

}  // namespace

bool is_litter(const std::string& name) {
    const bool is_autosave = name.starts_with('#') && name.ends_with('#');
    return name.starts_with('.') || name.ends_with('~') || is_autosave || name == "__MACOSX" ||
           name == "__pycache__";
}

std::optional<std::string> why_unlistable(const Path& folder) {
    if (::faccessat(AT_FDCWD, folder.c_str(), R_OK | X_OK, AT_EACCESS) == 0 || errno == ENOENT ||
        errno == ENOTDIR || is_file(folder))
        return std::nullopt;
    return "cannot read this folder: permission denied";
}

Listing walk_folder(const Path& folder, std::size_t enough) {
    Listing listing;
    std::vector<Path> above;
    auto budget = static_cast<std::int64_t>(enough) + 1000;
    collect_files(folder, above, budget, listing);
    if (budget < 0)
        listing.errors.push_back({{display_path(folder)},
                                  "this holds more than the limit of " + count_of(enough, "file") +
                                      ", or too many links to folders"});
    return listing;
}

std::vector<Path> list_files(const Path& folder, std::size_t enough) {
    return walk_folder(folder, enough).files;
}

bool is_file(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool has_entry(const Path& path) {
    std::error_code ignored;
    return exists(symlink_status(path, ignored));
}

bool is_link(const Path& path) {
    std::error_code ignored;
    return is_symlink(path, ignored);
}

bool is_on_same_mount(const Path& one, const Path& other) {
    const auto mount_of = [](const Path& path) {
        struct statx status {};
        ::statx(AT_FDCWD, path.c_str(), 0, STATX_MNT_ID, &status);
        return std::tuple(status.stx_dev_major, status.stx_dev_minor, status.stx_mnt_id);
    };
    return mount_of(one) == mount_of(other);
}

Path real_path(const Path& path) {
    std::error_code error;
    const Path whole = std::filesystem::absolute(path.empty() ? "." : path);
    const Path real = std::filesystem::weakly_canonical(whole, error);
    const Path normal = error ? whole.lexically_normal() : real;
    return normal.has_filename() ? normal : normal.parent_path();
}

std::optional<std::string> why_unreadable(const Path& path, Bytes max_size) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 || ::faccessat(AT_FDCWD, path.c_str(), R_OK, AT_EACCESS) != 0) {
        return errno == ENOENT ? "no such file" : lowercase(std::generic_category().message(errno));
    }
    if (S_ISDIR(status.st_mode)) return "a folder, not a file";
    if (!S_ISREG(status.st_mode)) return "not a regular file";
    if (status.st_size > max_size) return fmt::format("larger than the limit of {}", format_size(max_size));
    return std::nullopt;
}

std::string read_file(const Path& path) {
    const Fd file = open_file(path, O_RDONLY);
    std::string bytes;
    char buffer[16 * kib];
    std::size_t count = 0;
    do {
        count = read_at(file.get(), buffer, sizeof buffer, bytes.size());
        bytes.append(buffer, count);
    } while (count == sizeof buffer);
    return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
    write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC).get(), bytes, path);
}

void make_folders(const Path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw_errno("cannot create " + path.string(), error.value());
}

std::vector<Path> list_folder(const Path& folder) {
    std::vector<std::string> names = names_in(folder);
    std::sort(names.begin(), names.end(), natural_less);
    std::vector<Path> paths;
    paths.reserve(names.size());
    // Made anew, since a joined path keeps half as much room again as it needs.
    for (const std::string& name : names) paths.emplace_back((folder / name).native());
    return paths;
}

void empty_folder(const Path& folder) {
    // Deep folders are moved up instead of entered, so that neither paths nor the stack grow with the depth.
    std::vector<std::string> pending = names_in(folder);
    for (int lifted = 0; !pending.empty();) {
        const Path entry = folder / pending.back();
        pending.pop_back();
        std::error_code ignored;
        if (remove_entry(entry) || std::filesystem::is_symlink(entry, ignored)) continue;
        ::chmod(entry.c_str(), S_IRWXU);
        for (const std::string& name : names_in(entry)) {
            const Path inner = entry / name;
            if (remove_entry(inner) || std::filesystem::is_symlink(inner, ignored)) continue;
            ::chmod(inner.c_str(), S_IRWXU);
            const std::string new_name = fmt::format(".lifted-{}-{}", now(), lifted++);
            if (::rename(inner.c_str(), (folder / new_name).c_str()) == 0) pending.push_back(new_name);
        }
        ::rmdir(entry.c_str());
    }
}

void remove_tree(const Path& path) {
    std::error_code ignored;
    if (remove_entry(path) || std::filesystem::is_symlink(path, ignored)) return;
    empty_folder(path);
    ::rmdir(path.c_str());
}

bool is_within(const Path& path, const Path& folder) {
    const std::string& inner = path.native();
    const std::string& outer = folder.native();
    return !outer.empty() && inner.starts_with(outer) &&
           (inner.size() == outer.size() || outer.back() == '/' || inner[outer.size()] == '/');
}

Path absolute_path(const Path& path) {
    if (!path.has_filename() || path.filename() == "." || path.filename() == "..") return real_path(path);
    return real_path(path.parent_path()) / path.filename();
}

std::string display_path(const Path& path) {
    static const Path here = std::filesystem::current_path();
    const std::string relative = path.lexically_relative(here);
    return relative.empty() || relative.size() >= path.native().size() ? path.string() : relative;
}

std::string lowercase_extension(const Path& path) {
    return lowercase(path.extension().string());
}

Digest digest_of_path(const Path& path) {
    if (path.empty()) return {};
    if (!is_folder(path)) return digest_of(Data::from_file(path));
    Key key("folder");
    for (const Path& file : list_files(path))
        key.add(file.lexically_relative(path).native()).add(digest_of_path(file));
    return key.digest();
}

}  // namespace grader
