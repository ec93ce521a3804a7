#include "export/destination.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "base/interrupt.hpp"
#include "base/utf8_locale.hpp"

namespace grader::exporting {
namespace {

// Without times, owners or links: the first two would change the bytes, and not every judge follows the last.
void write_zip(const Files& files, const Fd& file) {
    const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) throw_errno("cannot write the zip file", archive_errno(zip.get()));
    };
    const Utf8Locale locale;
    check(archive_write_set_format_zip(zip.get()));
    check(archive_write_set_bytes_in_last_block(zip.get(), 1));
    check(archive_write_open_fd(zip.get(), file.get()));
    for (const auto& [name, entry] : files) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                              archive_entry_free);
        archive_entry_set_pathname(header.get(), name.c_str());
        archive_entry_set_mode(header.get(), AE_IFREG | (entry.is_executable ? 0755 : 0644));
        archive_entry_set_size(header.get(), entry.data.size());
        check(archive_write_header(zip.get(), header.get()));
        entry.data.for_each_chunk([&](std::string_view part) {
            throw_if_interrupted();
            const la_ssize_t written = archive_write_data(zip.get(), part.data(), part.size());
            check(written < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
        });
    }
    check(archive_write_close(zip.get()));
}

}  // namespace

bool is_archive_name(const Path& path) {
    return contains(Strings{".zip", ".kpp"}, lowercase_extension(path));
}

Data zip_of(const Files& files, const Path& scratch_file) {
    Fd zip = open_file(scratch_file, O_RDWR | O_CREAT | O_EXCL);
    write_zip(files, zip);
    return Data::from_fd(std::move(zip));
}

void put_package(const Files& files, const Path& destination, const Path& scratch, UserFiles& written) {
    if (is_archive_name(destination))
        return written.put(real_path(destination),
                           {FileKind::package, zip_of(files, scratch / "whole-package.zip")});
    const Path folder = real_path(destination);
    written.replace_folder(folder, FileKind::package);
    for (const auto& [name, entry] : files) {
        const Path target =
            entry.same_as.empty() ? Path() : Path(entry.same_as).lexically_relative(Path(name).parent_path());
        written.put(folder / name, {FileKind::package, entry.data, entry.is_executable, target});
    }
}

}  // namespace grader::exporting
