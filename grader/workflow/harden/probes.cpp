#include "workflow/harden/probes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "base/whole_key.hpp"
#include "judge/diagnose.hpp"
#include "judge/keys.hpp"
#include "scoring/skipping.hpp"
#include "workflow/forking.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::workflow {
namespace {

constexpr std::size_t heaviest_cases_per_source = 3;
constexpr std::size_t most_cases_set_aside = 8;

// Tests that were saved from a guess must not widen the next guess.
spec::Guess guess_from_given_tests(Problem problem) {
    if (problem.authoring.spec) return {};
    std::erase_if(problem.rules.tests, is_from_hardening);
    return spec::guess(inputs_of(samples_of(problem)));
}

Probes smallest_first(Probes probes) {
    std::erase(probes, nullptr);
    std::stable_sort(probes.begin(), probes.end(),
                     [](const Probe* left, const Probe* right) { return left->size() < right->size(); });
    return probes;
}

}  // namespace

bool is_from_hardening(const TestCase& test) {
    return test.name.find(hardening_prefix) != std::string::npos;
}

ProbeMaker::ProbeMaker(Pool& pool, const StressPrograms& programs, std::uint64_t seed, Progress& progress)
    : pool_(pool),
      programs_(programs),
      progress_(progress),
      guess_(guess_from_given_tests(programs.problem())),
      guard_(programs, guess_.samples),
      sources_(sources_of(programs, true, {seed})),
      is_guessing_(sources_.empty()) {
    if (is_guessing_) sources_.push_back(source_of(guess_, {seed}));
}

const Probe* ProbeMaker::complete(judge::Worker& worker, Probe probe) {
    const Rules& rules = programs_.problem().rules;
    Key key = judge::check_key("probe", worker, rules, *probe.settings);
    key.add(probe.digest).add(digest_of(probe.trial.answer));
    add_whole(key, rules.limits);
    add_whole(key, probe.subtasks);
    for (std::size_t i = 0; i < programs_.solutions().size(); ++i) {
        const build::Executable& original = programs_.built_solution(i);
        const TestResult result = judge::evaluate(worker, rules, original, probe.as_case()).result;
        const bool passes = result.verdict == Verdict::AC;
        // Right programs that disagree on a guessed input show that it is not legal.
        if (!passes && probe.trial.source == Trial::Source::guess && !can_validate(programs_.problem()))
            return nullptr;
        probe.times.push_back(passes ? std::optional(result.time) : std::nullopt);
        key.add(original.identity).add(passes ? 1 : 0);
    }
    probe.key = key.digest();
    const std::lock_guard lock(mutex_);
    return &probes_.emplace_back(std::move(probe));
}

Probes ProbeMaker::tests(const Prepared& prepared) {
    const Rules& rules = programs_.problem().rules;
    const std::vector<Indexes> memberships = memberships_of(rules.subtasks, rules.tests.size());
    Probes tests(rules.tests.size());
    progress_.begin("Running the solutions", tests.size());
    pool_.for_each(tests.size(), [&](judge::Worker& worker, std::size_t index) {
        if (const auto& test = prepared.tests[index]) {
            tests[index] = complete(
                worker, {.settings = &rules.tests[index],
                         .trial = {.input = test->input.content.data, .answer = test->answer.content.data},
                         .digest = test->input.content.digest,
                         .subtasks = memberships[index]});
        }
        progress_.step_done();
    });
    progress_.end();
    tests = smallest_first(tests);
    for (const Probe* test : tests) handed_out_.insert(test->digest);
    return tests;
}

void ProbeMaker::note_fault(const Trial& trial) {
    Diagnostic error = trial.error;
    if (trial.recipe) error.message += " (" + shell_command(programs_.describe(*trial.recipe)) + ")";
    const std::lock_guard lock(mutex_);
    if (errors_.empty()) errors_.push_back(error);
}

const Probe* ProbeMaker::from(judge::Worker& worker, Trial trial) {
    if (trial.ends_search()) note_fault(trial);
    if (!trial.goes_on()) return nullptr;
    const Digest digest = digest_of(trial.input);
    return by_input_.get(digest, [&]() -> const Probe* {
        programs_.validate(worker, trial);
        programs_.answer(worker, trial);
        if (trial.ends_search()) note_fault(trial);
        if (!trial.goes_on() || trial.is_beyond_reference) return nullptr;
        return complete(worker, {.settings = &programs_.problem().authoring.stress_settings,
                                 .trial = trial,
                                 .digest = digest,
                                 .subtasks = fitting_subtasks(worker, programs_.problem(), trial.input)});
    });
}

Probes ProbeMaker::make_all(std::size_t count, Microseconds deadline,
                            const std::function<Trial(judge::Worker&, std::size_t)>& make) {
    Probes made(count);
    pool_.for_each(count, [&](judge::Worker& worker, std::size_t index) {
        const Forking forking(worker);
        if (now() < deadline) {
            made[index] = from(worker, make(worker, index));
        } else {
            missed_a_deadline_ = true;
        }
    });
    std::erase(made, nullptr);
    has_answered_a_case_ = has_answered_a_case_ || !made.empty();
    std::erase_if(made, [&](const Probe* probe) { return !handed_out_.insert(probe->digest).second; });
    return smallest_first(made);
}

Probes ProbeMaker::light_cases(std::uint64_t first, std::uint64_t last, Microseconds deadline) {
    return make_all(last - first, deadline, [&](judge::Worker& worker, std::size_t index) {
        const std::uint64_t number = first + index;
        Trial trial = sources_[number % sources_.size()]->make(worker, number / sources_.size());
        if (trial.input.size() <= max_light_input) return trial;
        const std::lock_guard lock(mutex_);
        set_aside_.push_back(number);
        return Trial{.outcome = Trial::Outcome::dropped};
    });
}

Probes ProbeMaker::heavy_cases(Microseconds deadline) {
    std::sort(set_aside_.begin(), set_aside_.end());
    set_aside_.resize(std::min(set_aside_.size(), most_cases_set_aside));
    const std::size_t heaviest = is_guessing_ ? 0 : heaviest_cases_per_source * sources_.size();
    return make_all(heaviest + set_aside_.size(), deadline, [&](judge::Worker& worker, std::size_t index) {
        const std::uint64_t number = index < heaviest ? index : set_aside_[index - heaviest];
        const CaseSource& source = *sources_[number % sources_.size()];
        return index < heaviest ? source.make_heavy(worker, number / sources_.size(), nullptr)
                                : source.make(worker, number / sources_.size());
    });
}

bool ProbeMaker::is_sound(judge::Worker& worker, const Probe& probe) {
    const auto note_once = [&](const std::string& subject, const std::string& message) {
        const std::lock_guard lock(mutex_);
        if (noted_.insert(subject).second) progress_.note(message);
    };
    return soundness_.get(&probe, [&] {
        for (std::size_t i = 0; i < programs_.solutions().size(); ++i) {
            const Program& original = programs_.solutions()[i];
            // An original that fails the input is itself the suspect.
            if (!probe.times[i] || !judge::can_be_sanitized(worker, original)) continue;
            if (const auto diagnosis = programs_.sanitize(worker, original, probe.trial.input)) {
                note_once(original.name,
                          fmt::format("inputs on which {} trips a sanitizer are left out: line {}, {}",
                                      original.name, diagnosis->place.line, diagnosis->cause));
                return false;
            }
            if (judge::build_sanitized(worker, original, judge::Checks::quick) == nullptr)
                note_once(original.name, original.name +
                                             " cannot be built with sanitizers here, so inputs "
                                             "are not checked for undefined behaviour");
        }
        Trial trial = probe.trial;
        trial.outcome = Trial::Outcome::failed;
        guard_.vet(worker, trial);
        return trial.outcome == Trial::Outcome::failed;
    });
}

}  // namespace grader::workflow
