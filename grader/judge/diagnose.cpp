#include "judge/diagnose.hpp"

#include <cstdlib>

#include "judge/hot_lines.hpp"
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
    if (kind == "ABRT" && contains_text(report, "__gnu_pbds") &&
        contains_any(report, {"less_equal", "greater_equal"}))
        return "a pb_ds tree has less_equal or greater_equal as its comparator. That may be meant, but find "
               "and "
               "erase then miss, and nothing after this point was checked";
    if (kind == "ABRT" && contains_text(report, "irreflexive"))
        return "the comparator is true for equal items, so it is no strict weak ordering: use < and not <=";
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

// "std::vector::back" for "std::vector<int, std::allocator<int> >::back() const".
std::string plain_function_name(const std::string& signature) {
    std::string name;
    int depth = 0;
    for (const char letter : replace_all(signature, "(anonymous namespace)::", "")) {
        if (depth == 0 && letter == '(') break;
        const bool is_operator = depth == 0 && contains_text(name, "operator");
        if (letter == '<' && !is_operator) ++depth;
        if (depth == 0) name += letter;
        if (letter == '>' && !is_operator) --depth;
    }
    name = substitute(name, {{"__debug::", ""}, {"__cxx11::", ""}, {"__cxx1998::", ""}, {"detail::", ""}});
    return name.substr(name.rfind(' ') + 1);
}

// The frame before the first of the user's, as in "#1 0x55 in NAME /usr/include/FILE:LINE".
std::string library_call_in(const std::string& report, const Executable& built) {
    std::string call;
    for (const std::string& line : split_lines(report)) {
        if (!trim(line).starts_with('#')) continue;
        if (first_own_place(line, built).line > 0) return call;
        const std::string name = plain_function_name(text_after(line, " in ", " /"));
        call = contains_text(line, "/include/") && !contains_text(name, "::_") ? name : "";
    }
    return "";
}

// Variables that the program does not set hold the `filling`. Compilers before GCC 12 have none.
const Executable* build_filled(Worker& worker, Program program, Checks checks, const std::string& filling) {
    if (!can_be_sanitized(worker, program)) return nullptr;
    append(program.flags, build::sanitizer_flags(checks));
    if (!filling.empty()) program.flags.push_back("-ftrivial-auto-var-init=" + filling);
    const Executable& built = worker.build(program, Author::contestant);
    return built.ready() ? &built : nullptr;
}

struct SanitizedRun {
    std::optional<Diagnosis> diagnosis;
    std::optional<Digest> output;  // if it ended well
};

SanitizedRun run_sanitized(Worker& worker, const Rules& rules, Executable built, const Case& test,
                           Checks checks, bool zeroes_heap = false) {
    append(built.environment, build::sanitizer_environment(zeroes_heap));
    built.is_debug = true;
    const Limits limits{.time = (checks == Checks::quick ? 1 : 5) * rules.limits.time + second,
                        .memory = 3 * rules.limits.memory + 512 * mib,
                        .output = rules.limits.output};
    const SolutionRun made = run_task(worker, {rules, built, test, limits, Repeats::none});
    if (made.run.verdict == Verdict::AC) return {std::nullopt, digest_of(made.output)};
    return {read_diagnosis(made.run.outcome.error_output, built)};
}

}  // namespace

bool can_be_sanitized(Worker& worker, const Program& program) {
    const Language* language = language_named(worker.context.builder.languages(), program.language);
    return language != nullptr && language->syntax == Syntax::c;
}

const Executable* build_sanitized(Worker& worker, const Program& program, Checks checks) {
    const Executable* filled = build_filled(worker, program, checks, "pattern");
    return filled != nullptr ? filled : build_filled(worker, program, checks, "");
}

Place first_own_place(const std::string& text, const Executable& built) {
    Place place;
    std::size_t first = std::string::npos;
    for (const auto& [copy, original] : built.source_names) {
        const std::size_t found = text.find(copy + ":");
        if (found >= first) continue;
        first = found;
        place = {original, std::atoi(text.c_str() + found + copy.size() + 1)};
    }
    return place;
}

std::string source_line_at(const Place& place) {
    if (place.line <= 0 || why_unreadable(place.file, max_source_size)) return "";
    const Strings lines =
        split_lines(sources::clean_source(read_file(place.file), {.syntax = Syntax::c}).text);
    const auto index = static_cast<std::size_t>(place.line - 1);
    return index < lines.size() ? std::string(trim(lines[index])) : "";
}

std::optional<Diagnosis> read_diagnosis(const std::string& report, const Executable& built) {
    Diagnosis diagnosis{.cause = cause_in(report)};
    if (diagnosis.cause.empty()) return std::nullopt;
    diagnosis.place = first_own_place(report, built);
    diagnosis.source_line = source_line_at(diagnosis.place);
    diagnosis.call = library_call_in(report, built);
    return diagnosis;
}

std::optional<Diagnosis> diagnose(Worker& worker, const Rules& rules, const Program& program,
                                  const Case& test, Checks checks, const Data* usual_output) {
    const Executable* built = build_sanitized(worker, program, checks);
    if (built == nullptr) return std::nullopt;
    const auto usual = usual_output != nullptr ? std::optional(digest_of(*usual_output)) : std::nullopt;
    const SanitizedRun first = run_sanitized(worker, rules, *built, test, checks);
    // An int and a long that hold GCC's filling.
    const bool may_be_unset = first.diagnosis
                                  ? contains_any(first.diagnosis->cause, {"16843010", "72340172838076674"})
                                  : usual && first.output && first.output != usual;
    if (!may_be_unset || run_sanitized(worker, rules, *built, test, checks).output != first.output)
        return first.diagnosis;
    const Executable* zeroed = build_filled(worker, program, checks, "zero");
    const auto output_with_zeros = [&] {
        return zeroed != nullptr ? run_sanitized(worker, rules, *zeroed, test, checks, true).output
                                 : std::nullopt;
    };
    // A program that draws random numbers differs by itself.
    const std::optional<Digest> other = output_with_zeros();
    if (!other || other == first.output || (other != usual && output_with_zeros() != other))
        return first.diagnosis;
    Diagnosis unset = first.diagnosis.value_or(Diagnosis{});
    unset.cause = "a variable is read before it is set";
    return unset;
}

bool was_idle(const TestResult& result, const Rules& rules) {
    return result.verdict == Verdict::TLE && result.time < rules.limits.time / 2;
}

void explain_failure(Worker& worker, const Rules& rules, const Program& program, const Case& test,
                     TestResult& result, const Data* output) {
    if (!result.evidence || result.evidence->diagnosis) return;
    Evidence evidence = *result.evidence;
    // A program that has overwritten the library's own data may hang, and is then idle.
    if (result.verdict == Verdict::TLE && !was_idle(result, rules)) {
        evidence.hot_lines = find_hot_lines(worker, rules, program, test);
    } else {
        evidence.diagnosis = diagnose(worker, rules, program, test, Checks::thorough, output);
    }
    result.evidence = std::make_shared<Evidence>(std::move(evidence));
}

}  // namespace grader::judge
