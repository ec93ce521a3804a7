// Where a command's results go.
#pragma once

#include <string>

#include "cli/options.hpp"
#include "model/problem.hpp"
#include "report/screen.hpp"

namespace grader::cli {

class Output {
public:
    // Refuses, before any work is done, a report that could not be written.
    explicit Output(const ReportOptions& options = {});

    // For people. It moves to standard error when a report takes standard output.
    const report::Screen& screen() const { return screen_; }
    void show(const std::string& text) const;

    // Does nothing for an empty destination; "-" is standard output.
    template <typename Render>
    void save(const std::string& destination, const Render& render) const {
        if (!destination.empty()) write(destination, render());
    }

private:
    static void write(const std::string& destination, const std::string& text);

    int fd_;
    report::Screen screen_;
};

void show_errors(const Diagnostics& errors);

// What was passed over in reading the problem, for a command whose report has no notes.
void show_omissions(const Problem& problem);

}  // namespace grader::cli
