#include "classwork/overrides.hpp"

#include "base/printable.hpp"
#include "classwork/student_table.hpp"
#include "classwork/work_sources.hpp"

namespace grader::classwork {
namespace {

// By its whole name, or else by its end. Null after setting `why_not`.
const WorkFile* find_stated_file(const Student& student, const std::string& name, const Languages& languages,
                                 std::string& why_not) {
    Strings names;
    for (std::size_t later = student.hand_ins.size(); later > 0; --later) {
        const HandIn& work = student.hand_ins[later - 1];
        std::vector<const WorkFile*> found;
        for (const WorkSource& source : sources_in(work, languages)) {
            const std::string& own = names.emplace_back(source.file->name);
            if (own == name || work.export_name + "/" + own == name) return source.file;
            if (own.ends_with("/" + name)) found.push_back(source.file);
        }
        if (found.size() == 1) return found.front();
        if (found.size() > 1) break;
    }
    why_not = in_quotes(name) + " is not one of the sources of " + student.label + ": " +
              (names.empty() ? "there are none" : clip(join(names, ", "), 300));
    return nullptr;
}

}  // namespace

std::vector<StatedFiles> read_overrides(const Table& table, const std::string& file,
                                        const std::vector<Student>& students, const Strings& problems,
                                        const Languages& languages, Diagnostics& errors) {
    std::vector<StatedFiles> stated(students.size());
    for (const auto& [cells, line] : rows_under(table, {"student", "problem", "file"})) {
        const std::string name = replace_all(cells[2], "\\", "/");
        std::string mistake;
        if (cells[1].empty() || name.empty()) {
            mistake = "expected a student, a problem and a file (or none), as in: Student 1,sum,hw1/first.py";
        } else if (const auto problem = find_problem(problems, cells[1], mistake)) {
            if (const auto student = find_student(students, cells[0], mistake)) {
                const WorkFile* chosen = lowercase(name) == "none"
                                             ? nullptr
                                             : find_stated_file(students[*student], name, languages, mistake);
                if (stated[*student].emplace(*problem, chosen).first->second != chosen && mistake.empty())
                    mistake = "an earlier row gives another file for this student and problem";
            }
        }
        if (!mistake.empty()) errors.push_back({{file, line}, mistake});
    }
    return stated;
}

}  // namespace grader::classwork
