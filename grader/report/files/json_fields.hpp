// The fields of run's JSON report. The writer, the reader and the HTML report's data all use these lists.
#pragma once

#include "report/files/json_values.hpp"

namespace grader::report::json_values {

void fields(auto& io, Diagnostic& error) {
    io.optional("file", error.place.file);
    io.optional("line", error.place.line);
    io.optional("column", error.place.column);
    io.optional("message", error.message);
    io.optional("detail", error.detail);
}

void fields(auto& io, Diagnosis& diagnosis) {
    io.optional("cause", diagnosis.cause);
    io.optional("file", diagnosis.place.file);
    io.optional("line", diagnosis.place.line);
    io.optional("source", diagnosis.source_line);
    io.when(!diagnosis.call.empty(), "call", diagnosis.call);
}

void fields(auto& io, HotLine& hot) {
    io("file", hot.place.file);
    io("line", hot.place.line);
    io("source", hot.source_line);
    io("percent", hot.percent);
}

void fields(auto& io, Dataset& dataset) {
    io("number", dataset.number);
    io("count", dataset.count);
    io("input", dataset.input);
}

void fields(auto& io, Excerpt& excerpt) {
    io("line", excerpt.line);
    io("column", excerpt.column);
    io("first_line", excerpt.first_line);
    io("lines", excerpt.lines);
    io("marker", excerpt.marker);
    io("reaches_end", excerpt.reaches_end);
}

// These stand among the fields of their test.
void fields(auto& io, Evidence& evidence) {
    io.optional("input_bytes", evidence.input_size);
    io.when(!evidence.input.empty(), "input", evidence.input);
    io.when(!evidence.output.empty(), "output", evidence.output);
    io.when(!evidence.dialogue.empty(), "dialogue", evidence.dialogue);
    io.when(!evidence.error_output.empty(), "stderr", evidence.error_output);
    io.when(evidence.diagnosis.has_value(), "diagnosis", evidence.diagnosis);
    io.when(evidence.dataset.has_value(), "dataset", evidence.dataset);
    io.when(!evidence.hot_lines.empty(), "hot_lines", evidence.hot_lines);
    io.when(!evidence.accepted_by.empty(), "accepted_by", evidence.accepted_by);
    if (evidence.accepted_by == "ignore-case") io.derived("only_case_differs", true);
    io.when(!evidence.output_digest.empty(), "output_digest", evidence.output_digest);
    io.when(evidence.found.line > 0, "expected", evidence.expected);
    io.when(evidence.found.line > 0, "found", evidence.found);
}

void fields(auto& io, TestResult& test) {
    io("verdict", test.verdict);
    io("time_ms", in_ms(test.time));
    io("wall_ms", in_ms(test.wall_time));
    io("memory_kib", in_kib(test.memory));
    io("message", test.message);
    io("credit", Scaled<Credit>{test.credit, full_credit});
    io.optional("cached", test.cached);
    io.when(test.input_size.has_value(), "input_bytes", test.input_size);
    io.when(test.objective.has_value(), "objective", test.objective);
    io.when(test.best.has_value(), "best", test.best);
    io.when(test.previous.has_value(), "previous", test.previous);
    io.when(!test.score_key.empty(), "score_key", test.score_key);
}

void fields(auto& io, Tally& tally) {
    io("verdict", tally.verdict);
    io("score", in_points(tally.score));
    io("max_score", in_points(tally.max_score));
    io.derived("as_expected", tally.as_expected);
    io.optional("complete", tally.complete);
    io("time_ms", in_ms(tally.time));
    io.derived("memory_kib", in_kib(tally.memory));
}

void fields(auto& io, TestRule& rule) {
    io.optional("scope", rule.scope);
    io.optional("tests", rule.tests);
    io.optional("permitted", rule.permitted);
    io.optional("required", rule.required);
    io.optional("message", rule.message);
}

void fields(auto& io, ScoreRange& range) {
    io.optional("subtask", range.subtask);
    io("min", in_points(range.min));
    io("max", in_points(range.max));
}

void fields(auto& io, Expectation& expectation) {
    io("stated", expectation.is_stated);
    io("overall", expectation.overall);
    io.when(!expectation.subtasks.empty(), "subtasks", expectation.subtasks);
    io.when(!expectation.rules.empty(), "rules", expectation.rules);
    io.when(!expectation.subtask_scores.empty(), "subtask_scores", expectation.subtask_scores);
    io.when(expectation.min_score.has_value(), "min_score", in_points(expectation.min_score));
    io.when(expectation.max_score.has_value(), "max_score", in_points(expectation.max_score));
    io.when(expectation.groups_must_accept, "groups_must_accept", expectation.groups_must_accept);
}

void fields(auto& io, Adjustment& adjustment) {
    io("points", Scaled<Points>{.value = adjustment.points, .unit = one_point, .is_signed = true});
    io("reason", adjustment.reason);
}

// Without its message, subtasks and tests, which take their names and meaning from the problem.
void fields(auto& io, SolutionResult& result) {
    io("solution", result.name);
    fields(io, result.total);
    const bool is_students = !result.student.empty();
    io.when(is_students, "student", result.student);
    io.when(is_students, "student_id", result.student_id);
    io.when(is_students, "late", result.is_late);
    io.when(!result.lateness.empty(), "lateness", result.lateness);
    io.when(!result.lateness.empty(), "late_percent", result.late_percent);
    io.when(!result.adjustments.empty(), "adjustments", result.adjustments);
    io.when(is_students, "assumed", result.assumed);
    io.when(result.absence != Absence::none, "absence", Named{result.absence, absence_names});
    io.optional("file", result.file);
    io.optional("language", result.language);
    io("expectation", result.expectation);
    io.optional("command", result.repeat_command);
    io("time_limit_ms", in_ms(result.time_limit));
    io.derived("cached", result.cached());
    io.when(result.extra_memory > 0, "extra_memory_mib", Scaled<Bytes>{result.extra_memory, mib});
    io.when(result.is_debug, "debug", result.is_debug);
    io.when(result.is_debug, "warnings", result.warnings);
}

void fields(auto& io, TestGroup& group) {
    io("name", group.name);
    io("first_test", group.first_test);
    io("end_test", group.end_test);
    io("mode", Named{group.mode, group_mode_names});
    io("accepts", Named{group.accepts, group_acceptance_names});
    io("stops_at_failure", group.stops_at_failure);
    io("ignored", group.is_ignored);
    io("test_score", group.test_score);
    io("reject_score", group.reject_score);
    io("min_score", group.min_score);
    io("max_score", group.max_score);
}

void fields(auto& io, Subtask& subtask) {
    io("name", subtask.name);
    io("points", in_points(subtask.points));
    io.optional("scoring", subtask.scoring);
    io.optional("tests", subtask.tests);
    io.optional("weights", subtask.weights);
    io.optional("partial_is_enough", subtask.partial_is_enough);
    io.optional("requires", subtask.required);
    io.when(!subtask.groups.empty(), "groups", subtask.groups);
}

void fields(auto& io, Rounding& rounding) {
    io("decimals", rounding.decimals);
    io("mode", Named{rounding.mode, rounding_mode_names});
}

void fields(auto& io, ProblemReport& problem) {
    io("name", problem.name);
    io.optional("title", problem.title);
    io("time_limit_ms", in_ms(problem.limits.time));
    io("memory_limit_mib", Scaled<Bytes>{problem.limits.memory, mib});
    io("tests", problem.tests);
    io.when(!problem.hidden_tests.empty(), "hidden_tests", problem.hidden_tests);
    io.when(problem.rounding.has_value(), "rounding", problem.rounding);
    io.when(problem.goal != Goal::none, "goal", Named{problem.goal, goal_names});
    io("subtasks", problem.subtasks);
}

void fields(auto& io, Shard& shard) {
    io("index", shard.index);
    io("count", shard.count);
    io("fingerprint", shard.fingerprint);
}

void fields(auto& io, Change& change) {
    static constexpr const char* kinds[] = {"other", "better", "worse", "lost_points"};
    io("problem", change.problem);
    io("solution", change.solution);
    io("kind", Named{change.kind, kinds});
    io("message", change.message);
}

void fields(auto& io, IsolationReport& isolation) {
    io.optional("landlock", isolation.landlock_abi);
    io.optional("seccomp", isolation.seccomp);
    io.optional("not_enforced", isolation.gaps);
}

// Without its results and standings.
void fields(auto& io, Report& report) {
    io.derived("version", 1);
    io.derived("ok", report.ok());
    io("isolation", report.isolation);
    io.optional("errors", report.errors);
    io.optional("notes", report.notes);
    io.optional("all", report.skipped_nothing);
    io.optional("problems", report.problems);
    io.when(report.shard.has_value(), "shard", report.shard);
}

}  // namespace grader::report::json_values
