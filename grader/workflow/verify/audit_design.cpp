// Checks of what the problem is made of. Much of that may be a choice, and is then only a note.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/samples.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

// Whether there are at least `least` different inputs, and all have one answer.
bool share_one_answer(const Audit& audit, const Indexes& tests, std::size_t least) {
    std::set<Digest> inputs;
    std::set<Digest> answers;
    for (const std::size_t test : tests) {
        if (!audit.prepared.tests[test] || is_blank(audit.answer(test).data)) return false;
        inputs.insert(audit.input(test).digest);
        answers.insert(audit.answer(test).digest);
    }
    return inputs.size() >= least && answers.size() == 1;
}

// The one word of an answer that says "there is none", however often it says so. Empty for any other answer.
std::string trivial_word(const Data& answer) {
    const Strings words = answer.size() <= mib ? split_words(lowercase(answer.text())) : Strings{};
    static const Strings trivial = split_words("-1 0 no impossible none never false nie infinity inf");
    if (words.empty() || !contains(trivial, words.front())) return "";
    const bool is_alone = std::ranges::count(words, words.front()) == std::ssize(words);
    return is_alone ? split_words(answer.read(0, kib) + " " + words.front()).front() : "";
}

// True if it has been reported.
bool check_trivial_answers(Audit& audit, const Subtask& subtask) {
    std::set<Digest> inputs;
    std::map<std::string, std::size_t> counts;
    for (const std::size_t test : subtask.tests) {
        if (audit.prepared.tests[test] && !audit.problem.rules.tests[test].is_sample &&
            inputs.insert(audit.input(test).digest).second)
            ++counts[trivial_word(audit.answer(test).data)];
    }
    for (const auto& [word, count] : counts) {
        // Half of the answers to a question of yes or no are rightly NO.
        if (word.empty() || count < 3 || 3 * count <= 2 * inputs.size()) continue;
        audit.findings.warn("trivial-answer",
                            {audit.problem.origin.defined_at,
                             fmt::format("{} of the {} secret tests of subtask {} have the answer {}", count,
                                         inputs.size(), subtask.name, word)},
                            "Random inputs rarely have another. Add tests that are built around an answer.");
        return true;
    }
    return false;
}

}  // namespace

void check_basics(Audit& audit) {
    const Problem& problem = audit.problem;
    const Rules& rules = problem.rules;
    const Place& place = problem.origin.defined_at;
    if (!can_validate(problem)) {
        audit.findings.note("no-validator",
                            {place, "there is no validator and no spec, so no input was checked"},
                            "`grader spec` prints a spec to start from.");
    }
    // A package may mark its samples in a way that does not show in their names.
    if (!problem.origin.is_package() && std::ranges::none_of(rules.tests, looks_like_sample) &&
        std::ranges::none_of(rules.subtasks, mentions_sample, &Subtask::name)) {
        audit.findings.note(
            "no-sample", {place, "no test is named as a sample"},
            "Add the statement's examples as sample-1 and so on, with answers that were worked out by hand.");
    }
    const Points total = total_of(rules.subtasks, &Subtask::points);
    if (total != 100 * one_point && rules.subtasks.size() > 1 && groups_of(rules.subtasks).empty())
        audit.findings.note("points-total",
                            {place, "the points add up to " + format_points(total) + ", not 100"},
                            "Check the subtasks' points.");
}

void check_answers_vary(Audit& audit) {
    const Problem& problem = audit.problem;
    if (problem.rules.is_checked_while_running() || !problem.authoring.answers_are_outputs) return;
    if (share_one_answer(audit, all_indexes(problem.rules.tests.size()), 2)) {
        return audit.findings.warn(
            "constant-answer",
            {problem.origin.defined_at, "every test has the same answer", audit.answer(0).data.read(0, 80)},
            "A program that prints it without reading scores in full. Add tests with other answers.");
    }
    for (const Subtask& subtask : problem.rules.subtasks) {
        if (subtask.points == 0 || check_trivial_answers(audit, subtask)) continue;
        if (!subtask.required.empty() || !share_one_answer(audit, subtask.tests, 3)) continue;
        audit.findings.note(
            "constant-answer",
            {problem.origin.defined_at, "every test of subtask " + subtask.name + " has the same answer"},
            "Unless its constraints force that, add tests with other answers.");
    }
}

void check_subtasks_differ(Audit& audit, const ProblemReport& judged) {
    const std::vector<TestCase>& tests = audit.problem.rules.tests;
    if (audit.tests.size() < tests.size()) return;
    const Place& place = audit.problem.origin.defined_at;
    using Checking = std::set<std::pair<Strings, std::optional<double>>>;
    std::map<std::tuple<std::set<Digest>, Scoring, Checking>, std::string> first_with_inputs;
    std::map<std::vector<bool>, Strings> names_by_who_passes;
    for (std::size_t i = 0; i < judged.subtasks.size(); ++i) {
        const Subtask& subtask = judged.subtasks[i];
        if (subtask.points == 0 || subtask.tests.empty()) continue;
        Checking checking;
        for (const std::size_t test : subtask.tests)
            checking.emplace(tests[test].checker_arguments, tests[test].threshold);
        const auto [twin, is_new] = first_with_inputs.try_emplace(
            {audit.inputs_deciding(subtask), subtask.scoring, checking}, subtask.name);
        if (!is_new) {
            // A package's groups may judge the same inputs by other flags.
            audit.findings.add(
                {audit.problem.origin.is_package() ? Level::note : Level::warning,
                 "twin-subtasks",
                 {place, fmt::format("subtasks {} and {} have the same tests", twin->second, subtask.name)},
                 "Add tests that only the harder one allows, or join the two."});
            continue;
        }
        const auto earns_it = [&](const SolutionResult& one) {
            return one.subtasks[i].score >= subtask.points;
        };
        names_by_who_passes[transformed(judged.results, earns_it)].push_back(subtask.name);
    }
    for (const auto& [passes, names] : names_by_who_passes) {
        if (names.size() < 2) continue;
        audit.findings.note(
            "indistinct-subtasks",
            {place, "no listed solution tells these subtasks apart: " + join(names, ", ")},
            "List a solution that is meant to earn one and not another, to show that the tests differ "
            "enough.");
    }
}

}  // namespace grader::workflow
