// solutions.json: a verdict for each solution, and others for some subtasks.
#include <set>

#include "formats/tps/tps.hpp"

namespace grader::formats::tps {
namespace {

// One of which some test must get; empty if all must pass.
Verdicts failures_for(NodeReader& nodes, const Node& verdict) {
    using enum Verdict;
    static const std::map<std::string, Verdicts> meanings{
        {"model_solution", {}},
        {"correct", {}},
        {"partially_correct", {PC}},
        {"incorrect", {WA, PC}},
        {"time_limit", {TLE}},
        {"memory_limit", {MLE, RE}},
        {"runtime_error", {RE, MLE, OLE}},
        {"time_limit_and_runtime_error", {TLE, RE, MLE, OLE}},
        {"failed", {PC, WA, TLE, MLE, OLE, RE}},
    };
    if (meanings.contains(verdict.text)) return meanings.at(verdict.text);
    const Strings known = transformed(meanings, [](const auto& meaning) { return meaning.first; });
    nodes.error(verdict, "unknown verdict " + in_quotes(verdict.text) + did_you_mean(verdict.text, known));
    return {};
}

// A failure is expected somewhere among the subtasks without an exception, since few solutions fail them all.
Expectation read_expectation(const Rules& rules, NodeReader& nodes, const Node& verdict,
                             const Node* exceptions) {
    const Verdicts usual = failures_for(nodes, verdict);
    // Where answers are scored by their quality, even the model may fall short of the best.
    if (verdict.text == "model_solution" && rules.is_output_only())
        return {.is_stated = true, .overall = {Verdict::AC, Verdict::PC}};
    if (usual.empty() && nodes.members(exceptions).empty()) return {.is_stated = true};
    Expectation expectation{
        .is_stated = true, .overall = {}, .subtasks = std::vector<Verdicts>(rules.subtasks.size())};
    for (const Node& exception : nodes.members(exceptions)) {
        if (!index_of(rules.subtasks, exception.key))
            nodes.key_error(exception, unknown_subtask(rules.subtasks, exception.key));
    }
    std::set<std::size_t> others;
    for (std::size_t i = 0; i < rules.subtasks.size(); ++i) {
        const Subtask& subtask = rules.subtasks[i];
        const Node* exception = exceptions != nullptr ? exceptions->find(subtask.name) : nullptr;
        const Verdicts failures = exception != nullptr ? failures_for(nodes, *exception) : usual;
        if (failures.empty()) {
            expectation.subtasks[i] = {Verdict::AC};
        } else if (exception != nullptr) {
            expectation.rules.push_back(
                {.scope = subtask.name, .tests = subtask.tests, .required = failures});
        } else {
            others.insert(subtask.tests.begin(), subtask.tests.end());
        }
    }
    if (!others.empty())
        expectation.rules.push_back({.tests = {others.begin(), others.end()}, .required = usual});
    return expectation;
}

}  // namespace

void read_solutions(Reader& reader) {
    const Path file = reader.root / "solutions.json";
    const auto root = read_json(file, reader.errors);
    SettingsReader nodes = reader.reader_of(file);
    if (!root || !reader.has_room_for(nodes.members(&*root).size())) return;
    // The task's own solutions keep the standard that they were written for.
    Strings standard = standard_in(reader.root / "scripts/internal/compile_solution.sh");
    if (standard.empty()) standard = standard_in(reader.root / "scripts/compile.sh");
    for (const Node& entry : nodes.members(&*root)) {
        nodes.warner.object(entry, {"verdict", "except"});
        const Node* verdict = nodes.required(entry, "verdict");
        if (verdict == nullptr || !reader.goes_on()) continue;
        Solution solution{reader.as_solution(reader.program(reader.root / "solution" / entry.key)),
                          read_expectation(reader.rules, nodes, *verdict, entry.find("except"))};
        if (solution.program.language == "cpp") append(solution.program.flags, standard);
        if (verdict->text == "model_solution") {
            if (reader.rules.reference) nodes.error(*verdict, "there is more than one model_solution");
            reader.rules.reference = solution.program;
        }
        if (!reader.add_solution(nodes.place_of(entry), std::move(solution))) return;
    }
    if (!reader.rules.reference && reader.rules.needs_answers())
        nodes.error(*root, "there is no model_solution to make the answers");
    for (const Path& other : list_folder(reader.root / "solution")) {
        if (language_of(reader.languages, other) != nullptr && !is_litter(other.filename()) &&
            root->find(other.filename().native()) == nullptr)
            reader.warn(other, "it is passed over, since solutions.json does not list it");
    }
}

}  // namespace grader::formats::tps
