#include "workflow/harden/screening.hpp"

#include <algorithm>
#include <atomic>

#include "base/whole_key.hpp"
#include "workflow/forking.hpp"

namespace grader::workflow {
namespace {

struct Screened {
    bool compiles = true;
    bool is_complete = true;
    Indexes failed;  // among the probes
    Indexes timed_out;
};

// Few distinct limits need few fork servers.
std::int64_t doubled_up_to(std::int64_t value, std::int64_t wanted) {
    while (value < wanted) value *= 2;
    return value;
}

void take_away(Indexes& subtasks, const Indexes& lost) {
    std::erase_if(subtasks, [&](std::size_t subtask) { return contains(lost, subtask); });
}

class Screener {
public:
    Screener(const Hardening& work, const Probes& probes, Microseconds deadline, bool are_tests)
        : work_(work), probes_(probes), deadline_(deadline), are_tests_(are_tests) {
        Key key(are_tests ? "mutant on tests" : "mutant on cases");
        for (const Probe* probe : probes) key.add(probe->key);
        for (const Subtask& subtask : work.rules().subtasks) add_whole(key, subtask.required);
        probes_key_ = key.digest();
    }

    // It stops once the suspect has failed in each of the subtasks.
    Screened screen(judge::Worker& worker, const Suspect& suspect, const Indexes& subtasks) const {
        if (subtasks.empty() || probes_.empty()) return {};
        Key key("screening");
        key.add(probes_key_)
            .add(suspect.original ? work_.programs.built_solution(*suspect.original).identity
                                  : worker.build(suspect.program, sources::Author::contestant).identity);
        for (const auto& [file, text] : suspect.program.supplied_files) key.add(text);
        add_whole(key, subtasks);
        if (const auto known = worker.context.recall<Screened>(key.digest())) return *known;
        bool is_lasting = true;
        Screened result = run(worker, suspect, subtasks, is_lasting);
        if (result.is_complete && is_lasting) worker.context.cache.remember(key.digest(), result);
        return result;
    }

private:
    Screened run(judge::Worker& worker, const Suspect& suspect, Indexes subtasks, bool& is_lasting) const {
        if (now() > deadline_) return {.is_complete = false};
        const build::Executable& built =
            suspect.switched ? *suspect.switched : worker.build(suspect.program, sources::Author::contestant);
        is_lasting = built.ready() || suspect.mutant;
        Screened result{.compiles = built.ready()};
        for (std::size_t i = 0; i < probes_.size() && result.compiles; ++i) {
            const Probe& probe = *probes_[i];
            const Indexes at_stake = subtasks_at_stake(work_.rules(), probe, subtasks);
            // An original has been run on every probe. Where it fails, its mutants tell nothing.
            const bool original_passes = !suspect.original || probe.times[*suspect.original];
            const bool is_original = suspect.original && !suspect.mutant;
            if (at_stake.empty() || original_passes == is_original) continue;
            result.is_complete = now() < deadline_;
            if (!result.is_complete) break;
            const Verdict verdict = verdict_of(worker, suspect, built, probe);
            if (verdict == Verdict::AC) continue;
            // Neither is remembered, so that the next run gives the same notes.
            if (verdict == Verdict::JE || (!are_tests_ && !work_.probes.is_sound(worker, probe))) {
                is_lasting = false;
                continue;
            }
            result.failed.push_back(i);
            if (verdict == Verdict::TLE) result.timed_out.push_back(i);
            take_away(subtasks, at_stake);
        }
        return result;
    }

    Verdict verdict_of(judge::Worker& worker, const Suspect& suspect, const build::Executable& built,
                       const Probe& probe) const {
        judge::EvaluationOptions options{.repeats = judge::Repeats::none};
        if (suspect.mutant) options.limits = screening_limits(work_.rules(), built, probe);
        const Forking forking(worker);
        return judge::evaluate(worker, work_.rules(), built, probe.as_case(), options).result.verdict;
    }

    const Hardening& work_;
    const Probes& probes_;
    Microseconds deadline_;
    bool are_tests_;
    Digest probes_key_;
};

}  // namespace

Limits screening_limits(const Rules& rules, const build::Executable& built, const Probe& probe) {
    Microseconds slowest = 0;
    for (const auto& time : probe.times) slowest = std::max(slowest, time.value_or(0));
    Limits limits = judge::limits_for(rules, built, probe.trial.answer.size());
    limits.time = std::min(limits.time, doubled_up_to(100 * millisecond, 5 * slowest));
    limits.output = std::min(limits.output, doubled_up_to(4 * mib, 4 * probe.trial.answer.size()));
    return limits;
}

Indexes subtasks_at_stake(const Rules& rules, const Probe& probe, const Indexes& subtasks) {
    const auto holds_probe = [&](std::size_t subtask) { return contains(probe.subtasks, subtask); };
    Indexes at_stake;
    for (const std::size_t subtask : subtasks) {
        const Indexes& required = rules.subtasks[subtask].required;
        if (holds_probe(subtask) || std::any_of(required.begin(), required.end(), holds_probe))
            at_stake.push_back(subtask);
    }
    return at_stake;
}

void screen_on_tests(const Hardening& work, const Probes& tests, Microseconds deadline,
                     std::vector<Suspect>& suspects) {
    const Screener screener(work, tests, deadline, true);
    work.pool.for_each(suspects.size(), [&](judge::Worker& worker, std::size_t index) {
        Suspect& suspect = suspects[index];
        const Screened result = screener.screen(worker, suspect, suspect.earned);
        suspect.compiles = suspect.compiles && result.compiles;
        suspect.is_tested = suspect.is_tested && result.is_complete;
        suspect.fails_a_test = suspect.fails_a_test || !result.failed.empty();
        if (!suspect.compiles) suspect.earned.clear();
        for (const std::size_t failed : result.failed)
            take_away(suspect.earned, subtasks_at_stake(work.rules(), *tests[failed], suspect.earned));
        work.progress.step_done();
    });
}

bool screen_on_cases(const Hardening& work, const Probes& cases, Microseconds deadline,
                     std::vector<Suspect>& suspects) {
    const Screener screener(work, cases, deadline, false);
    std::atomic<bool> is_complete = true;
    work.pool.for_each(suspects.size(), [&](judge::Worker& worker, std::size_t index) {
        Suspect& suspect = suspects[index];
        Indexes unexposed = suspect.earned;
        for (const Exposure& exposure : suspect.exposures) take_away(unexposed, exposure.subtasks);
        const Screened result = screener.screen(worker, suspect, unexposed);
        if (!result.is_complete) is_complete = false;
        for (const std::size_t failed : result.failed) {
            suspect.exposures.push_back({cases[failed],
                                         subtasks_at_stake(work.rules(), *cases[failed], unexposed),
                                         contains(result.timed_out, failed)});
            take_away(unexposed, suspect.exposures.back().subtasks);
        }
    });
    return is_complete;
}

}  // namespace grader::workflow
