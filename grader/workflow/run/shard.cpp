#include "workflow/run/shard.hpp"

#include <fmt/format.h>

#include <map>

#include "scoring/score.hpp"
#include "scoring/skipping.hpp"

namespace grader::workflow {
namespace {

Diagnostics check_parts(const std::vector<Part>& parts) {
    Diagnostics errors;
    std::map<int, std::string> seen;
    const Part* first = nullptr;
    for (const Part& part : parts) {
        const auto complain = [&](const std::string& message) { errors.push_back({{part.file}, message}); };
        if (!part.report.shard) {
            complain(part.report.errors.empty() ? "not a shard: it was made without --shard"
                                                : "this run failed: " + part.report.errors.front().message);
            continue;
        }
        const Shard& shard = *part.report.shard;
        if (first == nullptr) first = &part;
        const Shard& model = first->report.shard.value_or(shard);
        if (shard.count != model.count) {
            complain(fmt::format("does not match {}: one of {} shards, not of {}", first->file, shard.count,
                                 model.count));
        } else if (shard.fingerprint != model.fingerprint) {
            complain(
                fmt::format("does not match {}: it was run on other problems, tests, solutions or settings",
                            first->file));
        } else if (!seen.emplace(shard.index, part.file).second) {
            complain(fmt::format("shard {}/{} is repeated: it is also in {}", shard.index, shard.count,
                                 seen[shard.index]));
        }
    }
    const int count = errors.empty() && first != nullptr ? first->report.shard.value_or(Shard{}).count : 0;
    for (int index = 1; index <= count; ++index) {
        if (!seen.contains(index))
            errors.push_back({.message = fmt::format("shard {}/{} is missing", index, count)});
    }
    return errors;
}

bool overlay(ProblemReport& whole, const ProblemReport& part) {
    if (whole.tests != part.tests || whole.goal != part.goal || whole.results.size() != part.results.size())
        return false;
    for (std::size_t i = 0; i < whole.results.size(); ++i) {
        SolutionResult& result = whole.results[i];
        const SolutionResult& more = part.results[i];
        if (result.name != more.name) return false;
        if (result.compile_error.empty()) result.compile_error = more.compile_error;
        if (result.not_judged.empty()) result.not_judged = more.not_judged;
        for (std::size_t test = 0; test < result.tests.size(); ++test) {
            if (more.tests[test].selected) result.tests[test] = more.tests[test];
        }
    }
    return true;
}

}  // namespace

void keep_shard(std::vector<Assignment>& assignments, const Shard& shard) {
    int dealt = 0;
    const auto is_ours = [&] { return dealt++ % shard.count == shard.index - 1; };
    for (Assignment& assignment : assignments) {
        if (assignment.entrants.size() >= 4 * static_cast<std::size_t>(shard.count)) {
            for (Entrant& entrant : assignment.entrants) entrant.in_shard = is_ours();
        } else {
            for (auto&& selected : assignment.selected_tests) selected = selected && is_ours();
        }
    }
}

void withhold_uncertain_misses(Report& report) {
    for (ProblemReport& problem : report.problems) {
        for (SolutionResult& result : problem.results) {
            if (result.expectation.accepted_everywhere() || result.total.verdict == Verdict::JE) continue;
            result.total.as_expected = true;
            for (Tally& subtask : result.subtasks) subtask.as_expected = true;
        }
    }
}

Report merge(const std::vector<Part>& parts) {
    Report whole{.errors = check_parts(parts)};
    if (!whole.errors.empty()) return whole;
    for (const Part& part : parts) {
        for (const Diagnostic& error : part.report.errors) add_new(whole.errors, error);
    }
    if (!whole.errors.empty()) return whole;

    whole = parts.front().report;
    whole.shard.reset();
    for (const Part& part : parts) {
        const std::vector<ProblemReport>& problems = part.report.problems;
        if (part.report.isolation.gaps.size() > whole.isolation.gaps.size())
            whole.isolation = part.report.isolation;
        for (std::size_t i = 0; i < whole.problems.size(); ++i) {
            if (problems.size() == whole.problems.size() && overlay(whole.problems[i], problems[i])) continue;
            return {
                .errors = {{{part.file},
                            "does not match " + parts.front().file + ": it holds other tests or solutions"}}};
        }
    }
    for (ProblemReport& problem : whole.problems) {
        for (SolutionResult& result : problem.results) {
            // A toolchain that one machine lacks leaves gaps that must not pass for results.
            if (!result.not_judged.empty() || !result.compile_error.empty()) {
                for (TestResult& test : result.tests) test = {.selected = test.selected};
            }
            if (!whole.skipped_nothing) forget_needless(problem.subtasks, result);
            score(problem.subtasks, result, problem.rounding);
        }
    }
    return whole;
}

}  // namespace grader::workflow
