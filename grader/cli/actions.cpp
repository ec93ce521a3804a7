#include "cli/actions.hpp"

#include <algorithm>
#include <cstdio>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/machine.hpp"
#include "report/files/tables.hpp"

namespace grader::cli {
namespace {

// GitHub discards a larger summary whole.
constexpr Bytes max_summary_size = mib;

bool under_actions() {
    return environment_variable("GITHUB_ACTIONS") == "true";
}

// As with any other message, a closed standard error is no reason to fail.
bool write_to_log(const std::string& text) {
    try {
        write_all(STDERR_FILENO, text, "the log");
        return true;
    } catch (const MachineError&) {
        return false;
    }
}

ssize_t write_defused(void* /*cookie*/, const char* bytes, std::size_t size) {
    return write_to_log(report::defuse_commands({bytes, size})) ? static_cast<ssize_t>(size) : 0;
}

// A file outside the repository cannot be annotated, so the message names it.
Diagnostic seen_from(const Path& repository, Diagnostic diagnostic) {
    if (diagnostic.place.file.empty()) return diagnostic;
    const Path file = absolute_path(diagnostic.place.file);
    if (is_within(file, repository)) {
        diagnostic.place.file = file.lexically_relative(repository);
        return diagnostic;
    }
    return {{}, headline_of(diagnostic), diagnostic.detail};
}

}  // namespace

std::string safe_for_log(const std::string& text) {
    return under_actions() ? report::defuse_commands(text) : text;
}

void guard_standard_error() {
    if (!under_actions()) return;
    std::FILE* guarded = ::fopencookie(nullptr, "w", {.write = write_defused});
    if (guarded == nullptr) throw_errno("cannot guard standard error");
    // Each message then arrives whole, and no command can straddle two writes.
    std::setvbuf(guarded, nullptr, _IONBF, 0);
    stderr = guarded;
}

void annotate(const Diagnostics& diagnostics, AnnotationLevel level) {
    if (!under_actions()) return;
    constexpr std::size_t max_annotations = 50;  // GitHub keeps no more for a job
    const Path repository = real_path(environment_variable("GITHUB_WORKSPACE").value_or("."));
    for (std::size_t i = 0; i < std::min(diagnostics.size(), max_annotations); ++i)
        write_to_log(report::render_annotation(seen_from(repository, diagnostics[i]), level));
}

void append_step_summary(const Report& report) {
    const std::string path = environment_variable("GITHUB_STEP_SUMMARY").value_or("");
    if (!under_actions() || path.empty()) return;
    try {
        const Fd file = open_file(path, O_WRONLY | O_CREAT | O_APPEND);
        const Bytes used = std::max<Bytes>(0, ::lseek(file.get(), 0, SEEK_END));
        const std::string gap = used > 0 ? "\n\n" : "";
        const Bytes room = std::max<Bytes>(0, max_summary_size - used - std::ssize(gap));
        const std::string markdown = report::render_markdown(report, static_cast<std::size_t>(room));
        if (markdown.empty())
            return annotate({{.message = "the step summary is full"}}, AnnotationLevel::warning);
        write_all(file.get(), gap + markdown, path);
    } catch (const MachineError& error) {
        // Nobody asked for the summary, so its loss must not hide the verdict.
        annotate({{.message = error.what()}}, AnnotationLevel::warning);
    }
}

}  // namespace grader::cli
