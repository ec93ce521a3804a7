#include "cli/output.hpp"

#include <algorithm>
#include <cstdio>

#include "base/data.hpp"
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

struct Destination {
    const char* flag;
    const std::string& file;
    Strings extensions;
    Strings starts;  // of the reports that this flag writes
};

// A flag whose FILE was forgotten takes the next word, which is often the solution.
bool is_someone_elses(const Destination& destination) {
    const Path file = real_path(destination.file);
    if (!is_file(file) || is_within(absolute_path(destination.file), "/dev") ||
        is_within(absolute_path(destination.file), "/proc"))
        return false;
    const std::string extension = lowercase_extension(file);
    if (contains(Strings{"config.json", "hash.json", "problem.xml"}, file.filename().native())) return true;
    if (contains(destination.extensions, extension)) return false;
    const std::string start = why_unreadable(file, INT64_MAX)
                                  ? "?"
                                  : replace_all(Data::from_file(file).read(0, 100), "\xef\xbb\xbf", "");
    if (start.empty())
        return contains(Strings{".in", ".out", ".ans"}, extension) &&
               is_file(Path(file).replace_extension(extension == ".in" ? ".out" : ".in"));
    return std::none_of(destination.starts.begin(), destination.starts.end(),
                        [&](const std::string& known) { return start.starts_with(known); });
}

}  // namespace

Output::Output(const ReportOptions& options) : fd_(STDOUT_FILENO) {
    const Destination reports[] = {
        {"--json", options.json, {".json"}, {"{\n\t\"version\": 1,\n"}},
        {"--junit",
         options.junit,
         {".xml"},
         {"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"grader\""}},
        {"--markdown", options.markdown, {".md", ".markdown"}, {"## ✅", "## ❌"}},
        {"--csv", options.csv, {".csv"}, {"problem,solution,", "rank,student,"}},
        {"--html", options.html, {".html", ".htm"}, {"<!DOCTYPE html>\n<html lang=\"en\">"}}};
    for (const Destination& report : reports) {
        const std::string& destination = report.file;
        if (destination == "-") {
            if (fd_ != STDOUT_FILENO) refuse("only one report can go to standard output");
            fd_ = STDERR_FILENO;
        } else if (!destination.empty()) {
            if (is_folder(destination)) refuse("cannot write " + destination + ": it is a folder");
            if (!is_folder(absolute_path(destination).parent_path()))
                refuse("cannot write " + destination + ": its folder does not exist");
            if (is_someone_elses(report))
                refuse(
                    std::string(report.flag) + " would overwrite " + destination + ", which is not a report",
                    "Name the report's own file, as in " + std::string(report.flag) + " report" +
                        report.extensions.front());
        }
    }
    screen_ = report::Screen::of(fd_);
}

void Output::show(const std::string& text) const {
    write_stream(fd_, text);
}

void Output::write(const std::string& destination, const std::string& text) {
    if (destination == "-") return write_stream(STDOUT_FILENO, text);
    const bool is_stream = destination == "/dev/stdout" || destination == "/dev/stderr";
    replace_file(destination, is_stream ? safe_for_log(text) : text);
}

void show_errors(const Diagnostics& errors) {
    std::fputs(report::render_errors(errors, report::Screen::of(STDERR_FILENO)).c_str(), stderr);
}

void show_omissions(const Problem& problem) {
    Strings notes = problem.origin.notes;
    for (const Diagnostic& warning : problem.origin.warnings)
        notes.push_back(report::format_place(warning.place) + ": " + warning.message);
    for (const std::string& note : notes) std::fputs(("note: " + printable(note) + "\n").c_str(), stderr);
}

}  // namespace grader::cli
