#include "judge/diagnose.hpp"

#include <cstdlib>

#include "judge/tasks/tasks.hpp"
#include "sources/text.hpp"

namespace grader::judge {
namespace {

std::string text_after(const std::string& report, std::string_view label, std::string_view end = "\n") {
    const std::size_t found = report.find(label);
    if (found == std::string::npos) return "";
    const std::size_t start = found + label.size();
    return join(split_words(report.substr(start, report.find(end, start) - start)), " ");
}

// The most specific of the things that the tools said. Empty if none of them spoke.
std::string cause_in(const std::string& report) {
    if (std::string cause = text_after(report, ": runtime error: "); !cause.empty()) return cause;
    const std::string kind = text_after(report, "ERROR: AddressSanitizer: ", " ");
    if (kind.empty()) return "";
    if (std::string cause = text_after(report, "\nError: ", "\n\n"); kind == "ABRT" && !cause.empty())
        return cause;
    if (std::string type = text_after(report, "an instance of "); kind == "ABRT" && !type.empty()) {
        const std::string what = text_after(report, "what(): ");
        return "uncaught exception " + type + (what.empty() ? "" : ": " + what);
    }
    if (std::string claim = text_after(report, "Assertion "); kind == "ABRT" && !claim.empty())
        return "assertion " + claim;
    if (kind == "ABRT") return "the program aborted";
    if (kind == "SEGV") return "a bad memory access";
    const std::string access = contains_text(report, "\nWRITE of size")  ? " on a write"
                               : contains_text(report, "\nREAD of size") ? " on a read"
                                                                         : "";
    return replace_all(kind, "-", " ") + access;
}

// The first place in the user's own files that the report mentions: the innermost frame.
void locate(const std::string& report, const Executable& built, Diagnosis& diagnosis) {
    std::size_t first = std::string::npos;
    for (const auto& [copy, original] : built.source_names) {
        const std::size_t found = report.find(copy + ":");
        if (found >= first) continue;
        first = found;
        diagnosis.place = {original, std::atoi(report.c_str() + found + copy.size() + 1)};
    }
    if (diagnosis.place.line <= 0 || why_unreadable(diagnosis.place.file, max_source_size)) return;
    const Strings lines =
        split_lines(sources::clean_source(read_file(diagnosis.place.file), {.syntax = Syntax::c}).text);
    const auto index = static_cast<std::size_t>(diagnosis.place.line - 1);
    if (index < lines.size()) diagnosis.source_line = trim(lines[index]);
}

}  // namespace

bool can_be_sanitized(Worker& worker, const Program& program) {
    const Language* language = language_named(worker.context.builder.languages(), program.language);
    return language != nullptr && language->syntax == Syntax::c;
}

const Executable* build_sanitized(Worker& worker, const Program& program, Checks checks) {
    if (!can_be_sanitized(worker, program)) return nullptr;
    Program checked = program;
    append(checked.flags, build::sanitizer_flags(checks));
    const Executable& built = worker.build(checked, Author::contestant);
    return built.ready() ? &built : nullptr;
}

std::optional<Diagnosis> read_diagnosis(const std::string& report, const Executable& built) {
    Diagnosis diagnosis{.cause = cause_in(report)};
    if (diagnosis.cause.empty()) return std::nullopt;
    locate(report, built, diagnosis);
    return diagnosis;
}

std::optional<Diagnosis> diagnose(Worker& worker, const Rules& rules, const Program& program,
                                  const Case& test, Checks checks) {
    const Executable* built = build_sanitized(worker, program, checks);
    if (built == nullptr) return std::nullopt;
    Executable checked = *built;
    append(checked.environment, build::sanitizer_environment());
    checked.is_debug = true;
    const Limits limits{.time = (checks == Checks::quick ? 1 : 5) * rules.limits.time + second,
                        .memory = 3 * rules.limits.memory + 512 * mib,
                        .output = rules.limits.output};
    const Run run = run_task(worker, {rules, checked, test, limits, Repeats::none}).run;
    return run.verdict == Verdict::AC ? std::nullopt : read_diagnosis(run.outcome.error_output, checked);
}

void explain_failure(Worker& worker, const Rules& rules, const Program& program, const Case& test,
                     TestResult& result) {
    if (!result.evidence || result.evidence->diagnosis) return;
    Evidence evidence = *result.evidence;
    evidence.diagnosis = diagnose(worker, rules, program, test);
    result.evidence = std::make_shared<Evidence>(std::move(evidence));
}

}  // namespace grader::judge
