#include "workflow/statement/pdf.hpp"

#include <unistd.h>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "booklet/page.hpp"
#include "build/toolchain.hpp"
#include "exec/ending.hpp"
#include "sandbox/process.hpp"

namespace grader::workflow {
namespace {

Path find_browser() {
    const auto chosen = environment_variable("GRADER_BROWSER");
    for (const std::string& name :
         chosen ? Strings{*chosen} : Strings{"chromium", "chromium-browser", "google-chrome"}) {
        if (Path found = build::search_path(name); !found.empty()) return found;
    }
    refuse(chosen
               ? "a PDF needs Chromium, and GRADER_BROWSER names no program: " + in_quotes(*chosen)
               : "a PDF needs Chromium, which is not installed (on Debian or Ubuntu: apt install chromium)");
}

Diagnostics complaints_in(const std::string& log) {
    Diagnostics complaints;
    for (const std::string& line : split_lines(log)) {
        const std::size_t start = line.find(booklet::complaint_label);
        if (start == std::string::npos) continue;
        const std::string rest = line.substr(start + booklet::complaint_label.size());
        add_new(complaints, {.message = booklet::without_percent_escapes(rest.substr(0, rest.find(' ')))});
    }
    return complaints;
}

// The dates keep their length, since a PDF lists where each of its objects starts.
void remove_dates(std::string& pdf) {
    constexpr std::string_view fixed = "19700101000000";
    for (const std::string_view key : {"/CreationDate (D:", "/ModDate (D:"}) {
        if (const std::size_t at = pdf.find(key); at != std::string::npos)
            pdf.replace(at + key.size(), fixed.size(), fixed);
    }
}

}  // namespace

std::string print_pdf(judge::Worker& worker, const std::string& html) {
    Strings command{find_browser()};
    const Path& scratch = worker.runner.clear_scratch();
    write_file(scratch / "page.html", html);
    // Without tags, since their numbers change from run to run.
    append(command,
           split_words("--headless --disable-gpu --no-first-run --disable-extensions --disable-sync "
                       "--disable-background-networking --disable-component-update --disable-breakpad "
                       "--no-proxy-server --enable-logging=stderr --no-pdf-header-footer "
                       "--disable-pdf-tagging"));
    append(command,
           {"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + (scratch / "profile").string(),
            "--print-to-pdf=" + (scratch / "page.pdf").string(),
            "file://" + substitute(scratch / "page.html", {{"%", "%25"}, {"#", "%23"}, {"?", "%3F"}})});
    // It does not start as root with its own sandbox.
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    const sandbox::Limits limits{.wall_time = 120 * second, .file_size = mib};
    const sandbox::Outcome outcome = sandbox::run_unconfined(command, limits.wall_time).outcome;
    refuse_if_any(complaints_in(outcome.error_output));
    if (!outcome.succeeded() || !is_file(scratch / "page.pdf"))
        refuse("no PDF was made: " + command.front() + " " + exec::describe_ending(outcome, limits),
               clip(outcome.error_output, 2000));
    std::string pdf = read_file(scratch / "page.pdf");
    remove_dates(pdf);
    return pdf;
}

}  // namespace grader::workflow
