#include "report/files/tables.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/printable.hpp"
#include "report/explanation.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

using Node = pugi::xml_node;

// XML has no way to write most control characters, so text is made printable first.
void set(Node node, const char* attribute, const std::string& value) {
    node.append_attribute(attribute) = printable(value).c_str();
}

Node add_text(Node parent, const char* element, const std::string& text) {
    Node node = parent.append_child(element);
    if (!text.empty()) node.text() = printable_lines(text).c_str();
    return node;
}

Node add_suite(Node root, const std::string& name) {
    Node suite = root.append_child("testsuite");
    set(suite, "name", name);
    return suite;
}

Node add_case(Node suite, const std::string& group, const std::string& name, const std::string& file) {
    Node test_case = suite.append_child("testcase");
    set(test_case, "classname", group);
    set(test_case, "name", name);
    if (!file.empty()) set(test_case, "file", file);
    return test_case;
}

void add_fault(Node test_case, const char* element, const std::string& type, const Explanation& why) {
    // Some viewers show only the attribute, and others only the text.
    Node fault = add_text(test_case, element, why.headline + "\n" + why.detail);
    set(fault, "type", type);
    set(fault, "message", why.headline);
}

void add_result(Node suite, const ProblemReport& problem, const SolutionResult& result) {
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        const Tally& tally = result.subtasks[i];
        const Node test_case =
            add_case(suite, problem.name, result.name + ": " + problem.subtasks[i].name, result.file);
        set(test_case, "time", fmt::format("{:.6f}", static_cast<double>(tally.time) / second));
        if (!tally.as_expected) {
            add_fault(test_case, "failure", name_of(tally.verdict), explain_subtask(problem, result, i));
        } else if (tally.verdict == Verdict::SKIP) {
            set(add_text(test_case, "skipped", ""), "message",
                result.not_judged.empty() ? "no test ran" : result.not_judged);
        }
        add_text(test_case, "system-out",
                 fmt::format("{}, {} of {} points", name_of(tally.verdict), format_points(tally.score),
                             format_points(tally.max_score)));
    }
    if (const auto miss = explain_total_miss(problem, result))
        add_fault(add_case(suite, problem.name, result.name, result.file), "failure",
                  name_of(result.total.verdict), *miss);
}

void add_errors(Node suite, const Diagnostics& errors) {
    for (const Diagnostic& error : errors) {
        add_fault(add_case(suite, "errors", headline_of(error), error.place.file), "error", "error",
                  {error.message, render_block(error.detail, 2, 30)});
    }
}

void add_changes(Node suite, const std::vector<Change>& changes) {
    for (const Change& change : changes) {
        const Node test_case = add_case(suite, "baseline." + change.problem,
                                        change.solution + ": " + change.message, change.file);
        if (change.kind == Change::Kind::lost_points)
            add_fault(test_case, "failure", describe_kind(change.kind), {change.message});
    }
}

void add_counts(Node node) {
    for (const auto& [attribute, path] : {std::pair{"tests", ".//testcase"},
                                          {"failures", ".//failure"},
                                          {"errors", ".//error"},
                                          {"skipped", ".//skipped"}}) {
        node.append_attribute(attribute) = node.select_nodes(path).size();
    }
}

}  // namespace

std::string render_junit(const Report& report) {
    pugi::xml_document document;
    const Node declaration = document.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    const Node root = document.append_child("testsuites");
    set(root, "name", "grader");

    if (report.is_class())
        add_text(add_suite(root, "scoreboard"), "system-out", render_table(scoreboard(report), {}));
    if (!report.errors.empty()) add_errors(add_suite(root, "errors"), report.errors);
    for (const ProblemReport& problem : report.problems) {
        const Node suite = add_suite(root, problem.name);
        for (const SolutionResult& result : problem.results) add_result(suite, problem, result);
    }
    if (report.changes && !report.changes->empty()) add_changes(add_suite(root, "baseline"), *report.changes);
    if (const Strings notes = notes_of(report); !notes.empty())
        add_text(add_suite(root, "notes"), "system-out", join(notes, "\n"));

    for (const Node suite : root.children()) add_counts(suite);
    add_counts(root);
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace grader::report
