#include "classwork/class_report.hpp"

#include <set>

#include "base/csv.hpp"
#include "classwork/names.hpp"
#include "sources/text.hpp"

namespace grader::classwork {
namespace {

// Flat, so that a problem's files are alike for everyone, wherever they lay. Returns the rows of info.csv.
std::string put_program(const HandedIn& handed, const Student& student, const Language& language,
                        const Path& folder, const std::string& home, UserFiles& files) {
    std::string rows;
    std::set<std::string> names;
    for (const WorkFile& file : handed.files) {
        Path own = Path(file.name).filename();
        if (lowercase_extension(own) == ".txt") own = own.stem();
        const Path name = home / Path(unused_file_name(own.stem().native(), lowercase_extension(own), names));
        files.put(folder / name, FileKind::student_source,
                  sources::clean_source(read_file(file.path), language).text);
        rows += csv_line({name, student.label, student.id});
    }
    return rows;
}

}  // namespace

void put_source_tree(const ClassWork& work, const Languages& languages, const Path& folder,
                     UserFiles& files) {
    std::set<std::string> taken{"info.csv"};
    const Strings homes = transformed(
        work.students, [&](const Student& one) { return unused_file_name(one.label, "", taken); });
    for (const auto& [problem, programs] : work.by_problem) {
        const Path own = folder / as_file_name(problem);
        files.replace_folder(own, FileKind::student_source);
        std::map<Path, std::string> lists;
        for (std::size_t i = 0; i < programs.size(); ++i) {
            const Language* language = language_named(languages, programs[i].program.language);
            if (language == nullptr || programs[i].files.empty()) continue;
            const Path root = own / as_file_name(language->name);
            lists[root] += put_program(programs[i], work.students[i], *language, root, homes[i], files);
        }
        for (const auto& [root, rows] : lists)
            files.put(root / "info.csv", FileKind::student_source,
                      csv_line({"filename", "full_name", "id"}) + rows);
    }
}

}  // namespace grader::classwork
