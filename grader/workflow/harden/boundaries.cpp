#include "workflow/harden/steps.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "spec/validate.hpp"

namespace grader::workflow {
namespace {

constexpr std::size_t few_tests = 10;
constexpr std::size_t most_boundary_cases = 12;
constexpr std::size_t most_added_cases = 24;
constexpr Bytes max_boundary_size = 4 * mib;

std::set<std::string> ends_reached(const spec::Spec& spec, const TestInput& test) {
    std::set<std::string> ends;
    for (const spec::Bound& bound : spec::validate(spec, with_last_newline(test.input)).bounds) {
        if (bound.reached_low) ends.insert("lowest " + bound.name);
        if (bound.reached_high) ends.insert("highest " + bound.name);
    }
    return ends;
}

struct BoundaryPicker {
    void reach_bounds(const spec::Spec& spec) {
        std::set<std::string> reached;
        for (const TestInput* test : present) reached.merge(ends_reached(spec, *test));
        for (const TestInput* test : work.cases) {
            if (picked.size() == most_boundary_cases) return;
            std::set<std::string> ends = ends_reached(spec, *test);
            std::erase_if(ends, [&](const std::string& end) { return reached.contains(end); });
            if (!ends.empty() && pick(*test)) reached.merge(ends);
        }
    }

    // Answers take turns, so that a rare YES gets as many tests as the usual NO.
    void vary_answers() {
        std::map<Digest, Tests> by_answer;
        for (const TestInput* test : work.cases) {
            if (test->input.size() <= kib) by_answer[digest_of(test->answer)].push_back(test);
        }
        for (auto& [answer, alike] : by_answer) std::ranges::sort(alike, std::less<>(), &TestInput::digest);
        std::size_t attempts = 0;
        for (std::size_t turn = 0; turn < most_added_cases; ++turn) {
            for (const auto& [answer, alike] : by_answer) {
                if (picked.size() == most_added_cases || attempts == 3 * most_added_cases) return;
                if (turn >= alike.size()) continue;
                ++attempts;
                pick(*alike[turn]);
            }
        }
    }

    bool pick(const TestInput& test) {
        if (test.input.size() > max_boundary_size || test.subtasks.empty() || contains(present, &test) ||
            contains(test.times, std::nullopt) || !work.inputs.is_sound(work.worker(), test))
            return false;
        present.push_back(&test);
        picked.push_back(&test);
        return true;
    }

    const Hardening& work;
    Tests present;
    Tests picked{};
};

}  // namespace

Tests boundary_cases(const Hardening& work, const Tests& chosen) {
    const std::vector<TestCase>& all = work.rules().tests;
    if (all.size() >= few_tests || std::ranges::any_of(all, is_from_hardening)) return {};
    BoundaryPicker picker{work, work.tests};
    append(picker.present, chosen);
    const auto& given = work.programs.problem.authoring.spec;
    const std::vector<spec::Spec>& guessed = work.inputs.sources.guess.widenings;
    if (given) picker.reach_bounds(*given);
    // The search stays within the first widening of a guess.
    if (!given && guessed.size() > 1) picker.reach_bounds(guessed[1]);
    picker.vary_answers();
    return picker.picked;
}

}  // namespace grader::workflow
