#include <charconv>

#include "booklet/chapter.hpp"

namespace grader::booklet {
namespace {

// By its bytes, so that no test or solution gets into a page under a picture's name.
std::string media_type_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
    if (bytes.starts_with("GIF8")) return "image/gif";
    if (bytes.starts_with("RIFF") && contains_text(bytes.substr(0, 12), "WEBP")) return "image/webp";
    return contains_text(bytes.substr(0, 4 * kib), "<svg") ? "image/svg+xml" : "";
}

}  // namespace

std::string without_percent_escapes(std::string_view address) {
    std::string name;
    for (std::size_t i = 0; i < address.size(); ++i) {
        unsigned code = 0;
        const char* digits = address.data() + i + 1;
        const bool is_escape = address[i] == '%' && i + 2 < address.size() &&
                               std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code > 0;
        name += is_escape ? static_cast<char>(code) : address[i];
        i += is_escape ? 2 : 0;
    }
    return name;
}

std::optional<Picture> find_picture(const Path& statement, const std::string& address, std::string& why_not) {
    const Path folder = statement.parent_path();
    const Path file = (folder / (has_entry(folder / address) ? address : without_percent_escapes(address)))
                          .lexically_normal();
    if (contains_text(address, "://") || !is_within(file, folder) ||
        !is_within(real_path(file), real_path(folder))) {
        why_not = "it must lie in the statement's own folder";
        return std::nullopt;
    }
    why_not = why_unreadable(file, max_chapter_size).value_or("");
    if (!why_not.empty()) return std::nullopt;
    Picture picture{file, "", read_file(file)};
    picture.media_type = media_type_of(picture.bytes);
    if (!picture.media_type.empty()) return picture;
    why_not = "it is not PNG, JPEG, GIF, WebP or SVG";
    return std::nullopt;
}

}  // namespace grader::booklet
