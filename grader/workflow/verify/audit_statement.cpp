// Reads the statements, and checks their limits and samples against the problem's.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "booklet/chapter.hpp"
#include "judge/check.hpp"
#include "model/statement_files.hpp"
#include "workflow/verify/stated.hpp"

namespace grader::workflow {
namespace {

// One for each language that the reader knows.
std::vector<Path> readable_statements(const Problem& problem) {
    std::vector<Path> all = problem.authoring.statement_sources;
    append(all, filtered(problem.authoring.statements, [&](const Path& file) {
               return is_translation(file, problem.authoring.statements.front());
           }));
    std::vector<Path> files;
    for (const Path& file : all) {
        const std::string extension = lowercase_extension(file);
        const std::string language = statement_language(file);
        if ((extension == ".txt" ||
             statement::markup_by_extension(extension) != statement::Markup::unknown) &&
            contains(Strings{"en", "ko", "ja"}, language.substr(0, 2)) &&
            !contains_by(files, statement_language, language))
            files.push_back(file);
    }
    return files;
}

// What they stand for cannot disagree. A bound becomes a name that the reader can make nothing of.
std::string without_placeholders(std::string text) {
    for (const char* block : {"{{limits}}", "{{constraints}}", "{{subtasks}}", "{{samples}}"})
        text = replace_all(text, block, "");
    std::string plain;
    std::size_t done = 0;
    for (std::size_t end = 0; (end = text.find("}}", end + 1)) != std::string::npos;) {
        const std::string_view before = std::string_view(text).substr(done, end - std::min(done, end));
        if (!before.ends_with(".min") && !before.ends_with(".max") && !before.ends_with(".points")) continue;
        plain.append(before.substr(0, before.rfind("{{"))).append("Z");
        done = end + 2;
    }
    return plain + text.substr(done);
}

void check_stated_limits(Stated& stated) {
    const Rules& rules = stated.audit.problem.rules;
    const statement::Reading& reading = stated.reading;
    if (reading.time_limit && *reading.time_limit != rules.limits.time && !rules.time_inference)
        stated.disagrees("gives a time limit of " + format_time(*reading.time_limit),
                         "it is " + format_time(rules.limits.time));
    // MB may be meant either way.
    if (reading.memory_limit &&
        std::abs(*reading.memory_limit - rules.limits.memory) > rules.limits.memory / 13)
        stated.disagrees("gives a memory limit of " + format_size(*reading.memory_limit),
                         "it is " + format_size(rules.limits.memory));
    const auto allowed = parse_decimal(reading.tolerance);
    if (!allowed || !rules.judging_programs().empty() || rules.tolerance_is_unknown) return;
    for (const TestCase& test : rules.tests) {
        const Comparison& rule = rules.comparison_for(test);
        const long double own =
            std::max(rule.absolute_tolerance.value_or(0), rule.relative_tolerance.value_or(0));
        if (own < *allowed * 0.999L)
            return stated.disagrees("allows an error of " + reading.tolerance,
                                    own > 0 ? fmt::format("the checker only {:g}", own) : "the checker none");
    }
}

// The first line in which they differ by more than spaces, in quotes. Nothing if there is none.
std::optional<std::pair<std::string, std::string>> first_difference(const std::string& one,
                                                                    const std::string& other) {
    if (split_words(one) == split_words(other)) return std::nullopt;
    const Strings left = split_lines(one);
    const Strings right = split_lines(other);
    const auto [own, theirs] = std::ranges::mismatch(left, right, {}, split_words, split_words);
    const std::string place = fmt::format(" on line {}", own - left.begin() + 1);
    return std::pair((own != left.end() ? in_quotes(*own) : "nothing") + place,
                     theirs != right.end() ? in_quotes(*theirs) : "nothing");
}

void check_stated_samples(Stated& stated) {
    Audit& audit = stated.audit;
    const Rules& rules = audit.problem.rules;
    const Indexes small = filtered(audit.tests, [&](std::size_t test) {
        return audit.input(test).data.size() <= booklet::max_sample_size;
    });
    const Indexes samples = filtered(small, [&](std::size_t test) { return rules.tests[test].is_sample; });
    for (std::size_t i = 0; i < stated.reading.samples.size() && !rules.is_checked_while_running(); ++i) {
        const statement::Sample& sample = stated.reading.samples[i];
        const auto differs = [&](std::size_t test) {
            return first_difference(sample.input, audit.input(test).data.text());
        };
        const auto same =
            std::ranges::find_if_not(small, [&](std::size_t test) { return differs(test).has_value(); });
        if (same == small.end()) {
            const auto difference = i < samples.size() ? differs(samples[i]) : std::nullopt;
            stated.disagrees(
                difference ? fmt::format("has {} of sample input {}", difference->first, i + 1)
                           : fmt::format("has sample input {}", i + 1),
                difference ? fmt::format("test {} has {}", rules.tests[samples[i]].name, difference->second)
                           : "no test does");
            continue;
        }
        if (!sample.answer) continue;
        const auto difference = first_difference(*sample.answer, audit.answer(*same).data.read(0, mib));
        if (difference &&
            !check_output(audit.pool.worker(), rules, audit.case_of(*same), Data::of(*sample.answer))
                 .accepts())
            stated.disagrees(
                fmt::format("has {} of sample output {}", difference->first, i + 1),
                fmt::format("the answer of test {} has {}", rules.tests[*same].name, difference->second));
    }
}

void check_statement(Audit& audit, const Path& file) {
    const Place place{display_path(file)};
    if (const auto reason = why_unreadable(file, statement::max_statement_size))
        return audit.findings.note("not-checked", {place, "the statement was not read: " + *reason});
    const std::string text = with_constants(audit.problem, decode_text(read_file(file), "").text);
    Strings samples;
    for (const std::size_t test : audit.tests) {
        if (audit.problem.rules.tests[test].is_sample &&
            audit.input(test).data.size() <= booklet::max_sample_size)
            samples.push_back(audit.input(test).data.text());
    }
    Stated stated{audit, place};
    std::string why_not = "the format of its input was not understood";
    try {
        stated.reading =
            statement::read_statement(is_markdown(file) ? without_placeholders(text) : text,
                                      statement::markup_by_extension(lowercase_extension(file)), {}, samples);
    } catch (const Refusal& refusal) {
        why_not = refusal.errors.front().message;
    }
    check_stated_limits(stated);
    check_stated_samples(stated);
    if (!stated.reading.spec.empty()) return check_stated_bounds(stated);
    if (!contains_any(text, {"{{constraints}}", ".max}}"}))
        audit.findings.note("not-checked",
                            {place, "the bounds in " + place.file + " were not checked: " + why_not});
}

}  // namespace

void check_statements(Audit& audit) {
    for (const Path& file : markdown_statements(audit.problem)) {
        try {
            booklet::make_chapter(audit.problem, file, nullptr);
        } catch (const Refusal& refusal) {
            for (const Diagnostic& error : refusal.errors)
                audit.findings.warn("broken-statement", error,
                                    "It cannot be rendered or exported like this.");
        }
    }
    const std::vector<Path> files = readable_statements(audit.problem);
    for (const Path& file : files) check_statement(audit, file);
    if (files.empty() && !audit.problem.authoring.statements.empty())
        audit.findings.note("not-checked",
                            {audit.problem.origin.defined_at,
                             "the statement was not read: it is not text in English, Korean or Japanese"});
}

}  // namespace grader::workflow
