#include "cli/options.hpp"

#include "base/printable.hpp"
#include "model/subtask.hpp"

namespace grader::cli {

void Subject::declare_problems(Flags& flags) {
    flags.texts("-p,--problem", problems, "NAME",
                "A problem of config.json, a folder of tests, or a package");
}

void Subject::declare_language(Flags& flags) {
    flags.text("--language", language, "NAME", "The language of FILE, if its extension does not say");
    flags.text(
        "--source-encoding", source_encoding, "NAME",
        "How to read sources, rosters and file names that are not UTF-8, such as GBK (default: guess)");
}

void Subject::declare_limits(Flags& flags) {
    flags.number("--time-limit-ms", time_limit_ms, {1, max_time_limit / millisecond},
                 "Override the time limit");
    flags.number("--memory-limit-mib", memory_limit_mib, {1, max_memory_limit / mib},
                 "Override the memory limit");
}

void Subject::declare_files_and_flags(Flags& flags) {
    flags.text("--input-file", input_file, "NAME", "Solutions read this file, in place of standard input");
    flags.text("--output-file", output_file, "NAME",
               "Solutions write this file, in place of standard output");
    flags.texts("--flags", build_flags, "FLAGS", "More compiler flags for FILE, such as '-std=c++17 -Ilib'");
}

void Subject::declare_debug(Flags& flags) {
    flags.flag("--debug", debug, "Sanitizers, warnings, -DLOCAL, looser limits and all of standard error");
}

void Subject::declare_remember(Flags& flags) {
    flags.flag("--remember", remember,
               "Keep the checker, limits and programs given here in the tests' grader.json");
}

void Subject::declare_overrides(Flags& flags) {
    declare_limits(flags);
    declare_files_and_flags(flags);
    flags.text("--checker", checker, "NAME",
               "Override the checker: bytes, exact, lines, tokens, ignore-case, numbers, float:1e-6, or "
               "[kattis:|cms:]FILE");
    flags.text("--interactor", interactor, "FILE",
               "Make the problem interactive: a testlib interactor, or kattis:FILE");
}

void TestFilter::declare(Flags& flags) {
    flags.texts("--subtask", subtasks, "NAME", "Only this subtask, and those that it requires");
    flags.texts("--test", tests, "PATTERN", "Only the tests with this name or pattern");
}

bool TestFilter::names_one_test() const {
    return tests.size() == 1 && tests.front().find_first_of("*?[") == std::string::npos;
}

void MachineOptions::declare(Flags& flags) {
    flags.number("-j,--jobs", jobs, {1, 256}, "Programs to run at once (default: one for each core)");
    flags.flag("--fresh", fresh, "Run again what is cached; builds are kept");
    declare_sandbox(flags);
}

void MachineOptions::declare_sandbox(Flags& flags) {
    flags.flag("--require-sandbox", require_sandbox,
               "Refuse to run if this machine cannot confine programs fully");
    flags.flag("--allow-unconfined", allow_unconfined,
               "Run a class's or a package's programs even if this machine cannot");
}

void ReportOptions::declare(Flags& flags) {
    declare_json(flags);
    flags.text("--junit", junit, "FILE", "Write the report as JUnit XML");
    flags.text("--markdown", markdown, "FILE", "Write the report as Markdown");
    flags.text("--csv", csv, "FILE", "Write the scores as CSV");
    flags.text("--html", html, "FILE", "Write the report as one HTML page");
    flags.text("--baseline", baseline, "FILE",
               "Show what changed since this JSON report, and fail on a lost point");
    flags.option("--min-score", "N", "Fail if a solution scores less", [this](const std::string& given) {
        const auto parsed = parse_decimal(given);
        if (!parsed || *parsed < 0 || *parsed > 1e12)
            refuse("--min-score must be a number of points, not " + in_quotes(given));
        min_score = static_cast<double>(*parsed);
    });
}

void ReportOptions::declare_json(Flags& flags) {
    flags.text("--json", json, "FILE", "Write the report as JSON (- for standard output)");
}

void declare_all_tests(Flags& flags, bool& all) {
    flags.flag("--all", all, "Skip no test after a failure");
}

std::optional<Shard> parse_shard(const std::string& text) {
    if (text.empty()) return std::nullopt;
    const Strings parts = split(text, '/');
    const std::int64_t index = parse_integer(parts.front()).value_or(0);
    const std::int64_t count = parts.size() == 2 ? parse_integer(parts.back()).value_or(0) : 0;
    if (index < 1 || index > count || count > max_shards)
        refuse("--shard must be I/N with I from 1 to N, as in 1/4, not " + in_quotes(text));
    return Shard{static_cast<int>(index), static_cast<int>(count)};
}

}  // namespace grader::cli
