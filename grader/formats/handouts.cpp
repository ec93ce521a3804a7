#include "formats/handouts.hpp"

#include <algorithm>
#include <set>

#include "formats/syntax/node.hpp"

namespace grader::formats {
namespace {

constexpr Bytes max_statement_text = 4 * mib;
constexpr std::size_t max_statement_files = 200;

// Polygon lists files that only its full packages have, so one that is absent gets no note.
bool can_hand_out(Problem& problem, const Path& file) {
    std::error_code ignored;
    if (!exists(symlink_status(file, ignored))) return false;
    auto reason = why_unreadable(file, max_test_size);
    if (!reason && !is_within(real_path(file), problem.origin.folder)) reason = "it lies outside the package";
    if (reason && problem.origin.notes.size() < max_diagnostics)
        problem.origin.notes.push_back(display_path(file) + " is not handed to contestants: " + *reason);
    return !reason;
}

bool is_picture(const Path& file) {
    return contains(Strings{".png", ".jpg", ".jpeg", ".svg", ".gif", ".eps"}, lowercase_extension(file));
}

// LaTeX may leave out the extension, but \emph{solution} does not ask for solution.tex.
bool names_file(std::string_view text, const Path& name) {
    if (text.find(name.native()) != std::string::npos) return true;
    const std::string argument = "{" + Path(name).replace_extension().native() + "}";
    constexpr std::size_t longest_command = 200;
    for (auto at = text.find(argument); at != std::string::npos; at = text.find(argument, at + 1)) {
        if (is_picture(name)) return true;
        std::string_view before = text.substr(0, at).substr(at - std::min(at, longest_command));
        if (before.ends_with(']')) before = before.substr(0, before.rfind('['));
        if (before.ends_with('}')) before = before.substr(0, before.rfind('{'));
        for (const char* command : {"\\input", "\\include", "\\includegraphics", "\\illustration"}) {
            if (before.ends_with(command)) return true;
        }
    }
    return false;
}

}  // namespace

void hand_out_statements(Problem& problem, const std::vector<Path>& files, Parts wanted) {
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
            if (!contains(files, file) && !is_folder(file) && (wanted == Parts::all || is_picture(file)) &&
                names_file(text, file.lexically_relative(home)) && can_hand_out(problem, file))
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
