#include "formats/handouts.hpp"

#include <algorithm>
#include <set>

namespace grader::formats {
namespace {

constexpr Bytes max_statement_text = 4 * mib;
constexpr std::size_t max_statement_files = 200;

bool can_hand_out(const Problem& problem, const Path& file) {
    return !why_unreadable(file, max_test_size) && is_within(real_path(file), problem.origin.folder);
}

// LaTeX may leave out the extension.
bool names_file(const std::string& text, const Path& name) {
    return text.find(name.native()) != std::string::npos ||
           text.find("{" + Path(name).replace_extension().native() + "}") != std::string::npos;
}

}  // namespace

void hand_out_statements(Problem& problem, const std::vector<Path>& files) {
    std::vector<Path>& all = problem.authoring.statements;
    std::set<Path> parts;
    for (const Path& statement : files) {
        if (all.size() == max_statement_files || !can_hand_out(problem, statement)) continue;
        all.push_back(statement);
        if (lowercase_extension(statement) == ".pdf" || why_unreadable(statement, max_statement_text))
            continue;
        const std::string text = read_file(statement);
        const Path home = statement.parent_path();
        for (const Path& file :
             home == problem.origin.folder ? list_folder(home) : list_files(home, max_statement_files)) {
            if (!contains(files, file) && names_file(text, file.lexically_relative(home)) &&
                can_hand_out(problem, file))
                parts.insert(file);
        }
    }
    all.insert(all.end(), parts.begin(), parts.end());
}

void hand_out_attachments(Problem& problem, const std::vector<Path>& files) {
    for (const Path& file : files) {
        if (can_hand_out(problem, file)) problem.authoring.attachments.push_back(file);
    }
}

void read_kattis_handouts(Problem& problem) {
    for (TestCase& test : problem.rules.tests) test.is_sample = test.name.starts_with("sample/");
    std::vector<Path> statements;
    for (const char* folder : {"statement", "problem_statement"}) {
        for (const Path& file : list_folder(problem.origin.folder / folder)) {
            if (glob_matches("problem.*", file.filename()) &&
                contains(Strings{".md", ".tex", ".pdf"}, file.extension()))
                statements.push_back(file);
        }
    }
    const auto is_english = [](const Path& file) {
        return file.stem() == "problem" || file.stem() == "problem.en";
    };
    std::stable_partition(statements.begin(), statements.end(), is_english);
    hand_out_statements(problem, statements);
    hand_out_attachments(problem, list_files(problem.origin.folder / "attachments"));
}

}  // namespace grader::formats
