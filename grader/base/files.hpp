#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"

namespace grader {

using Path = std::filesystem::path;

// These follow symbolic links and never throw.
bool is_file(const Path& path);
bool is_folder(const Path& path);
Path real_path(const Path& path);

// These do not follow a link at the end of the path.
bool has_entry(const Path& path);
bool is_link(const Path& path);

// Whether a file can be renamed from one folder to the other.
bool is_on_same_mount(const Path& one, const Path& other);

// Why `path` is not a readable regular file of at most `max_size`; nothing if it is one.
std::optional<std::string> why_unreadable(const Path& path, Bytes max_size);

std::string read_file(const Path& path);
void write_file(const Path& path, std::string_view bytes);

void make_folders(const Path& path);

// In natural order; empty if the folder cannot be read.
std::vector<Path> list_folder(const Path& folder);

// Hidden files, and what editors and archivers leave about.
bool is_litter(const std::string& name);

// Why a folder that exists cannot be listed, or its entries not be opened; nothing if they can.
std::optional<std::string> why_unlistable(const Path& folder);

struct Listing {
    std::vector<Path> files;   // all that is neither a folder nor litter
    std::vector<Path> litter;  // not looked into
    Diagnostics errors;        // folders that cannot be read, or more entries than were asked for
};

// At any depth. Follows links, but never in a circle, and stops soon after `enough` files.
Listing walk_folder(const Path& folder, std::size_t enough = 100'000);

// The files of that, where it does no harm to miss some.
std::vector<Path> list_files(const Path& folder, std::size_t enough = 100'000);

// Removes whatever a program may have left, at any depth and with any modes. Never follows a link.
void empty_folder(const Path& folder);
void remove_tree(const Path& path);

// Both paths are absolute and normal. A folder is within itself.
bool is_within(const Path& path, const Path& folder);

// Absolute and normal, with links resolved in the folder's name but not in the file's own.
Path absolute_path(const Path& path);

// The shortest form that leads from the current folder to `path`.
std::string display_path(const Path& path);

std::string lowercase_extension(const Path& path);

// Of a file's bytes, or of the names and bytes of a folder's files. Zero for an empty path.
Digest digest_of_path(const Path& path);

}  // namespace grader
