#include "cli/output.hpp"

#include <cstdio>

#include "base/fd.hpp"
#include "base/files.hpp"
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

}  // namespace

Output::Output(const ReportOptions& options) : fd_(STDOUT_FILENO) {
    for (const std::string& destination :
         {options.json, options.junit, options.markdown, options.csv, options.html}) {
        if (destination == "-") {
            if (fd_ != STDOUT_FILENO) refuse("only one report can go to standard output");
            fd_ = STDERR_FILENO;
        } else if (!destination.empty()) {
            if (is_folder(destination)) refuse("cannot write " + destination + ": it is a folder");
            if (!is_folder(absolute_path(destination).parent_path()))
                refuse("cannot write " + destination + ": its folder does not exist");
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

}  // namespace grader::cli
