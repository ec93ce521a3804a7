// The one way to write a user's files. A command lists what it wants written, and commits it: all of it
// happens or none, whatever becomes of the grader or the disk. Only what the grader wrote and nobody has
// changed is replaced or deleted, and nothing that is read-only.
#pragma once

#include <map>

#include "base/provenance.hpp"

namespace grader {

class UserFiles {
public:
    struct File {
        FileKind kind = FileKind::users;
        Data data;
        bool is_executable = false;
        Path link_target;                // relative; `data` stands in where the file system has no links
        std::optional<Digest> replaces;  // what the file held when the command read it, to edit it
    };

    // A file that already has these bytes is left alone. A link at `path` is not followed.
    void put(const Path& path, File file);
    void put(const Path& path, FileKind kind, std::string text);

    // A new file that is the user's from then on.
    void create(const Path& path, std::string text);

    // Changes a file of anyone's, provided that it still holds `old_text`. Follows links.
    void edit(const Path& path, std::string_view old_text, std::string new_text);

    // Deletes a file of this kind, if it is there.
    void remove(const Path& path, FileKind kind);

    // The folder is to hold nothing but what is put in it.
    void replace_folder(const Path& folder, FileKind kind);

    // Returns the files that are in the way; then nothing was written. Throws if the machine fails.
    [[nodiscard]] Diagnostics commit();

private:
    struct Plan;

    Plan plan() const;
    std::vector<Path> existing_roots() const;

    std::map<Path, File> files_;
    std::map<Path, FileKind> removals_;
    std::map<Path, FileKind> folders_;
};

// Why a file of this kind may not be written there, whatever its new bytes; nothing if it may.
std::optional<std::string> why_not_replaceable(const Path& path, FileKind kind);

}  // namespace grader
