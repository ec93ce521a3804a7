#include <fmt/format.h>

#include "base/printable.hpp"
#include "booklet/page.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "model/statement_files.hpp"
#include "workflow/statement/pdf.hpp"
#include "workflow/statement/shown_samples.hpp"

namespace grader::cli {
namespace {

struct StatementOptions {
    Subject subject;
    MachineOptions machine;
    std::string out;
    std::string language;

    void declare(Flags& flags) {
        flags.text("-o,--out", out, "FILE", "The .html or .pdf file to write");
        flags.make_required();
        subject.declare_problems(flags);
        flags.text("--language", language, "CODE", "Take the translations in this language, such as ko");
        machine.declare(flags);
    }
};

std::vector<Path> statements_to_render(const Workspace& workspace, const std::string& language) {
    std::vector<Path> files;
    Diagnostics errors;
    for (const Problem& problem : workspace.problems) {
        const std::vector<Path> all = markdown_statements(problem);
        const Path* found =
            language.empty() && !all.empty() ? all.data() : find_by(all, statement_language, language);
        if (found != nullptr) {
            files.push_back(*found);
            continue;
        }
        errors.push_back({problem.origin.defined_at,
                          fmt::format("the problem {} has no statement in Markdown{}", problem.name,
                                      language.empty() ? "" : " in the language " + in_quotes(language)),
                          fmt::format(R"(List a file such as statement{}.md under "statement".)",
                                      language.empty() ? "" : "." + language)});
    }
    refuse_if_any(errors);
    return files;
}

Status render_statements(const StatementOptions& options) {
    const Output output;
    const std::string extension = lowercase_extension(options.out);
    if (extension != ".html" && extension != ".pdf")
        refuse("--out must end in .html or .pdf, not " + in_quotes(options.out));
    Workspace workspace = open_workspace(options.subject);
    const std::vector<Path> files = statements_to_render(workspace, options.language);
    Engine engine(workspace, options.machine);
    std::vector<workflow::Assignment> assignments = select_tests(workspace);
    for (workflow::Assignment& assignment : assignments)
        assignment.selected_tests = transformed(assignment.problem.rules.tests, &TestCase::is_sample);
    const auto prepared = workflow::prepare(engine.pool, assignments, engine.progress);

    judge::Worker& worker = engine.pool.worker();
    std::vector<booklet::Chapter> chapters;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        const Problem& problem = assignments[i].problem;
        // A statement may be written before the tests and the programs.
        chapters.push_back(booklet::make_chapter(problem, files[i], [&] {
            if (contains(assignments[i].selected_tests, true)) refuse_if_any(prepared[i].errors);
            return workflow::shown_samples(worker, problem, prepared[i]);
        }));
    }
    std::optional<std::string> cover;
    if (chapters.size() > 1 ||
        (options.subject.problems.empty() && workspace.problems.front().origin.is_config()))
        cover = workspace.title.empty() ? workspace.root.filename().string() : workspace.title;
    const std::string html = html_page(chapters, cover);
    UserFiles written;
    written.put(real_path(options.out), FileKind::statement,
                extension == ".pdf" ? workflow::print_pdf(worker, html) : html);
    commit_or_refuse(written);
    for (const booklet::Chapter& chapter : chapters) {
        for (const std::string& warning : chapter.warnings)
            report::tell(printable("warning: " + chapter.problem->name + ": " + warning) + "\n");
    }
    output.show(printable("Wrote " + count_of(chapters.size(), "statement") + " to " + options.out) + "\n");
    return Status::ok;
}

}  // namespace

Command statement_command() {
    return make_command("statement", "Render a problem's statement, or a booklet of all, as HTML or PDF",
                        "grader statement --out booklet.pdf", render_statements);
}

}  // namespace grader::cli
