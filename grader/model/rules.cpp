#include "model/rules.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace grader {

void Rules::replace_limits(const TestLimits& given) {
    if (given.time > 0) time_inference.reset();
    for (const auto& [common, own] : {std::pair{&limits.time, &TestLimits::time},
                                      {&limits.memory, &TestLimits::memory},
                                      {&limits.output, &TestLimits::output}}) {
        if (given.*own == 0) continue;
        *common = given.*own;
        for (TestCase& test : tests) test.limits.*own = 0;
    }
}

void Rules::replace_checker(const Comparison& given, std::vector<Checker> programs) {
    // The tests' scores are meant for Hydro's way of giving points.
    for (Checker& program : programs)
        program.is_hydros =
            !checkers.empty() && checkers.front().is_hydros && program.protocol != Protocol::cms;
    comparison = given;
    checkers = std::move(programs);
    tolerance_is_unknown = has_several_answers = false;
    for (TestCase& test : tests) {
        test.comparison.reset();
        test.checker_arguments.clear();
    }
}

const Checker* Rules::interactor() const {
    if (const auto* communication = std::get_if<Communication>(&task)) return &communication->manager;
    const auto* interactive = std::get_if<Interactive>(&task);
    return interactive != nullptr ? &interactive->interactor : nullptr;
}

const Stub* Rules::stub_for(const std::string& language, const Languages& languages) const {
    if (stubs.contains(language)) return &stubs.at(language);
    const Language* own = language_named(languages, language);
    for (const auto& [name, stub] : stubs) {
        const Language* other = language_named(languages, name);
        const bool shares_sources = own != nullptr && other != nullptr && own->syntax == Syntax::python &&
                                    other->syntax == Syntax::python;
        if (shares_sources) return &stub;
    }
    return nullptr;
}

std::vector<ProgramInRole> Rules::judging_programs() const {
    std::vector<ProgramInRole> programs;
    programs.reserve(checkers.size() + 1);
    for (const Checker& checker : checkers) programs.push_back({checker.program, "checker"});
    if (interactor() != nullptr) {
        programs.push_back(
            {interactor()->program, std::holds_alternative<Communication>(task) ? "manager" : "interactor"});
    }
    return programs;
}

std::string name_of_original(const TestCase& test) {
    return test.copy_of.empty() ? test.name : test.copy_of;
}

void check_by_subtask(Rules& rules, const std::vector<SubtaskChecking>& checking) {
    std::vector<Indexes> holders(rules.tests.size());
    for (std::size_t i = 0; i < rules.subtasks.size(); ++i) {
        for (const std::size_t test : std::exchange(rules.subtasks[i].tests, {})) holders[test].push_back(i);
    }
    const std::vector<TestCase> originals = std::exchange(rules.tests, {});
    std::set<std::string> names;
    for (const TestCase& test : originals) names.insert(test.name);
    for (std::size_t test = 0; test < originals.size(); ++test) {
        const std::size_t first = rules.tests.size();
        std::vector<SubtaskChecking> ways;
        for (const std::size_t holder : holders[test]) {
            const SubtaskChecking& way = checking[holder];
            const auto index = static_cast<std::size_t>(std::ranges::find(ways, way) - ways.begin());
            rules.subtasks[holder].tests.push_back(first + index);
            if (index < ways.size()) continue;
            ways.push_back(way);
            TestCase& copy = rules.tests.emplace_back(originals[test]);
            if (index > 0) {
                copy.copy_of = copy.name;
                copy.name += "@" + replace_all(rules.subtasks[holder].name, "/", "_");
                while (!names.insert(copy.name).second) copy.name += "_";
            }
            append(copy.checker_arguments, way.arguments);
            copy.threshold = way.threshold;
        }
        if (ways.empty()) rules.tests.push_back(originals[test]);
    }
}

}  // namespace grader
