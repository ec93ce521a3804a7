// Checks that the subtasks hold the tests that they should.
#include <fmt/format.h>

#include <map>
#include <set>

#include "judge/validator.hpp"
#include "spec/generate.hpp"
#include "spec/validate.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

// A bound may differ from test to test, as it does for an index that goes up to N.
struct Bound {
    std::set<std::string> values;
    bool reached = false;
};
using Bounds = std::map<std::pair<std::string, std::string>, Bound>;  // by name, and "lower" or "upper"

// <grader/validate.hpp> prints: bound MIN REACHED MAX REACHED NAME
void add_bounds(const std::string& printed, Bounds& bounds) {
    for (const std::string& line : split_lines(printed)) {
        const Strings words = split(line, ' ');
        if (words.size() < 6 || words[0] != "bound") continue;
        const std::string name = join({words.begin() + 5, words.end()}, " ");
        for (const auto& [side, at] : {std::pair{"lower", 1U}, {"upper", 3U}}) {
            Bound& bound = bounds[{name, side}];
            bound.values.insert(words[at]);
            bound.reached = bound.reached || words[at + 1] == "1";
        }
    }
}

judge::ToolResult validate_test(Worker& worker, const Audit& audit, const judge::Validator& validator,
                                std::size_t test) {
    return validate_cached(worker, audit.problem, audit.problem.rules.tests[test], validator,
                           audit.input(test));
}

// A spec's rules may put a bound out of reach, as `n % 2 == 0` does to 1 <= n. The bound counts if an input
// can be drawn that reaches it, or if none can be drawn at all.
bool can_be_reached(const spec::Spec& whole, const std::string& name, bool is_lower, const Bound& bound) {
    const std::string& value = *bound.values.begin();
    if (contains(value, '.')) return true;  // no rule can speak of a real
    constexpr std::string_view length = "the length of ";
    const std::string term = name.starts_with(length) ? "len(" + name.substr(length.size()) + ")" : name;
    Diagnostics ignored;
    std::vector<spec::Spec> specs{whole};
    for (const std::string& subject : {term, (is_lower ? "min(" : "max(") + term + ")"}) {
        if (const auto narrowed = spec::where(whole, fmt::format("{} == {}", subject, value), {}, ignored))
            specs.push_back(*narrowed);
    }
    const auto reaches = [&](const std::string& input) {
        const std::vector<spec::Bound> bounds = spec::validate(whole, Data::of(input)).bounds;
        const spec::Bound* found = find_by(bounds, &spec::Bound::name, name);
        return found != nullptr && (is_lower ? found->reached_low : found->reached_high);
    };
    constexpr std::uint64_t small_cases = 40;
    constexpr std::uint64_t large_cases = 2;
    bool has_inputs = false;
    for (const bool is_large : {false, true}) {
        for (const spec::Spec& one : specs) {
            for (std::uint64_t i = 0; i < (is_large ? large_cases : small_cases); ++i) {
                const auto input = is_large ? spec::draw_test(one, 1, i, ignored)
                                            : spec::stress_case(one, 1, i, {}, ignored);
                if (!input) break;
                if (reaches(*input)) return true;
                has_inputs = true;
            }
        }
    }
    return !has_inputs;
}

// What a testlib validator's tests have to reach: a bound's side, or a feature. True once one has.
using Goals = std::map<std::string, bool>;

// Its overview has lines such as `"n": min-value-hit max-value-hit` and `feature "cycle": hit`.
void add_goals(const std::string& overview, bool with_features, Goals& goals) {
    for (const std::string& line : split_lines(overview)) {
        const std::size_t open = line.find('"');
        const std::size_t close = line.rfind("\":");
        if (close == std::string::npos || close == open) continue;
        const std::string name = line.substr(open + 1, close - open - 1);
        const auto add = [&](const std::string& goal, const char* sign) {
            goals[goal] |= line.find(sign, close) != std::string::npos;
        };
        if (with_features && line.starts_with("feature \"")) add("the feature " + name, "hit");
        if (open != 0) continue;
        add("the lower bound of " + name, "min-value-hit");
        add("the upper bound of " + name, "max-value-hit");
    }
}

bool includes_testlib(const Audit& audit, const Program& program) {
    const auto names_it = [](const auto& file) { return contains_text(file.text, "testlib.h"); };
    return std::ranges::any_of(files_of(program, audit.languages(), sources::Author::setter), names_it);
}

// False if the validator gave no overview.
bool check_testlib_overview(Audit& audit, const Invocation& validator, const Indexes& tests,
                            const std::string& scope) {
    std::vector<std::optional<std::string>> overviews(tests.size(), "");
    const auto read_one = [&](Worker& worker, std::size_t at, Findings& /*findings*/) {
        const std::size_t test = tests[at];
        if (audit.prepared.tests[test])
            overviews[at] = testlib_overview(worker, audit.problem, audit.problem.rules.tests[test],
                                             validator, audit.input(test));
    };
    audit.for_each("Checking bounds", all_indexes(tests.size()), read_one);
    Goals goals;
    for (const auto& overview : overviews) {
        if (!overview) return false;
        add_goals(*overview, scope.empty(), goals);  // a subtask may rule a feature out
    }
    for (const auto& [goal, is_reached] : goals) {
        if (is_reached) continue;
        audit.findings.warn(
            "unreached-bound",
            {{display_path(validator.program.file)}, fmt::format("no test{} reaches {}", scope, goal)},
            "Add a test that does, or tighten the bound.");
    }
    return true;
}

bool states_constraints(const Problem& problem, const Subtask& subtask) {
    return !judge::validators_of(problem, subtask).empty();
}

// The tests of earlier subtasks that a solution may fail and still earn this one.
Indexes earlier_tests_missing_from(const Audit& audit, std::size_t index) {
    const std::vector<Subtask>& subtasks = audit.problem.rules.subtasks;
    const Subtask& later = subtasks[index];
    // Only the last one can be taken to allow every input if it says nothing.
    const bool has_constraints = states_constraints(audit.problem, later);
    if (later.points == 0 || later.scoring != Scoring::min ||
        (!has_constraints && index + 1 < subtasks.size()))
        return {};
    std::set<Digest> covered = audit.inputs_deciding(later);
    Indexes left;
    for (std::size_t i = 0; i < index; ++i) {
        if (subtasks[i].points == 0 || !(has_constraints || states_constraints(audit.problem, subtasks[i])))
            continue;
        for (const std::size_t test : subtasks[i].tests) {
            if (audit.prepared.tests[test] && covered.insert(audit.input(test).digest).second)
                left.push_back(test);
        }
    }
    return left;
}

bool fits_subtask(Worker& worker, const Audit& audit, const Subtask& subtask, std::size_t test) {
    const std::vector<judge::Validator> own = judge::validators_of(audit.problem, subtask);
    return std::ranges::all_of(own, [&](const judge::Validator& validator) {
        return !validate_test(worker, audit, validator, test).failed();
    });
}

}  // namespace

void check_bounds(Audit& audit) {
    const Indexes all = all_indexes(audit.problem.rules.subtasks.size());
    audit.for_each("Checking bounds", all, [&](Worker& worker, std::size_t index, Findings& findings) {
        const Subtask& subtask = audit.problem.rules.subtasks[index];
        const std::vector<judge::Validator> own = judge::validators_of(audit.problem, subtask);
        const auto is_sample = [&](std::size_t test) { return audit.problem.rules.tests[test].is_sample; };
        if (subtask.points == 0 && all.size() > 1 && std::ranges::all_of(subtask.tests, is_sample)) return;
        for (const judge::Validator& validator : own.empty() ? judge::validators_of(audit.problem) : own) {
            Bounds bounds;
            for (const std::size_t test : subtask.tests) {
                if (audit.prepared.tests[test])
                    add_bounds(validate_test(worker, audit, validator, test).output.text(), bounds);
            }
            for (const auto& [key, bound] : bounds) {
                const auto* stated = std::get_if<spec::Spec>(&validator.by);
                if (bound.reached ||
                    (stated != nullptr && !can_be_reached(*stated, key.first, key.second == "lower", bound)))
                    continue;
                const std::string value = bound.values.size() == 1 ? " (" + *bound.values.begin() + ")" : "";
                findings.warn(
                    "unreached-bound",
                    {validator.place, fmt::format("no test of subtask {} reaches the {} bound of {}{}",
                                                  subtask.name, key.second, key.first, value)},
                    "Add a test that does, or tighten the bound.");
            }
        }
    });
}

// A subtask without arguments of its own has bounds that the validator does not know, so only all tests
// together count.
void check_testlib_bounds(Audit& audit) {
    const Problem& problem = audit.problem;
    for (const Program& validator : problem.authoring.validators) {
        if (!includes_testlib(audit, validator)) continue;
        if (!check_testlib_overview(audit, {validator, {}}, audit.tests, "")) {
            audit.findings.note("not-checked",
                                {{display_path(validator.file)},
                                 validator.name + " does not say which bounds the tests reach"},
                                "It would if it called registerValidation(argc, argv).");
            continue;
        }
        for (const Subtask& subtask : problem.rules.subtasks) {
            if (!subtask.validator_arguments.empty())
                check_testlib_overview(audit, {validator, subtask.validator_arguments}, subtask.tests,
                                       " of subtask " + subtask.name);
        }
    }
}

void check_later_membership(Audit& audit) {
    const Rules& rules = audit.problem.rules;
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const Subtask& subtask = rules.subtasks[index];
        Indexes missing = earlier_tests_missing_from(audit, index);
        std::erase_if(missing, [&](std::size_t test) { return !fits_subtask(worker, audit, subtask, test); });
        if (missing.empty()) return;
        const TestCase& first = rules.tests[missing.front()];
        findings.warn(
            "missing-from-subtask",
            {judge::place_of(first),
             fmt::format("test {} fits the later subtask {} but is not in it", first.name, subtask.name),
             missing.size() > 1 ? "The same holds for " + count_of(missing.size() - 1, "other test") + "."
                                : ""},
            "Add it to that subtask, or make that subtask require the earlier one. Otherwise a solution may "
            "earn the subtask while failing an input that belongs to it.");
    };
    audit.for_each("Checking subtasks", all_indexes(rules.subtasks.size()), check_one);
}

void check_membership(Audit& audit) {
    const Problem& problem = audit.problem;
    const auto check_one = [&](Worker& worker, std::size_t test, Findings& findings) {
        const auto holds = [&](const Subtask& subtask) {
            return std::ranges::binary_search(subtask.tests, test);
        };
        for (auto subtask = problem.rules.subtasks.begin(); subtask != problem.rules.subtasks.end();
             ++subtask) {
            if (subtask->validator_arguments.empty() || holds(*subtask) ||
                std::none_of(subtask, problem.rules.subtasks.end(), holds))
                continue;
            if (!fits_subtask(worker, audit, *subtask, test)) continue;
            findings.warn("missing-from-subtask",
                          {judge::place_of(problem.rules.tests[test]),
                           fmt::format("test {} fits the earlier subtask {} but is not in it",
                                       problem.rules.tests[test].name, subtask->name)},
                          "Add it to that subtask, or a solution may earn the subtask while "
                          "failing an input that belongs to it.");
        }
    };
    audit.for_each("Checking subtasks", audit.tests, check_one);
}

}  // namespace grader::workflow
