#include "formats/syntax/zip_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>

#include "base/fd.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"

namespace grader::formats {
namespace {

struct Refused {
    std::string cause;
};

// libarchive gives no name at all for one that the current locale cannot spell.
class Utf8Locale {
public:
    Utf8Locale() : locale_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(locale_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(before_);
        if (locale_ != nullptr) ::freelocale(locale_);
    }

private:
    locale_t locale_;
    locale_t before_;
};

class Unpacker {
public:
    Unpacker(const Path& archive, const Path& folder) : archive_(archive), folder_(folder) {}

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
            if (real_path(link.parent_path()) != link.parent_path())
                throw Refused{"the link " + name_of(link) + " lies behind another link"};
            make_folders(link.parent_path());
            if (::symlink(target.c_str(), link.c_str()) != 0)
                throw Refused{"the entry " + name_of(link) + " appears twice"};
        }
        for (const auto& [link, target] : links_) {
            const bool stays_inside = is_within((link.parent_path() / target).lexically_normal(), folder_) &&
                                      is_within(real_path(link.parent_path() / target), folder_);
            if (!stays_inside) throw Refused{"the link " + name_of(link) + " leads outside the package"};
        }
    }

private:
    std::string name_of(const Path& path) const {
        return in_quotes(path.lexically_relative(folder_).string());
    }

    static void check_size(Bytes size) {
        if (size > max_unpacked_size)
            throw Refused{"it unpacks to more than the limit of " + format_size(max_unpacked_size)};
    }

    [[noreturn]] void unreadable() const {
        const char* cause = archive_error_string(reader_.get());
        throw Refused{"not a readable zip file: " + std::string(trim(cause != nullptr ? cause : "damaged"))};
    }

    template <typename Visit>
    void for_each_entry(const Visit& visit) {
        reader_.reset(archive_read_new());
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_filename(reader_.get(), archive_.c_str(), 64 * kib) != ARCHIVE_OK) unreadable();
        archive_entry* entry = nullptr;
        std::size_t count = 0;
        for (int status = 0; (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) unreadable();
            if (++count > max_archive_entries)
                throw Refused{"it has more than the limit of " + count_of(max_archive_entries, "file")};
            const std::string name = replace_all(archive_entry_pathname(entry), "\\", "/");
            const Strings parts = split(name, '/');
            if (name.starts_with('/') || contains(parts, ".."))
                throw Refused{"the entry " + in_quotes(name) + " leads outside the package"};
            if (parts.size() > 64 || name.size() > 1024)
                throw Refused{"the entry " + in_quotes(name) + " is nested too deeply"};
            visit(entry, (folder_ / name).lexically_normal());
        }
    }

    void unpack(archive_entry* entry, const Path& path) {
        if (archive_entry_filetype(entry) == AE_IFLNK && archive_entry_symlink(entry) != nullptr)
            links_.emplace_back(path, archive_entry_symlink(entry));
        if (archive_entry_filetype(entry) != AE_IFREG) return;
        std::error_code ignored;
        create_directories(path.parent_path(), ignored);
        const Fd file = try_open(path, O_WRONLY | O_CREAT | O_EXCL);
        if (!file && (errno == ENOSPC || errno == EDQUOT)) throw_errno("cannot write " + path.string());
        if (!file) throw Refused{"the entry " + name_of(path) + " appears twice, or cannot be a file"};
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
    const Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> reader_{nullptr, archive_read_free};
    std::vector<std::pair<Path, std::string>> links_;
    Bytes written_ = 0;
};

}  // namespace

void unpack_zip(const Path& archive, const Path& folder, Diagnostics& errors) {
    try {
        Unpacker(archive, folder).run();
    } catch (const Refused& refused) {
        errors.push_back({{display_path(archive)}, refused.cause});
    }
}

}  // namespace grader::formats
