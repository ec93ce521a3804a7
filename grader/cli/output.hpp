// Where a command's results go.
#pragma once

#include <functional>
#include <string>

#include "base/user_files.hpp"
#include "cli/options.hpp"
#include "model/problem.hpp"
#include "report/screen.hpp"

namespace grader::cli {

// How to draw each report that a command has. Only those that were asked for are drawn.
struct Renderers {
    using Render = std::function<std::string()>;

    Render json;
    Render junit;
    Render markdown;
    Render csv;
    Render html;
    Render gradescope;
};

class Output {
public:
    // Refuses, before any work is done, a report that could not be written. A class's CSV is its marks.
    explicit Output(const ReportOptions& options = {}, bool is_class = false);

    // For people. It moves to standard error when a report takes standard output.
    const report::Screen& screen() const { return screen_; }
    void show(const std::string& text) const;

    // Writes the reports together with `files`, or refuses and writes none.
    void save(const Renderers& renderers, UserFiles files = {}) const;

    // For a command that was refused. That a file is broken is a result, which an earlier pass must not
    // outlast. After a mistyped command, or for a class, earlier reports stay.
    void save_refused(const Diagnostics& errors, const Renderers& renderers) const;

    bool is_for_class() const { return is_class_; }

    // The file that --csv will replace; empty if there is none, or nothing is in it.
    std::string earlier_marks() const;

    // Where --csv writes; empty for a stream.
    Path marks_file() const;

private:
    struct Destination {
        Renderers::Render Renderers::*render;
        FileKind kind;
        std::string name;
        Path file;  // empty for a stream
    };

    std::vector<Destination> destinations_;
    bool is_class_;
    int fd_;
    report::Screen screen_;
};

// Refuses if a file is in the way.
void commit_or_refuse(UserFiles& files);

void show_errors(const Diagnostics& errors);

// What was passed over in reading the problem, for a command whose report has no notes.
void show_omissions(const Problem& problem);

}  // namespace grader::cli
