// What a package has for contestants. Editorials lie beside statements, so no folder is taken whole on trust.

#include <algorithm>
#include <set>

#include "formats/package_reader.hpp"

namespace grader::formats {
namespace {

constexpr Bytes max_statement_text = 4 * mib;
constexpr std::size_t max_statement_files = 200;

// Polygon lists files that only its full packages have, so one that is absent gets no note.
bool can_hand_out(PackageReader& package, const Path& file) {
    if (!has_entry(file)) return false;
    const auto reason = package.why_unusable(file);
    if (reason) package.note(display_path(file) + " is not handed to contestants: " + *reason);
    return !reason;
}

bool is_picture(const Path& file) {
    return contains(Strings{".png", ".jpg", ".jpeg", ".svg", ".gif", ".eps"}, lowercase_extension(file));
}

// LaTeX may leave out the extension, but \emph{solution} does not ask for solution.tex.
bool names_file(std::string_view text, const Path& name) {
    if (contains_text(text, name.native())) return true;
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

void PackageReader::hand_out_statements(const std::vector<Path>& files, Parts wanted) {
    std::vector<Path>& all = authoring.statements;
    std::set<Path> parts;
    for (const Path& statement : files) {
        if (all.size() == max_statement_files || !can_hand_out(*this, statement)) continue;
        all.push_back(statement);
        if (lowercase_extension(statement) == ".pdf") continue;
        const std::string text = text_or_empty(statement, max_statement_text);
        const Path home = statement.parent_path();
        for (const Path& file : home == root ? list_folder(home) : list_files(home, max_statement_files)) {
            if (!contains(files, file) && !is_folder(file) && (wanted == Parts::all || is_picture(file)) &&
                names_file(text, file.lexically_relative(home)) && can_hand_out(*this, file))
                parts.insert(file);
        }
    }
    all.insert(all.end(), parts.begin(), parts.end());
}

void PackageReader::hand_out_attachments(const std::vector<Path>& files) {
    for (const Path& file : files) {
        if (can_hand_out(*this, file)) authoring.attachments.push_back(file);
    }
}

}  // namespace grader::formats
