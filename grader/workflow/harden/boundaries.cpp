#include "workflow/harden/boundaries.hpp"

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

std::set<std::string> ends_reached(const spec::Spec& spec, const Probe& probe) {
    std::set<std::string> ends;
    for (const spec::Bound& bound : spec::validate(spec, with_last_newline(probe.trial.input)).bounds) {
        if (bound.reached_low) ends.insert("lowest " + bound.name);
        if (bound.reached_high) ends.insert("highest " + bound.name);
    }
    return ends;
}

class BoundaryPicker {
public:
    BoundaryPicker(const Hardening& work, Probes present) : work_(work), present_(std::move(present)) {}

    void reach_bounds(const spec::Spec& spec, const Probes& cases) {
        std::set<std::string> reached;
        for (const Probe* probe : present_) reached.merge(ends_reached(spec, *probe));
        for (const Probe* probe : cases) {
            if (picked_.size() == most_boundary_cases) return;
            std::set<std::string> ends = ends_reached(spec, *probe);
            std::erase_if(ends, [&](const std::string& end) { return reached.contains(end); });
            if (!ends.empty() && pick(*probe)) reached.merge(ends);
        }
    }

    // Answers take turns, so that a rare YES gets as many tests as the usual NO.
    void vary_answers(const Probes& cases) {
        std::map<Digest, Probes> by_answer;
        for (const Probe* probe : cases) {
            if (probe->size() <= kib) by_answer[digest_of(probe->trial.answer)].push_back(probe);
        }
        for (auto& [answer, alike] : by_answer) {
            std::sort(alike.begin(), alike.end(),
                      [](const Probe* left, const Probe* right) { return left->digest < right->digest; });
        }
        std::size_t attempts = 0;
        for (std::size_t turn = 0; turn < most_added_cases; ++turn) {
            for (const auto& [answer, alike] : by_answer) {
                if (picked_.size() == most_added_cases || attempts == 3 * most_added_cases) return;
                if (turn >= alike.size()) continue;
                ++attempts;
                pick(*alike[turn]);
            }
        }
    }

    const Probes& picked() const { return picked_; }

private:
    bool pick(const Probe& probe) {
        if (probe.size() > max_boundary_size || probe.subtasks.empty() || contains(present_, &probe) ||
            contains(probe.times, std::nullopt) || !work_.probes.is_sound(work_.pool.worker(), probe))
            return false;
        present_.push_back(&probe);
        picked_.push_back(&probe);
        return true;
    }

    const Hardening& work_;
    Probes present_;
    Probes picked_;
};

}  // namespace

Probes boundary_cases(const Hardening& work, const Probes& tests, const Probes& chosen, const Probes& cases) {
    const std::vector<TestCase>& all = work.rules().tests;
    if (all.size() >= few_tests || std::any_of(all.begin(), all.end(), is_from_hardening)) return {};
    Probes present = tests;
    append(present, chosen);
    BoundaryPicker picker(work, present);
    const auto& given = work.programs.problem().authoring.spec;
    const std::vector<spec::Spec>& guessed = work.probes.guess().widenings;
    if (given) picker.reach_bounds(*given, cases);
    // The search stays within the first widening of a guess.
    if (!given && guessed.size() > 1) picker.reach_bounds(guessed[1], cases);
    picker.vary_answers(cases);
    return picker.picked();
}

}  // namespace grader::workflow
