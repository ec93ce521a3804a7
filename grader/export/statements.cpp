#include "export/statements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "booklet/markdown.hpp"
#include "booklet/page.hpp"
#include "export/latex.hpp"
#include "workflow/statement/pdf.hpp"

namespace grader::exporting {
namespace {

// What cannot be shown changes no score, so the package is made without it.
std::optional<std::string> unless_refused(Draft& draft, const std::string& loss,
                                          const std::function<std::string()>& make) {
    try {
        return make();
    } catch (const Refusal& refusal) {
        for (const Diagnostic& error : refusal.errors) draft.warn(loss + ": " + headline_of(error));
        return std::nullopt;
    }
}

booklet::Chapter chapter_of(Draft& draft, const Path& file, bool with_samples) {
    const booklet::Samples samples = [&] {
        return workflow::shown_samples(draft.worker, draft.problem, draft.prepared);
    };
    booklet::Chapter chapter = booklet::make_chapter(draft.problem, file, with_samples ? samples : nullptr);
    for (const std::string& warning : chapter.warnings) draft.warn(warning);
    return chapter;
}

std::optional<std::string> page_of(Draft& draft, const Path& file) {
    const auto render = [&] { return booklet::html_page({chapter_of(draft, file, true)}, std::nullopt); };
    // These packages have the statement in no other form.
    if (draft.format == Format::domjudge || draft.format == Format::cms) return render();
    return unless_refused(draft, "the statement is not rendered", render);
}

// DOMjudge shows only a file of this name.
void add_statement_for_domjudge(Draft& draft) {
    const std::vector<PdfStatement> pdfs = pdf_statements(draft, 1);
    if (!pdfs.empty()) return draft.add("problem.pdf", {pdfs.front().data});
    for (const Path& file : draft.problem.authoring.statements) {
        const std::string extension = lowercase_extension(file);
        if ((extension == ".html" || extension == ".txt") && draft.is_legacy() &&
            is_translation(file, draft.problem.authoring.statements.front()))
            return draft.add("problem" + extension, {Data::from_file(file)});
    }
    if (draft.format != Format::domjudge) return;
    const std::vector<Path> sources = markdown_statements(draft.problem);
    const auto page = sources.empty() ? std::nullopt : page_of(draft, sources.front());
    if (page) return draft.add_text("problem.html", *page);
    draft.warn(R"(DOMjudge will show no statement; list one in Markdown or as PDF under "statement")");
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
    if (is_markdown(file) || extension == ".txt")
        return {".tex", with_problem_name(latex_from_markdown(chapter_of(draft, file, false).body),
                                          title_of(draft.problem))};
    if (extension != ".tex") return {};
    const std::string text = with_constants(draft.problem, clean_text(read_file(file)).value_or(""));

    // The format takes only the body of a document.
    if (contains_any(text, {"\\begin{document}", "\\begin{problem}"})) return {};
    return {".tex", with_problem_name(text, title_of(draft.problem))};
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
    std::vector<Path> all = problem.authoring.statements;
    for (const Path& file : markdown_statements(problem)) {
        std::string ignored;
        for (const std::string& address :
             booklet::picture_addresses(why_unreadable(file, mib) ? "" : read_file(file))) {
            if (const auto picture = booklet::find_picture(file, address, ignored))
                add_new(all, picture->file);
        }
    }
    for (const Path& file : all) {
        const Path home = problem.authoring.statements.front().parent_path();
        const Path name = is_within(file, home) ? file.lexically_relative(home) : file.filename();
        files.emplace(files.contains(name) ? file.parent_path().filename() / name : name, file);
    }
    return files;
}

Data text_for_contestants(Draft& draft, const Path& file) {
    Data data = Data::from_file(file);
    if (!is_markdown(file) || !contains_text(decode_text(data.read(0, mib), "").text, "{{")) return data;
    return Data::of(chapter_of(draft, file, true).markdown());
}

std::vector<PdfStatement> pdf_statements(Draft& draft, std::size_t enough) {
    const std::vector<Path>& all = draft.problem.authoring.statements;
    const std::vector<Path> own = filtered(all, [&](const Path& file) {
        return lowercase_extension(file) == ".pdf" && is_translation(file, all.front());
    });
    const std::vector<Path> sources = markdown_statements(draft.problem);
    std::vector<PdfStatement> pdfs;
    for (const Path& file : all) {
        if (pdfs.size() == enough || !(contains(own, file) || contains(sources, file))) continue;
        // statement.pdf is in the language of statement.md.
        const Path* source = find_by(sources, &Path::stem, file.stem());
        const std::string language = statement_language(source != nullptr ? *source : file);
        if (contains_by(pdfs, &PdfStatement::language, language)) continue;
        if (contains(own, file)) pdfs.push_back({language, Data::from_file(file)});
        if (contains_by(own, &Path::stem, file.stem()) || contains_by(own, statement_language, language))
            continue;
        const auto page = page_of(draft, file);
        const auto print = [&] { return workflow::print_pdf(draft.worker, page.value_or("")); };
        if (const auto pdf =
                page ? unless_refused(draft, "the statement is not printed", print) : std::nullopt)
            pdfs.push_back({language, Data::of(*pdf)});
    }
    return pdfs;
}

void complete_handout(Draft& draft) {
    if (!draft.package.refusals.empty()) return;
    Files& files = draft.package.files;
    for (const auto& [name, file] : statement_files(draft.problem))
        files[name] = {text_for_contestants(draft, file)};
    for (const std::size_t test :
         std::holds_alternative<Interactive>(draft.rules.task) ? draft.samples() : Indexes{}) {
        const std::string name =
            "tests/" + plain_name(name_of_original(draft.rules.tests[test])) + ".interaction";
        if (files.contains(name)) continue;
        if (const auto dialogue = sample_dialogue(draft, test)) draft.add_text(name, *dialogue);
    }
    for (const PdfStatement& pdf : pdf_statements(draft)) {
        const auto is_it = [&](const auto& file) {
            return file.second.data.size() == pdf.data.size() &&
                   digest_of(file.second.data) == digest_of(pdf.data);
        };
        if (std::ranges::none_of(files, is_it))
            files.emplace("statement." + pdf.language + ".pdf", Entry{pdf.data});
    }
}

std::optional<std::string> sample_dialogue(Draft& draft, std::size_t test) {
    return unless_refused(draft, "a dialogue is left out", [&] {
        return workflow::dialogue_of(draft.worker, draft.problem, draft.prepared, test);
    });
}

Strings write_kattis_statements(Draft& draft) {
    const std::vector<Path>& all = draft.problem.authoring.statements;
    const std::string folder = draft.is_legacy() ? "problem_statement/" : "statement/";
    add_statement_for_domjudge(draft);
    if (draft.format == Format::domjudge) return {};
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
                      {text_for_contestants(draft, file)});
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

}  // namespace grader::exporting
