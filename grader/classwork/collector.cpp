#include "classwork/collector.hpp"

#include <algorithm>
#include <map>

#include "base/interrupt.hpp"
#include "classwork/platforms.hpp"
#include "formats/syntax/zip_file.hpp"

namespace grader::classwork {
namespace {

// These hold sources that the student did not write.
bool is_made_by_tools(const Path& folder) {
    const std::string name = folder.filename();
    const bool is_dotnet_output =
        (name == "obj" || name == "bin") &&
        contains_by(list_folder(folder.parent_path()), lowercase_extension, ".csproj");
    return contains(Strings{"node_modules", "site-packages", "CMakeFiles"}, name) || is_dotnet_output ||
           name.starts_with("cmake-build-") || is_file(folder / "pyvenv.cfg");
}

}  // namespace

bool is_archive(const Path& file) {
    return contains(Strings{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".egg", ".alz"},
                    lowercase_extension(file));
}

void Collector::add_folder(const Path& folder, bool is_temporary) {
    const Path root = real_path(folder);
    // A second folder, as when the name is spelt in two ways.
    const std::string prefix = work_.files.empty() ? "" : "again/";
    if (is_temporary) work_.unpacked.emplace_back(root, prefix);
    walk(root, root, prefix, 0);
}

void Collector::add_loose_file(const Path& file, const std::string& name) {
    std::error_code error;
    if (is_symlink(file, error)) return work_.troubles.push_back(name + ": it is a link");
    if (const auto reason = why_unreadable(file, max_unpacked_work))
        return work_.troubles.push_back(name + ": " + *reason);
    if (is_litter(name)) return;
    if (loose_folder_.empty()) work_.unpacked.emplace_back(loose_folder_ = new_root(), "");
    std::string prefix;
    Path root = loose_folder_;
    if (is_file(root / name)) work_.unpacked.emplace_back(root = new_root(), prefix = "again/");
    if (!copy_file(file, root / name, error)) {
        if (error == std::errc::filename_too_long)
            return work_.troubles.push_back(name + ": its name is too long");
        throw_errno("cannot copy " + file.string(), error.value());
    }
    add_file({root / name, prefix + name, root, true}, 0);
}

void Collector::restore_first_names() {
    std::map<Path, std::vector<WorkFile*>> by_first_name;
    for (WorkFile& file : work_.files) {
        if (file.root != loose_folder_) continue;
        // The mark stands before the first dot, or before the last.
        const std::string name = file.path.filename();
        std::size_t dot = std::min(name.find('.'), name.size());
        if (without_copy_mark(name.substr(0, dot)).size() == dot) dot = file.path.stem().native().size();
        by_first_name[file.root / (without_copy_mark(name.substr(0, dot)) + name.substr(dot))].push_back(
            &file);
    }
    for (const auto& [first_name, files] : by_first_name) {
        std::error_code exists;
        if (files.size() == 1 && copy_file(files.front()->path, first_name, exists))
            files.front()->first_name = first_name;
    }
}

void Collector::walk(const Path& root, const Path& folder, const std::string& prefix, std::size_t zips) {
    throw_if_interrupted();
    if (const auto reason = why_unlistable(folder))
        return work_.troubles.push_back(prefix.empty() ? *reason : prefix + ": " + *reason);
    // Files come first, so that a huge folder cannot push them beyond the limit.
    std::vector<Path> entries = list_folder(folder);
    std::stable_partition(entries.begin(), entries.end(),
                          [](const Path& entry) { return !is_folder(entry); });
    for (const Path& entry : entries) {
        if (is_litter(entry.filename())) continue;
        if (++entries_ == max_work_files + 1)
            work_.troubles.push_back("only the first " + count_of(max_work_files, "file") +
                                     " were looked at");
        if (entries_ > max_work_files) return;
        const std::string name = prefix + names_.decode(entry.filename().native());
        if (!is_folder(entry)) {
            add_file({entry, name, root, folder == root && zips == 0}, zips);
        } else if (is_link(entry)) {
            work_.troubles.push_back(name + ": it is a link to a folder");
        } else if (!is_made_by_tools(entry)) {
            walk(root, entry, name + "/", zips);
        }
    }
}

void Collector::add_file(WorkFile file, std::size_t zips) {
    if (!is_archive(file.path)) return work_.files.push_back(std::move(file));
    if (lowercase_extension(file.path) != ".zip")
        return work_.troubles.push_back(file.name + ": only zip archives are opened");
    if (zips == max_zip_nesting)
        return work_.troubles.push_back(file.name + ": it lies within too many zips");
    if (!is_file(file.path) || !is_within(real_path(file.path), file.root))
        return work_.troubles.push_back(file.name + ": it is not a file of the student's own");
    const Path root = new_root();
    Diagnostics errors;
    const Bytes room = std::max<Bytes>(max_unpacked_work - unpacked_, 0);
    unpacked_ += formats::unpack_zip(file.path, root, errors, {room, 5 * max_work_files, true});
    if (!errors.empty()) {
        remove_tree(root);
        return work_.troubles.push_back(file.name + ": " + errors.front().message);
    }
    work_.unpacked.emplace_back(root, file.name + "/");
    walk(root, root, file.name + "/", zips + 1);
}

Path Collector::new_root() {
    Path root = scratch_ / std::to_string(++roots_);
    make_folders(root);
    return root;
}

}  // namespace grader::classwork
