#include "classwork/overrides.hpp"

#include <algorithm>
#include <array>

#include "base/printable.hpp"
#include "classwork/names.hpp"
#include "classwork/work_sources.hpp"

namespace grader::classwork {
namespace {

// Where the student, the problem and the file are, and the first row that has them.
struct OverrideColumns {
    std::array<std::size_t, 3> at{0, 1, 2};
    std::size_t first_row = 0;
};

OverrideColumns find_override_columns(const Table& table) {
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Strings titles = transformed(table.rows[row].cells, name_key);
        const auto column = [&](const char* title) {
            return static_cast<std::size_t>(std::find(titles.begin(), titles.end(), title) - titles.begin());
        };
        const std::array at{column("student"), column("problem"), column("file")};
        if (!contains(at, titles.size())) return {at, row + 1};
    }
    return {};
}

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

std::optional<std::size_t> find_student(const std::vector<Student>& students, const std::string& name,
                                        std::string& why_not) {
    const std::string key = name_key(name);
    const std::string label = composed(name);
    std::vector<std::size_t> found;
    Strings labels;
    for (const Student& student : students) {
        if (student.label == label) return labels.size();
        const bool is_alike = !key.empty() && contains_by(student.names, name_key, key);
        if (student.id == name || contains(student.ids, name) || is_alike) found.push_back(labels.size());
        labels.push_back(student.label);
    }
    if (found.size() == 1) return found.front();
    why_not = found.empty() ? "there is no student " + in_quotes(name) + did_you_mean(label, labels)
                            : in_quotes(name) + " may be " + labels[found[0]] + " or " + labels[found[1]];
    return std::nullopt;
}

std::vector<StatedFiles> read_overrides(const Table& table, const std::string& file,
                                        const std::vector<Student>& students, const Strings& problems,
                                        const Languages& languages, Diagnostics& errors) {
    const auto [at, first_row] = find_override_columns(table);
    std::vector<StatedFiles> stated(students.size());
    for (std::size_t row = first_row; row < table.rows.size(); ++row) {
        Strings cells = table.rows[row].cells;
        cells.resize(std::max(cells.size(), at.size()));
        for (std::string& cell : cells) cell = composed(trim(cell));
        const std::string& problem = cells[at[1]];
        const std::string name = replace_all(cells[at[2]], "\\", "/");
        if (problem.empty() && cells[0].starts_with('#')) continue;
        const auto known = std::ranges::find_if(problems, [&](const std::string& one) {
            return contains(problems, problem) ? one == problem
                                               : lowercase(composed(one)) == lowercase(problem);
        });
        std::string mistake;
        if (problem.empty() || name.empty()) {
            mistake = "expected a student, a problem and a file (or none), as in: Student 1,sum,hw1/first.py";
        } else if (known == problems.end()) {
            mistake = "there is no problem " + in_quotes(problem) + did_you_mean(problem, problems);
        } else if (const auto student = find_student(students, cells[at[0]], mistake)) {
            const WorkFile* chosen = lowercase(name) == "none"
                                         ? nullptr
                                         : find_stated_file(students[*student], name, languages, mistake);
            if (stated[*student].emplace(*known, chosen).first->second != chosen && mistake.empty())
                mistake = "an earlier row gives another file for this student and problem";
        }
        if (!mistake.empty()) errors.push_back({{file, table.rows[row].line}, mistake});
    }
    return stated;
}

}  // namespace grader::classwork
