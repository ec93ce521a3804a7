#include "formats/config/trust.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/machine.hpp"

namespace grader::formats {
namespace {

// Under sudo, root acts for the user who called it.
bool is_this_user(uid_t owner) {
    return owner == ::geteuid() ||
           (::geteuid() == 0 && environment_variable("SUDO_UID") == std::to_string(owner));
}

// The entry itself and, if that is a link, what it leads to.
std::vector<struct stat> entry_and_target(const Path& file) {
    std::vector<struct stat> found;
    struct stat status {};
    if (::lstat(file.c_str(), &status) == 0) found.push_back(status);
    if (S_ISLNK(status.st_mode) && ::stat(file.c_str(), &status) == 0) found.push_back(status);
    return found;
}

std::string belongs_to(const std::string& what, uid_t owner) {
    return fmt::format("{} belongs to another user (uid {})", what, owner);
}

}  // namespace

std::optional<std::string> why_not_own(const Path& file) {
    for (const struct stat& status : entry_and_target(file)) {
        if (!is_this_user(status.st_uid)) return belongs_to("it", status.st_uid);
        if (!S_ISLNK(status.st_mode) && (status.st_mode & S_IWOTH) != 0) return "anyone may write it";
    }
    for (const Path& folder : {file.parent_path(), real_path(file).parent_path()}) {
        struct stat status {};
        if (::stat(folder.c_str(), &status) != 0) continue;
        const std::string name = "the folder " + folder.string();
        if (status.st_uid != 0 && !is_this_user(status.st_uid)) return belongs_to(name, status.st_uid);
        // In a sticky folder, only a file's owner can replace it.
        if ((status.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH) return "anyone may write " + name;
    }
    return std::nullopt;
}

std::optional<std::string> why_planted(const Path& file, const Path& chosen) {
    struct stat folder {};
    if (::stat(chosen.c_str(), &folder) != 0 || (folder.st_mode & S_IWOTH) == 0) return std::nullopt;
    for (const struct stat& status : entry_and_target(file)) {
        if (status.st_uid != folder.st_uid && !is_this_user(status.st_uid))
            return belongs_to("it", status.st_uid) + ", and anyone may write the folder " + chosen.string();
    }
    return std::nullopt;
}

bool is_trusted_folder(const Path& folder, const Strings& trusted) {
    return std::ranges::any_of(trusted, [&](const std::string& name) {
        const Path entry = name;
        if (entry.filename() != "*") return entry == folder;
        return entry == "*" || is_within(folder.parent_path(), entry.parent_path());
    });
}

}  // namespace grader::formats
