#include "export/destination.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <memory>
#include <set>

#include "base/interrupt.hpp"
#include "base/utf8_locale.hpp"

namespace grader::exporting {
namespace {

namespace fs = std::filesystem;

// Holds what is being written, so that a failure leaves the destination as it was.
struct Staging {
    explicit Staging(const Path& parent) : folder(parent / fmt::format(".grader-export-{}", ::getpid())) {
        make_folders(folder);
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    Path folder;
};

void move_file(const Path& from, const Path& to) {
    make_folders(to.parent_path());
    if (::rename(from.c_str(), to.c_str()) != 0) throw_errno("cannot write " + to.string());
}

// Of a file's name and bytes, or of where a link leads.
std::string mark_of(const Path& file, const std::string& name) {
    Key key(name);
    if (is_symlink(file)) return key.add(read_symlink(file).native()).digest().hex();
    return is_file(file) ? key.add(digest_of_path(file)).digest().hex() : "neither";
}

void write_entries(const Files& files, const Path& folder) {
    for (const auto& [name, entry] : files) {
        throw_if_interrupted();
        const Path path = folder / name;
        make_folders(path.parent_path());
        const Path target = Path(entry.same_as).lexically_relative(Path(name).parent_path());
        // Some file systems have no links.
        if (!entry.same_as.empty() && ::symlink(target.c_str(), path.c_str()) == 0) continue;
        const Fd file = open_file(path, O_WRONLY | O_CREAT | O_EXCL, entry.is_executable ? 0777 : 0666);
        entry.data.for_each_chunk([&](std::string_view part) { write_all(file.get(), part, path); });
    }
}

// Without times, owners or links: the first two would change the bytes, and not every judge follows the last.
void write_zip(const Files& files, const Path& path) {
    const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) throw_errno("cannot write the zip file", archive_errno(zip.get()));
    };
    const Utf8Locale locale;
    check(archive_write_set_format_zip(zip.get()));
    check(archive_write_set_bytes_in_last_block(zip.get(), 1));
    check(archive_write_open_filename(zip.get(), path.c_str()));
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

class Replacement {
public:
    Replacement(const Path& destination, const Path& cache)
        : destination_(destination),
          record_(cache / "written" / Key("export").add(destination.native()).digest().hex()) {
        for (const std::string& mark : split_words(is_file(record_) ? read_file(record_) : ""))
            harmless_.insert(mark);
    }

    Diagnostics as_zip(const Files& files) {
        const Staging staging(destination_.parent_path());
        const Path made = staging.folder / "package";
        write_zip(files, made);
        note_new(made, "");
        if (exists(symlink_status(destination_)) && !harmless_.contains(mark_of(destination_, "")))
            return in_the_way(destination_);
        remember();
        move_file(made, destination_);
        return {};
    }

    Diagnostics as_folder(const Files& files) {
        if (exists(symlink_status(destination_)) && !is_folder(destination_)) return in_the_way(destination_);
        const Staging staging(destination_);
        write_entries(files, staging.folder);
        for (const auto& [name, entry] : files) note_new(staging.folder / name, name);
        std::vector<Path> old;
        for (fs::recursive_directory_iterator at(destination_), end; at != end; ++at) {
            if (at->path() == staging.folder) {
                at.disable_recursion_pending();
                continue;
            }
            const bool is_plain_folder = is_directory(at->symlink_status());
            if (!is_plain_folder &&
                !harmless_.contains(mark_of(at->path(), at->path().lexically_relative(destination_))))
                return in_the_way(at->path());
            old.push_back(at->path());
        }
        remember();
        for (; !old.empty(); old.pop_back()) fs::remove(old.back());
        for (const Path& entry : list_folder(staging.folder))
            move_file(entry, destination_ / entry.filename());
        return {};
    }

private:
    static Diagnostics in_the_way(const Path& path) {
        return {
            {{display_path(path)},
             "this file is in the way, and is not as an export left it; remove it, or choose another --out"}};
    }

    void note_new(const Path& file, const std::string& name) {
        harmless_.insert(marks_.emplace_back(mark_of(file, name)));
    }

    void remember() const {
        make_folders(record_.parent_path());
        replace_file(record_, join(marks_, "\n"));
    }

    Path destination_;
    Path record_;
    std::set<std::string> harmless_;  // the marks of the last export's files, and of this one's
    Strings marks_;                   // of this one's
};

}  // namespace

bool is_archive_name(const Path& path) {
    return contains(Strings{".zip", ".kpp"}, lowercase_extension(path));
}

Diagnostics write_package(const Files& files, const Path& destination, const Path& cache) {
    Replacement replacement(real_path(destination), cache);
    try {
        return is_archive_name(destination) ? replacement.as_zip(files) : replacement.as_folder(files);
    } catch (const fs::filesystem_error& error) {
        throw_errno("cannot write " + display_path(error.path1().empty() ? destination : error.path1()),
                    error.code().value());
    }
}

}  // namespace grader::exporting
