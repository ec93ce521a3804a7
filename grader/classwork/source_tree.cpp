#include "classwork/source_tree.hpp"

#include <fmt/format.h>

#include <set>

#include "base/printable.hpp"
#include "classwork/names.hpp"
#include "sources/text.hpp"

namespace grader::classwork {
namespace {

constexpr std::string_view dolos_heading = "filename,full_name,id\n";

std::string dolos_cell(std::string_view text) {
    return '"' + replace_all(text, "\"", "\"\"") + '"';
}

// Every file in it is one that its info.csv lists.
bool is_earlier_tree(const Path& problem_folder) {
    if (is_file(problem_folder)) return false;
    for (const Path& language : list_folder(problem_folder)) {
        const Path list = language / "info.csv";
        const std::string listed = why_unreadable(list, gib) ? "" : read_file(list);
        if (!listed.starts_with(dolos_heading)) return false;
        for (const Path& file : list_files(language)) {
            if (file != list &&
                listed.find(dolos_cell(file.lexically_relative(language).native())) == std::string::npos)
                return false;
        }
    }
    return true;
}

// Flat, so that a problem's files are alike for everyone, wherever they lay.
std::string write_program(const HandedIn& handed, const Student& student, const Language& language,
                          const Path& folder, const std::string& home) {
    std::string rows;
    std::set<std::string> names;
    for (const WorkFile& file : handed.files) {
        Path own = Path(file.name).filename();
        if (lowercase_extension(own) == ".txt") own = own.stem();
        const Path name = home / Path(unused_file_name(own.stem().native(), lowercase_extension(own), names));
        make_folders(folder / home);
        write_file(folder / name, sources::clean_source(read_file(file.path), language).text);
        rows += fmt::format("{},{},{}\n", dolos_cell(name.native()), dolos_cell(as_file_name(student.label)),
                            dolos_cell(student.id));
    }
    return rows;
}

}  // namespace

void write_source_tree(const ClassWork& work, const Languages& languages, const Path& folder,
                       Diagnostics& errors) {
    for (const auto& [problem, programs] : work.by_problem) {
        const Path own = folder / as_file_name(problem);
        if (!is_earlier_tree(own))
            errors.push_back(
                {{display_path(own)}, "--sources would replace this, which holds other files than it wrote"});
    }
    if (!errors.empty()) return;
    std::set<std::string> taken{"info.csv"};
    Strings homes;
    for (const Student& student : work.students) homes.push_back(unused_file_name(student.label, "", taken));
    for (const auto& [problem, programs] : work.by_problem) {
        const Path own = folder / as_file_name(problem);
        remove_tree(own);
        std::map<Path, std::string> lists;
        for (std::size_t i = 0; i < programs.size(); ++i) {
            const Language* language = language_named(languages, programs[i].program.language);
            if (language == nullptr || programs[i].files.empty()) continue;
            const Path root = own / as_file_name(language->name);
            lists[root] += write_program(programs[i], work.students[i], *language, root, homes[i]);
        }
        for (const auto& [root, rows] : lists)
            write_file(root / "info.csv", std::string(dolos_heading) + rows);
    }
}

}  // namespace grader::classwork
