#include "formats/syntax/zip_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/fd.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "base/utf8_locale.hpp"

namespace grader::formats {
namespace {

// Some Windows tools part folders with backslashes. Beside slashes, in a local code page, that byte is half
// of a character.
std::string with_slashes(const std::string& name) {
    return contains(name, '/') && !is_utf8(name) ? name : replace_all(name, "\\", "/");
}

class Unpacker {
public:
    Unpacker(const Path& archive, const Path& folder, const ZipRules& rules)
        : archive_(archive), folder_(folder), rules_(rules) {}

    Bytes written() const { return written_; }

    void run() {
        // The stated sizes come first, so that most oversized archives are refused before anything is
        // written.
        Bytes stated = 0;
        for_each_entry([&](archive_entry* entry, const Path& /*path*/) {
            check_size(stated += std::clamp<Bytes>(archive_entry_size(entry), 0, 2 * max_unpacked_size));
        });
        for_each_entry([&](archive_entry* entry, const Path& path) { unpack(entry, path); });
        // Links come last, so that nothing is ever written through one.
        for (const auto& [link, target] : links_) {
            throw_if_interrupted();
            if (real_path(link.parent_path()) != link.parent_path())
                refuse("the link " + name_of(link) + " lies behind another link");
            std::error_code ignored;
            create_directories(link.parent_path(), ignored);
            if (::symlink(target.c_str(), link.c_str()) != 0)
                refuse("the entry " + name_of(link) + " appears twice, or cannot be a link");
        }
        for (const auto& [link, target] : links_) {
            throw_if_interrupted();
            const bool stays_inside = is_within((link.parent_path() / target).lexically_normal(), folder_) &&
                                      is_within(real_path(link.parent_path() / target), folder_);
            if (!stays_inside) refuse("the link " + name_of(link) + " leads outside the package");
        }
        if (!links_.empty()) count_entries(folder_, 0);
    }

private:
    static constexpr std::size_t max_depth = 64;

    void check_count(std::size_t entries) const {
        if (entries > rules_.max_entries)
            refuse("it has more than the limit of " + count_of(rules_.max_entries, "file"));
    }

    // A few links to folders can stand for any number of files.
    std::size_t count_entries(const Path& folder, std::size_t depth) {
        const auto [known, is_new] = entry_counts_.try_emplace(folder);
        if (!is_new) return known->second;
        if (depth > 2 * max_depth) refuse("the links to " + name_of(folder) + " are nested too deeply");
        std::size_t count = 0;
        for (const Path& entry : list_folder(folder)) {
            throw_if_interrupted();
            check_count(count += 1 + (is_folder(entry) ? count_entries(real_path(entry), depth + 1) : 0));
        }
        return known->second = count;
    }

    std::string name_of(const Path& path) const {
        return in_quotes(path.lexically_relative(folder_).string());
    }

    void check_size(Bytes size) const {
        if (size > rules_.max_size)
            refuse("it unpacks to more than the limit of " + format_size(rules_.max_size));
    }

    [[noreturn]] void unreadable() const {
        const char* cause = archive_error_string(reader_.get());
        refuse("not a readable zip file: " + std::string(trim(cause != nullptr ? cause : "damaged")));
    }

    void for_each_entry(const auto& visit) {
        reader_.reset(archive_read_new());
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_filename(reader_.get(), archive_.c_str(), 64 * kib) != ARCHIVE_OK) unreadable();
        archive_entry* entry = nullptr;
        std::size_t count = 0;
        for (int status = 0; (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) unreadable();
            throw_if_interrupted();
            check_count(++count);
            const std::string name = with_slashes(archive_entry_pathname(entry));
            const Strings parts = split(name, '/');
            if (name.starts_with('/') || contains(parts, ".."))
                refuse("the entry " + in_quotes(name) + " leads outside the package");
            if (parts.size() > max_depth || name.size() > 1024)
                refuse("the entry " + in_quotes(name) + " is nested too deeply");
            visit(entry, (folder_ / name).lexically_normal());
        }
    }

    void unpack(archive_entry* entry, const Path& path) {
        if (!path.has_filename()) return;  // a folder, whatever its attributes say
        if (archive_entry_filetype(entry) == AE_IFLNK && archive_entry_symlink(entry) != nullptr &&
            !rules_.is_lenient)
            links_.emplace_back(path, archive_entry_symlink(entry));
        if (archive_entry_filetype(entry) != AE_IFREG) return;
        std::error_code ignored;
        create_directories(path.parent_path(), ignored);
        const Path second_name =
            path.parent_path() / (path.stem().string() + " (2)" + path.extension().string());
        const Fd file =
            try_open(rules_.is_lenient && is_file(path) ? second_name : path, O_WRONLY | O_CREAT | O_EXCL);
        if (!file && (errno == ENOSPC || errno == EDQUOT)) throw_errno("cannot write " + path.string());
        if (!file) refuse("the entry " + name_of(path) + " appears twice, or cannot be a file");
        char buffer[64 * kib];
        for (la_ssize_t count = 0; (count = archive_read_data(reader_.get(), buffer, sizeof buffer)) != 0;) {
            throw_if_interrupted();
            if (count < 0) unreadable();
            check_size(written_ += count);
            write_all(file.get(), {buffer, static_cast<std::size_t>(count)}, path);
        }
    }

    const Path& archive_;
    const Path& folder_;
    const ZipRules& rules_;
    const Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> reader_{nullptr, archive_read_free};
    std::vector<std::pair<Path, std::string>> links_;
    std::map<Path, std::size_t> entry_counts_;
    Bytes written_ = 0;
};

}  // namespace

Bytes unpack_zip(const Path& archive, const Path& folder, Diagnostics& errors, const ZipRules& rules) {
    Unpacker unpacker(archive, folder, rules);
    try {
        unpacker.run();
    } catch (const Refusal& refusal) {
        errors.push_back({{display_path(archive)}, refusal.errors.front().message});
    }
    return unpacker.written();
}

}  // namespace grader::formats
