// Checks a statement's bounds against the spec, the tests and the validators.
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "judge/validator.hpp"
#include "spec/generate.hpp"
#include "spec/survey.hpp"
#include "workflow/verify/stated.hpp"

namespace grader::workflow {
namespace {

using spec::Side;

constexpr Bytes max_surveyed_size = 128 * mib;

std::string bound_text(const std::string& subject, bool is_upper, const std::string& limit) {
    return subject + (is_upper ? " <= " : " >= ") + limit;
}

// The smallest inputs may have no value at all of what the condition speaks of, so each must be looked at.
std::optional<std::string> draw_with(const std::string& spec_text, const std::string& condition,
                                     const std::function<bool(const std::string&)>& is_wanted) {
    constexpr std::uint64_t attempts = 20;
    Diagnostics ignored;
    auto spec = spec::parse(spec_text, {}, ignored);
    if (spec && !condition.empty()) spec = spec::where(*spec, condition, {}, ignored);
    for (std::uint64_t number = 0; spec && number < attempts; ++number) {
        auto input = spec::stress_case(*spec, 1, number, {}, ignored);
        if (!input || is_wanted(*input)) return input;
    }
    return std::nullopt;
}

class BoundsCheck {
public:
    BoundsCheck(Stated& stated, const spec::Spec& spec)
        : stated_(stated), audit_(stated.audit), spec_(spec) {}

    void run() {
        const auto surveys = survey_tests(spec_, audit_.tests);
        compare_with_spec(surveys);
        for (const auto& [test, found] : surveys) {
            for (const auto& [side, excess] : found.excesses)
                report(side, excess,
                       fmt::format("test {} has {}", audit_.problem.rules.tests[test].name, excess.value));
            reached_.insert(found.reached.begin(), found.reached.end());
        }
        compare_subtasks(surveys);
        // Inputs that are drawn from a misread format would tell nothing.
        if (surveys.size() == audit_.tests.size()) {
            for (const statement::StatedBound& bound : stated_.reading.bounds) try_on_validators(bound);
        } else {
            audit_.findings.note("not-checked",
                                 {stated_.place, count_of(audit_.tests.size() - surveys.size(), "test") +
                                                     " could not be read in the statement's format"});
        }
    }

private:
    using Surveys = std::map<std::size_t, spec::Survey>;

    Surveys survey_tests(const spec::Spec& spec, const Indexes& tests) {
        std::vector<std::optional<spec::Survey>> found(tests.size());
        audit_.for_each(
            "Checking the statement", all_indexes(tests.size()), [&](Worker&, std::size_t at, Findings&) {
                if (audit_.prepared.tests[tests[at]] &&
                    audit_.input(tests[at]).data.size() <= max_surveyed_size)
                    found[at] = survey(spec, with_last_newline(audit_.input(tests[at]).data).text());
            });
        Surveys surveys;
        for (std::size_t at = 0; at < tests.size(); ++at) {
            if (auto& one = found[at]) surveys.emplace(tests[at], std::move(*one));
        }
        return surveys;
    }

    // Once for each bound, and never for one that the reader has guessed.
    void report(const Side& side, const spec::Excess& excess, const std::string& fact,
                const std::string& more = "") {
        const auto bound =
            std::ranges::find_if(stated_.reading.bounds, [&](const statement::StatedBound& one) {
                return Side{one.name, one.is_upper} == side;
            });
        if (bound != stated_.reading.bounds.end() && reported_.insert(side).second)
            stated_.disagrees("says " + bound_text(excess.subject, side.second, excess.limit), fact,
                              clip(bound->sentence, 300) + (more.empty() ? "" : "\n" + more));
    }

    // The test that has the most fields in the fewest bytes pairs them up.
    void compare_with_spec(const Surveys& surveys) {
        const auto& own = audit_.problem.authoring.spec;
        if (!own || surveys.empty()) return;
        const auto best = std::ranges::max_element(surveys, {}, [&](const auto& entry) {
            return std::pair(entry.second.fields.size(), -audit_.input(entry.first).data.size());
        });
        const std::string input = with_last_newline(audit_.input(best->first).data).text();
        for (const auto& [side, difference] : different_bounds(spec_, *own, input))
            report(side, difference, "the spec says " + difference.value);
    }

    void compare_subtasks(const Surveys& whole) {
        const auto pays = [](const Subtask& subtask) { return subtask.points > 0; };
        const auto is_paid = [](const statement::Subtask& one) {
            return parse_decimal(one.points).value_or(0) > 0;
        };
        const std::vector<Subtask> own = filtered(audit_.problem.rules.subtasks, pays);
        const std::vector<statement::Subtask> stated = filtered(stated_.reading.subtasks, is_paid);
        for (std::size_t i = 0; i < own.size() && own.size() == stated.size(); ++i) {
            if (parse_decimal(stated[i].points) != parse_decimal(decimal_text(own[i].points)))
                stated_.disagrees(fmt::format("gives subtask {} {} points", own[i].name, stated[i].points),
                                  "it has " + decimal_text(own[i].points));
            Diagnostics ignored;
            const auto narrowed =
                stated[i].condition.empty() ? std::nullopt : where(spec_, stated[i].condition, {}, ignored);
            std::set<Side> named;
            for (const auto& [test, found] : narrowed ? survey_tests(*narrowed, own[i].tests) : Surveys{}) {
                for (const auto& [side, excess] : found.excesses) {
                    if (!whole.contains(test) || whole.at(test).excesses.contains(side) ||
                        !named.insert(side).second)
                        continue;
                    stated_.disagrees(
                        fmt::format("says {} for subtask {}",
                                    bound_text(excess.subject, side.second, excess.limit), own[i].name),
                        fmt::format("test {} has {}", audit_.problem.rules.tests[test].name, excess.value));
                }
            }
        }
    }

    // The first result that is no acceptance, or else the last.
    std::optional<judge::ToolResult> verdict_on(const std::optional<std::string>& input) {
        std::optional<judge::ToolResult> result;
        for (const judge::Validator& validator : judge::validators_of(audit_.problem)) {
            if (!input || !std::holds_alternative<Invocation>(validator.by) || (result && result->failed()))
                continue;
            result = validate(audit_.pool.worker(), audit_.problem, audit_.problem.authoring.stress_settings,
                              validator, Data::of(*input));
        }
        return result;
    }

    // A program does not tell its bounds, so it is given inputs at the stated one and just beyond.
    void try_on_validators(const statement::StatedBound& bound) {
        const Side side{bound.name, bound.is_upper};
        const spec::Field* field = find_by(spec_.description().fields, &spec::Field::name, bound.name);
        const auto limit = field != nullptr ? numeric_bound(*field, bound.is_upper) : std::nullopt;
        if (audit_.problem.authoring.validators.empty() || bound.widened_spec.empty() || !limit ||
            field->decimals > 0 || reported_.contains(side))
            return;
        const std::string term = field->is_word() ? "len(" + bound.name + ")" : bound.name;
        const spec::Excess stated{subject_of(*field), "", std::to_string(*limit)};
        const std::string beyond = fmt::format("{}", spec::Wide{*limit} + (bound.is_upper ? 1 : -1));
        const auto surveyed = [&](const std::string& input) {
            return survey(spec_, input).value_or(spec::Survey{});
        };
        const auto exceeds = [&](const std::string& input) {
            return surveyed(input).excesses.contains(side);
        };
        const auto reaches = [&](const std::string& input) {
            return contains(surveyed(input).reached, side);
        };
        const auto stays_inside = [&](const std::string& input) {
            const spec::Survey found = surveyed(input);
            return !contains(found.reached, side) && found.fields.size() == spec_.description().fields.size();
        };
        const auto outside = audit_.problem.authoring.lacks_a_validator
                                 ? std::nullopt
                                 : verdict_on(draw_with(bound.widened_spec, term + " == " + beyond, exceeds));
        if (outside && !outside->failed())
            return report(
                side, stated,
                "the validator accepts " + beyond + own_bound(outside->output.text(), stated, side));
        if (reached_.contains(side)) return;
        const auto result = verdict_on(draw_with(spec_.text(), term + " == " + stated.limit, reaches));
        if (!result || !result->rejected) return;
        // It may as well be rejected for a rule that was not read.
        const auto inside = stated_.reading.unread.empty()
                                ? verdict_on(draw_with(spec_.text(), "", stays_inside))
                                : std::nullopt;
        const bool names_value =
            stated.limit.size() > 2 && contains_text(result->error_output, " " + stated.limit);
        if (names_value || (inside && !inside->failed()))
            report(side, stated, "the validator rejects that value", clip(trim(result->error_output), 300));
    }

    // <grader/validate.hpp> prints: bound MIN REACHED MAX REACHED NAME
    static std::string own_bound(const std::string& printed, const spec::Excess& stated, const Side& side) {
        for (const std::string& line : split_lines(lowercase(printed))) {
            const Strings words = split(line, ' ');
            if (words.size() > 5 && join({words.begin() + 5, words.end()}, " ") == lowercase(stated.subject))
                return ", since its bound is " + words[side.second ? 3 : 1];
        }
        return "";
    }

    Stated& stated_;
    Audit& audit_;
    const spec::Spec& spec_;
    std::set<Side> reached_;
    std::set<Side> reported_;
};

}  // namespace

void check_stated_bounds(Stated& stated) {
    Diagnostics ignored;
    if (const auto spec = spec::parse(stated.reading.stated_spec, {}, ignored))
        BoundsCheck(stated, *spec).run();
}

}  // namespace grader::workflow
