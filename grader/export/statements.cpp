#include "export/statements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "export/latex.hpp"

namespace grader::exporting {
namespace {

// Empty if the name has none.
std::string stated_language(const Path& file) {
    const std::string code = file.stem().extension();
    const bool fits = glob_matches(".[a-z][a-z]", code) || glob_matches(".[a-z][a-z]-[A-Z][A-Z]", code);
    static const std::map<std::string, std::string> names{
        {"english", "en"}, {"testo", "it"},   {"italian", "it"}, {"german", "de"},   {"french", "fr"},
        {"spanish", "es"}, {"russian", "ru"}, {"korean", "ko"},  {"japanese", "ja"}, {"chinese", "zh"}};
    if (fits) return code.substr(1);
    const auto found = names.find(file.stem() == "problem" ? file.parent_path().filename() : file.stem());
    return found != names.end() ? found->second : "";
}

// A judge puts the title above the statement by itself.
std::string without_title(const std::string& markdown) {
    const std::string_view text = trim(markdown);
    if (!text.starts_with("# ")) return markdown;
    return std::string(trim(text.substr(std::min(text.find('\n'), text.size())))) + "\n";
}

std::string with_problem_name(const std::string& latex, const std::string& title) {
    const std::string line = fmt::format("\\problemname{{{}}}", latex_text(title));
    const std::string named = replace_all(latex, "\\problemname{}", line);
    return contains_text(named, "\\problemname") ? named : line + "\n\n" + named;
}

// Markdown becomes LaTeX, which is all that the tools for either version of the format take. Returns the
// extension under which it goes into the package, and its text. No extension if it cannot.
std::pair<std::string, std::string> as_kattis_statement(Draft& draft, const Path& file) {
    const std::string extension = lowercase_extension(file);
    if (extension == ".pdf") return {extension, read_file(file)};
    if (!contains(Strings{".md", ".markdown", ".txt", ".tex"}, extension)) return {};
    Substitutions constants = draft.rules.constants;
    for (const auto& [name, value] : draft.rules.constants)
        constants.emplace_back("\\constant" + name.substr(1, name.size() - 2), value);
    const std::string text = substitute(clean_text(read_file(file)).value_or(""), constants);

    // The format takes only the body of a document.
    if (contains_any(text, {"\\begin{document}", "\\begin{problem}"})) return {};
    return {".tex", with_problem_name(extension == ".tex" ? text : latex_from_markdown(without_title(text)),
                                      title_of(draft.problem))};
}

bool has_namesakes(const std::vector<Path>& files) {
    std::map<Path, Path> by_name;
    return std::ranges::any_of(files, [&](const Path& file) {
        const auto [first, is_new] = by_name.emplace(file.filename(), file);
        return !is_new && digest_of_path(first->second) != digest_of_path(file);
    });
}

Path common_folder(const std::vector<Path>& files) {
    Path folder = files.front().parent_path();
    for (const Path& file : files) {
        while (folder.has_relative_path() && !is_within(file, folder)) folder = folder.parent_path();
    }
    return folder;
}

}  // namespace

std::map<std::string, Path> statement_files(const Problem& problem) {
    std::map<std::string, Path> files;
    for (const Path& file : problem.authoring.statements) {
        const Path home = problem.authoring.statements.front().parent_path();
        const Path name = is_within(file, home) ? file.lexically_relative(home) : file.filename();
        files.emplace(files.contains(name) ? file.parent_path().filename() / name : name, file);
    }
    return files;
}

std::string statement_language(const Path& file) {
    return stated_language(file).empty() ? "en" : stated_language(file);
}

bool is_translation(const Path& file, const Path& main) {
    return file.stem() == main.stem() || !stated_language(file).empty();
}

Strings write_kattis_statements(Draft& draft) {
    const std::vector<Path>& all = draft.problem.authoring.statements;
    const std::string folder = draft.is_legacy() ? "problem_statement/" : "statement/";
    Strings languages;
    std::set<Path> written;
    for (const Path& file : all) {
        const std::string language = statement_language(file);
        if (!is_translation(file, all.front()) || contains(languages, language)) continue;
        const auto [extension, text] = as_kattis_statement(draft, file);
        if (extension.empty()) continue;
        if (extension == ".pdf" && draft.is_legacy()) draft.warn("Kattis itself takes no statement as PDF");
        draft.add_text(fmt::format("{}problem.{}{}", folder, language, extension), text);
        languages.push_back(language);
        written.insert(file);
    }
    for (const auto& [name, file] : statement_files(draft.problem)) {
        // A judge would take another problem.* for a second statement.
        if (!written.contains(file))
            draft.add(fmt::format("{}{}{}", folder, name.starts_with("problem.") ? "original-" : "", name),
                      {Data::from_file(file)});
    }
    if (!languages.empty()) return languages;
    draft.warn(fmt::format("{}, so the one that the format demands has only the title",
                           all.empty()
                               ? "the problem has no statement"
                               : "the statement is not Markdown, PDF or the body of a LaTeX document"));
    draft.add_text(folder + "problem.en.tex", with_problem_name("", title_of(draft.problem)));
    return {"en"};
}

void warn_of_editorial(Draft& draft) {
    for (const Path& file : draft.problem.authoring.statements) {
        const std::string text = why_unreadable(file, mib) ? "" : read_file(file);
        for (const Solution& solution : draft.problem.authoring.solutions) {
            // A statement may well say what to call the file that is handed in.
            const Path name = solution.program.file.filename();
            if (solution.expectation.accepted_everywhere() || !name.has_extension() ||
                !contains_text(text, name.native()))
                continue;
            return draft.warn(fmt::format("{} speaks of {}; check that it gives no solution away",
                                          display_path(file), name.native()));
        }
    }
}

void add_attachments(Draft& draft, const std::string& folder) {
    const std::vector<Path>& files = draft.problem.authoring.attachments;
    const std::optional<Path> home =
        has_namesakes(files) ? std::optional(common_folder(files)) : std::nullopt;
    for (const Path& file : files) {
        std::string name = home ? file.lexically_relative(*home) : file.filename();
        // A judge's folder of attachments has no subfolders.
        if (!folder.empty()) std::ranges::replace(name, '/', '-');
        const Data data = Data::from_file(file);
        draft.add(folder + name, {data, data.read(0, 2) == "#!"});
    }
}

std::map<std::string, Path> sample_stand_ins(const Problem& problem, const TestCase& test) {
    std::map<std::string, Path> files;
    if (!problem.origin.is_package() || test.input.extension() != ".in") return files;
    for (const char* extension :
         {".interaction", ".out", ".in.statement", ".ans.statement", ".in.download", ".ans.download"}) {
        const Path file = Path(test.input).replace_extension().concat(extension);
        if (is_file(file) && is_within(real_path(file), problem.origin.folder)) files[extension] = file;
    }
    return files;
}

}  // namespace grader::exporting
