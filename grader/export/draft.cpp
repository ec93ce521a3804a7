#include "export/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "export/statements.hpp"

namespace grader::exporting {
namespace {

// A language's allowances belong to the judge that runs it, so no package has a place for them.
void warn_of_allowances(Draft& draft) {
    for (const Language& language : draft.languages) {
        if (language.time_multiplier != 1 || language.extra_time != 0 || language.extra_memory != 0)
            draft.warn("this workspace gives " + language.name +
                       " other limits, which is a setting of the judge and not of a package");
    }
}

}  // namespace

void Draft::add(const std::string& path, Entry entry) {
    const auto known = package.files.find(path);
    if (known != package.files.end() && digest_of(known->second.data) != digest_of(entry.data))
        refuse("two files that would both be called " + in_quotes(path));
    package.files.emplace(path, std::move(entry));
}

void Draft::add_yaml(const std::string& path, const Yaml& settings) {
    if (settings.size() > 0) add_text(path, yaml_text(settings));
}

void Draft::add_script(const std::string& path, const std::string& commands) {
    add(path, {Data::of("#!/bin/sh\n" + commands), true});
}

void Draft::add_files_of(const TestCase& test, const std::string& base) {
    if (test.files_folder.empty()) return;
    for (const Path& file : list_files(test.files_folder))
        add(Path(base + ".files") / file.lexically_relative(test.files_folder), {Data::from_file(file)});
}

void Draft::refuse(const std::string& feature) {
    add_new(package.refusals,
            fmt::format("the {} format cannot express {}", format_names[static_cast<int>(format)], feature));
}

void Draft::refuse_for_domjudge(const std::string& feature) {
    if (format == Format::domjudge) refuse(feature);
    if (format == Format::kattis_legacy)
        warn("this package is for Kattis only: DOMjudge cannot express " + feature);
}

const Data& Draft::input(std::size_t test) const {
    return prepared.tests[test]->input.content.data;  // NOLINT(bugprone-unchecked-optional-access)
}

const Data& Draft::answer(std::size_t test) const {
    return prepared.tests[test]->answer.content.data;  // NOLINT(bugprone-unchecked-optional-access)
}

std::pair<Digest, Digest> Draft::digests(std::size_t test) const {
    const workflow::PreparedTest& made = *prepared.tests[test];  // NOLINT(bugprone-unchecked-optional-access)
    return {made.input.content.digest, made.answer.content.digest};
}

Package make_package(const Request& request) {
    Draft draft{request};
    warn_of_editorial(draft);
    if (request.format == Format::samples) {
        write_samples(draft);
        complete_handout(draft);
        return std::move(draft.package);
    }
    if (std::ranges::any_of(draft.rules.tests,
                            [](const TestCase& test) { return test.limits != TestLimits{}; }))
        draft.refuse("limits that differ from test to test");
    (request.format == Format::cms ? write_cms : write_kattis)(draft);
    if (request.problem.rules.time_inference)
        draft.warn("the package states the time limit that was inferred on this machine, " +
                   format_time(request.problem.rules.limits.time));
    if (!request.problem.rules.is_output_only()) warn_of_allowances(draft);
    if (request.format != Format::cms && !request.problem.rules.solution_flags.empty())
        draft.warn("the judge will not define EVAL for contestants' solutions, as CMS does");
    return std::move(draft.package);
}

void make_pass_fail(Problem& problem) {
    Rules& rules = problem.rules;
    const Points total = total_of(rules.subtasks, &Subtask::points);
    for (Solution& solution : problem.authoring.solutions) {
        Expectation& expected = solution.expectation;
        if (expected.accepted_everywhere() || expected.min_score.value_or(0) >= total) {
            expected = {};
            continue;
        }
        Verdicts failures;
        bool must_fail = expected.max_score.value_or(total) < total;
        expected.subtasks.push_back(expected.overall);
        for (const Verdicts& allowed : expected.subtasks) {
            must_fail = must_fail || (!allowed.empty() && !contains(allowed, Verdict::AC));
            for (const Verdict verdict : allowed) add_new(failures, verdict);
        }
        std::erase(failures, Verdict::AC);
        if (failures.empty()) failures = {Verdict::WA, Verdict::TLE, Verdict::RE};
        expected = {.is_stated = true, .overall = must_fail ? failures : Verdicts{}, .rules = expected.rules};
    }
    for (const Subtask& subtask : rules.subtasks) {
        DroppedSubtask dropped{.name = subtask.name, .was_alone = rules.subtasks.size() == 1};
        if (subtask.tests.size() == rules.tests.size() && rules.conditions.contains(subtask.name))
            dropped.condition = rules.conditions.at(subtask.name);
        problem.dropped_subtasks.push_back(std::move(dropped));
    }
    rules.subtasks = {{.name = "all", .points = 100 * one_point, .tests = all_indexes(rules.tests.size())}};
    rules.conditions.clear();
    rules.rounding.reset();
    problem.best_per_subtask = false;
}

std::string shipped_source(const std::string& name) {
    return read_file(header_folder().parent_path() / "export" / name);
}

std::string plain_name(std::string_view name) {
    std::string plain;
    for (const char letter : name.substr(0, 100)) {
        if (is_identifier_letter(letter)) {
            plain += letter;
        } else if (!plain.empty() && plain.back() != '-') {
            plain += '-';
        }
    }
    if (plain.ends_with('-')) plain.pop_back();
    return plain.empty() ? "x" : plain;
}

std::string UniqueNames::take(const std::string& stem, const std::string& extension) {
    std::string name = stem + extension;
    for (int number = 2; !taken_.insert(lowercase(name)).second; ++number)
        name = fmt::format("{}-{}{}", stem, number, extension);
    return name;
}

Strings ordered_names(Strings names) {
    for (std::string& name : names) name = plain_name(name);
    // Some judges sort the names, and others the names of the files.
    const auto clash = [](const std::string& left, const std::string& right) {
        return left >= right || left + "." > right + "." || !natural_less(left, right) ||
               lowercase(left) >= lowercase(right);
    };
    if (std::adjacent_find(names.begin(), names.end(), clash) == names.end() &&
        !contains(names, "test_group") && !contains(names, "testdata"))
        return names;
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = fmt::format("{:0{}}-{}", i + 1, std::to_string(names.size()).size(), names[i]);
    return names;
}

std::string shell_words(const Strings& words) {
    return join(transformed(words, shell_word), " ");
}

std::string title_of(const Problem& problem) {
    return printable(trim(problem.title).empty() ? problem.name : trim(problem.title));
}

}  // namespace grader::exporting
