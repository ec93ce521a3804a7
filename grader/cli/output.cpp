#include "cli/output.hpp"

#include <algorithm>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/printable.hpp"
#include "cli/actions.hpp"

namespace grader::cli {
namespace {

// A reader that has seen enough, such as head, is no failure.
void write_stream(int fd, const std::string& text) {
    try {
        write_all(fd, safe_for_log(text), "the output");
    } catch (const MachineError&) {
        if (errno != EPIPE) throw;
    }
}

// Where the links at `name` lead. Empty for a pipe, a device, or a descriptor such as /dev/stdout.
Path file_behind(const std::string& name) {
    constexpr int max_links = 40;
    Path path = absolute_path(name);
    for (int links = 0; is_link(path) && links < max_links; ++links) {
        if (is_within(path, "/proc")) return {};
        path = absolute_path(path.parent_path() / read_symlink(path));
    }
    return has_entry(path) && !is_file(path) && !is_folder(path) && !is_link(path) ? Path() : path;
}

bool is_empty_test(const Path& file) {
    const std::string extension = lowercase_extension(file);
    const auto has_twin = [&](const char* other) { return is_file(Path(file).replace_extension(other)); };
    return !why_unreadable(file, 0) &&
           (extension == ".in" ? has_twin(".out") || has_twin(".ans")
                               : contains(Strings{".out", ".ans"}, extension) && has_twin(".in"));
}

// A flag whose FILE was forgotten takes the next word, which is often the solution.
void check_destination(const std::string& flag, const std::string& name, const Path& file, FileKind kind) {
    if (is_folder(file)) refuse("cannot write " + name + ": it is a folder");
    if (!is_folder(file.parent_path())) refuse("cannot write " + name + ": its folder does not exist");
    const auto reason = is_empty_test(file) ? "it is a test" : why_not_replaceable(file, kind);
    if (reason && !has_entry(file)) refuse("cannot write " + name + ": " + *reason);
    if (reason)
        refuse(flag + " would overwrite " + name + ": " + *reason,
               kind == FileKind::marks
                   ? "To build on its marks, give it as --roster, and name another file for --csv."
                   : "Name another file, or delete this one.");
}

// A report may come back through git or an archive, which drop its tag. A CSV has no place for a checksum,
// nor has Gradescope's format.
std::string with_own_checksum(FileKind kind, const std::string& text) {
    if (kind == FileKind::csv_report || kind == FileKind::marks || kind == FileKind::gradescope_results)
        return text;
    if (kind != FileKind::json_report) return with_checksum(kind, text + "\n<!-- ", " -->\n");
    return with_checksum(kind, text.substr(0, text.rfind("\n}")) + ",\n\t\"checksum\": \"", "\"\n}\n");
}

}  // namespace

Output::Output(const ReportOptions& options, bool is_class) : is_class_(is_class), fd_(STDOUT_FILENO) {
    const std::pair<const char*, Destination> reports[] = {
        {"--json", {&Renderers::json, FileKind::json_report, options.json}},
        {"--junit", {&Renderers::junit, FileKind::junit_report, options.junit}},
        {"--markdown", {&Renderers::markdown, FileKind::markdown_report, options.markdown}},
        {"--csv", {&Renderers::csv, is_class ? FileKind::marks : FileKind::csv_report, options.csv}},
        {"--html", {&Renderers::html, FileKind::html_report, options.html}},
        {"--gradescope", {&Renderers::gradescope, FileKind::gradescope_results, options.gradescope}}};
    for (auto [flag, report] : reports) {
        if (report.name.empty()) continue;
        if (report.name == "-") {
            if (fd_ != STDOUT_FILENO) refuse("only one report can go to standard output");
            fd_ = STDERR_FILENO;
        } else if (!(report.file = file_behind(report.name)).empty()) {
            if (contains_by(destinations_, &Destination::file, report.file))
                refuse("two reports cannot both go to " + report.name);
            check_destination(flag, report.name, report.file, report.kind);
        }
        destinations_.push_back(report);
    }
    screen_ = report::Screen::of(fd_);
}

void Output::show(const std::string& text) const {
    write_stream(fd_, text);
}

void Output::save(const Renderers& renderers, UserFiles files) const {
    for (const auto& [render, kind, name, file] : destinations_) {
        if (renderers.*render && !file.empty())
            files.put(file, kind, with_own_checksum(kind, (renderers.*render)()));
        // Gradescope would take an earlier score for this run's.
        if (!(renderers.*render) && !file.empty() && kind == FileKind::gradescope_results)
            files.remove(file, kind);
    }
    commit_or_refuse(files);
    for (const auto& [render, kind, name, file] : destinations_) {
        if (!(renderers.*render) || !file.empty()) continue;
        const std::string text = (renderers.*render)();
        if (name == "-" || name == "/dev/stdout" || name == "/dev/stderr") {
            write_stream(name == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO, text);
        } else {
            write_all(open_file(name, O_WRONLY | O_APPEND).get(), text, name);
        }
    }
}

void Output::save_refused(const Diagnostics& errors, const Renderers& renderers) const {
    if (!is_class_ &&
        std::ranges::any_of(errors, [](const Diagnostic& error) { return has_entry(error.place.file); }))
        return save(renderers);
    Output harmless = *this;
    std::erase_if(harmless.destinations_, [](const Destination& one) {
        return !one.file.empty() && one.kind != FileKind::gradescope_results &&
               (one.kind == FileKind::marks || (has_entry(one.file) && why_unreadable(one.file, 0)));
    });
    harmless.save(renderers);
}

Path Output::marks_file() const {
    const Destination* marks = find_by(destinations_, &Destination::kind, FileKind::marks);
    return marks != nullptr ? marks->file : Path();
}

std::string Output::earlier_marks() const {
    const Path file = marks_file();
    return !file.empty() && is_as_written(file, FileKind::marks) ? display_path(file) : "";
}

void commit_or_refuse(UserFiles& files) {
    refuse_if_any(files.commit());
}

void show_errors(const Diagnostics& errors) {
    report::tell(report::render_errors(errors, report::Screen::of(STDERR_FILENO)));
}

void show_omissions(const Problem& problem) {
    Strings notes = problem.origin.notes;
    for (const Diagnostic& warning : problem.origin.warnings) notes.push_back(headline_of(warning));
    for (const std::string& note : notes) report::tell("note: " + printable(note) + "\n");
}

}  // namespace grader::cli
