#include "classwork/student_table.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {

std::vector<TableRow> rows_under(const Table& table, const Strings& titles) {
    std::vector<std::size_t> columns = all_indexes(titles.size());
    std::size_t first_row = 0;
    for (std::size_t row = 0; row < table.rows.size() && first_row == 0; ++row) {
        const Strings keys = transformed(table.rows[row].cells, name_key);
        const auto found = transformed(titles, [&](const std::string& title) {
            return static_cast<std::size_t>(std::ranges::find(keys, title) - keys.begin());
        });
        if (contains(found, keys.size())) continue;
        columns = found;
        first_row = row + 1;
    }
    std::vector<TableRow> rows;
    for (std::size_t row = first_row; row < table.rows.size(); ++row) {
        const Strings& all = table.rows[row].cells;
        const Strings cells = transformed(columns, [&](std::size_t column) {
            return column < all.size() ? composed(trim(replace_all(all[column], "\u00a0", " "))) : "";
        });
        if (!cells[1].empty() || !trim(all[0]).starts_with('#'))
            rows.push_back({cells, table.rows[row].line});
    }
    return rows;
}

std::optional<std::size_t> find_student(const std::vector<Student>& students, const std::string& name,
                                        std::string& why_not) {
    const std::string key = name_key(name);
    const std::string label = composed(name);
    std::vector<std::size_t> found;
    Strings labels;
    for (const Student& student : students) {
        if (student.label == label) return labels.size();
        const bool is_alike = !key.empty() && (contains_by(student.names, name_key, key) ||
                                               name_key(student.name + student.id) == key);
        if (student.id == name || contains(student.ids, name) || contains(student.accounts, name) || is_alike)
            found.push_back(labels.size());
        labels.push_back(student.label);
    }
    if (found.size() == 1 && !name.empty()) return found.front();
    why_not = found.size() < 2 ? "there is no student " + in_quotes(name) + did_you_mean(label, labels)
                               : in_quotes(name) + " may be " + labels[found[0]] + " or " + labels[found[1]];
    return std::nullopt;
}

std::optional<std::string> find_problem(const Strings& problems, const std::string& name,
                                        std::string& why_not) {
    if (contains(problems, name)) return name;
    for (const std::string& problem : problems) {
        if (lowercase(composed(problem)) == lowercase(name)) return problem;
    }
    why_not = "there is no problem " + in_quotes(name) + did_you_mean(name, problems);
    return std::nullopt;
}

}  // namespace grader::classwork
