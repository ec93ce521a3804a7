#include "base/provenance.hpp"

#include <sys/xattr.h>

#include <algorithm>

#include "base/machine.hpp"

namespace grader {
namespace {

constexpr const char* tag_attribute = "user.grader.written";
constexpr std::string_view checksum_label = "grader:";
constexpr std::size_t hex_digest_size = 64;
constexpr Bytes max_text_after_checksum = 32;

std::string tag_of(FileKind kind, const Digest& content) {
    return Key("written").add(static_cast<std::int64_t>(kind)).add(content).digest().hex();
}

Digest digest_of_link(const Path& link) {
    std::error_code ignored;
    return Key("link").add(read_symlink(link, ignored).native()).digest();
}

// An empty file in the cache stands for the tag of a file that cannot hold its own.
Path tag_in_cache(const Path& file, const std::string& tag) {
    return cache_folder() / "written" / Key(file.native()).add(tag).digest().hex();
}

bool has_right_checksum(const Data& data, FileKind kind) {
    const Bytes tail_start = std::max<Bytes>(
        0, data.size() - max_text_after_checksum - Bytes{checksum_label.size() + hex_digest_size});
    const std::string tail = data.read(tail_start, data.size());
    const std::size_t label = tail.rfind(checksum_label);
    if (label == std::string::npos) return false;
    const std::size_t end = label + checksum_label.size() + hex_digest_size;
    return end <= tail.size() &&
           with_checksum(kind, data.read(0, tail_start + static_cast<Bytes>(label)), tail.substr(end))
               .ends_with(tail);
}

}  // namespace

void tag_as_written(const Path& staged, const Path& destination, FileKind kind) {
    if (kind == FileKind::users) return;
    const std::string tag = tag_of(kind, is_link(staged) ? digest_of_link(staged) : digest_of_path(staged));
    if (::lsetxattr(staged.c_str(), tag_attribute, tag.data(), tag.size(), 0) == 0) return;
    const Path record = tag_in_cache(destination, tag);
    make_folders(record.parent_path());
    write_file(record, "");
}

bool is_as_written(const Path& file, FileKind kind) {
    if (kind == FileKind::users) return false;
    if (is_link(file)) return is_file(tag_in_cache(file, tag_of(kind, digest_of_link(file))));
    if (why_unreadable(file, INT64_MAX)) return false;
    // Through one descriptor, since another grader may replace the file meanwhile.
    Fd opened = open_file(file, O_RDONLY);
    std::string stored(hex_digest_size, '\0');
    ::fgetxattr(opened.get(), tag_attribute, stored.data(), stored.size());
    const Data data = Data::from_fd(std::move(opened));
    const std::string tag = tag_of(kind, digest_of(data));
    return stored == tag || has_right_checksum(data, kind) || is_file(tag_in_cache(file, tag));
}

std::string with_checksum(FileKind kind, std::string_view before, std::string_view after) {
    const std::string checksum =
        tag_of(kind, Key("text").add(digest_of(before)).add(digest_of(after)).digest());
    return std::string(before).append(checksum_label).append(checksum).append(after);
}

}  // namespace grader
