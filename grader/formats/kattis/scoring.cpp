// Turns a Kattis package's tree of groups into flat subtasks that give the same score, or refuses by name.
#include <algorithm>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

bool uses_legacy_keys(const Group& group) {
    for (const char* key : {"accept_score", "grader_flags", "range", "on_reject"}) {
        if (group.own.find(key) != nullptr) return true;
    }
    return std::any_of(group.children.begin(), group.children.end(), uses_legacy_keys);
}

std::string text_of(const Node& settings, std::string_view key, const std::string& fallback) {
    const Node* node = settings.find(key);
    return node != nullptr ? node->text : fallback;
}

std::string short_name(const Group& group) {
    return group.name.starts_with("secret/") ? group.name.substr(group.name.find('/') + 1) : group.name;
}

class Flattener {
public:
    explicit Flattener(Package& package) : package_(package), subtasks_(package.problem.rules.subtasks) {}

    // Returns the subtasks that the group became.
    Indexes legacy(const Group& group) {
        const Legacy rules = legacy_rules(group);
        if (group.children.empty() || (rules.aggregation == "min" && !group.name.empty()))
            return {legacy_leaf(group, rules, group.all_tests())};
        if (rules.aggregation != "sum" &&
            group.children.size() + group.tests.size() > (rules.ignores_sample ? 2U : 1U)) {
            refuse(group, "the score mode " + rules.aggregation + " over groups");
        }
        Indexes all;
        Indexes counted;
        for (const Group& child : group.children) {
            const Indexes added = legacy(child);
            const bool is_ignored = rules.ignores_sample && child.name == "sample";
            for (const std::size_t index : added) {
                if (rules.stops_at_failure) append(subtasks_[index].required, all);
                if (is_ignored) subtasks_[index].points = 0;
            }
            // A group that accepts in spite of failures does not stop the next.
            if (!legacy_rules(child).tolerates_failure) append(all, added);
            if (!is_ignored) append(counted, added);
        }
        if (!group.tests.empty()) {
            counted.push_back(legacy_leaf(group, rules, group.tests));
            all.push_back(counted.back());
        }
        // The score of a group that is not accepted is disregarded.
        for (const std::size_t index : rules.tolerates_failure ? Indexes{} : counted) {
            for (const std::size_t other : all) {
                if (other != index && contains(counted, other)) subtasks_[index].required.push_back(other);
            }
        }
        return counted;
    }

    void modern(const Group& data) {
        for (const Group& top : data.children) {
            if (top.name == "sample") {
                subtasks_.push_back({.name = "sample", .tests = top.all_tests()});
                set_scores(top.all_tests(), ScoreUse::ignored, 1);
                continue;
            }
            const bool has_groups =
                std::any_of(top.children.begin(), top.children.end(),
                            [](const Group& child) { return is_file(child.settings_file); });
            const std::string aggregation = aggregation_of(top, "sum");
            if (!has_groups || aggregation == "pass-fail") {
                modern_leaf(top, top, aggregation, "100");
                continue;
            }
            if (aggregation != "sum") refuse(top, "score_aggregation " + aggregation + " over groups");
            if (!top.tests.empty())
                package_.errors.push_back({{display_path(top.settings_file.parent_path())},
                                           "secret may hold groups or test cases, but not both"});
            for (const Group& group : top.children)
                modern_leaf(group, top, aggregation_of(group, "pass-fail"), "unbounded");
        }
    }

private:
    struct Legacy {
        std::string aggregation = "sum";
        bool tolerates_failure = false;
        bool ignores_sample = false;
        bool stops_at_failure = true;
    };

    void refuse(const Group& group, const std::string& feature) {
        const Diagnostic error{
            {display_path(is_file(group.settings_file) ? group.settings_file
                                                       : group.settings_file.parent_path())},
            feature + " is not supported"};
        if (!contains(package_.errors, error)) package_.errors.push_back(error);
    }

    double number(const Group& group, const std::string& text) {
        const auto value = parse_decimal(text);
        if (value && *value >= 0 && *value <= 1e7) return static_cast<double>(*value);
        refuse(group, "the score " + in_quotes(text));
        return 0;
    }

    void set_scores(const Indexes& tests, ScoreUse use, double max_score) {
        for (const std::size_t test : tests) {
            package_.problem.rules.tests[test].score_use = use;
            package_.problem.rules.tests[test].max_score = max_score;
        }
        const std::string note = "scores have no upper bound here; the maximum that is shown is nominal";
        if (use == ScoreUse::unbounded && !contains(package_.problem.origin.notes, note))
            package_.problem.origin.notes.push_back(note);
    }

    Legacy legacy_rules(const Group& group) {
        Legacy rules{.stops_at_failure = text_of(group.inherited, "on_reject", "break") == "break"};
        bool always_accepts = false;
        for (const std::string& flag : split_words(text_of(group.inherited, "grader_flags", ""))) {
            if (contains(Strings{"sum", "avg", "min", "max"}, flag)) {
                rules.aggregation = flag;
            } else if (contains(Strings{"worst_error", "first_error", "always_accept"}, flag)) {
                always_accepts = flag == "always_accept";
            } else if (flag == "accept_if_any_accepted" || flag == "ignore_sample") {
                (flag == "ignore_sample" ? rules.ignores_sample : rules.tolerates_failure) = true;
            } else {
                refuse(group, "the grader flag " + in_quotes(flag));
            }
        }
        rules.tolerates_failure = rules.tolerates_failure || always_accepts;
        rules.ignores_sample = rules.ignores_sample && group.name.empty();
        if (text_of(group.inherited, "grading", "default") != "default") refuse(group, "a custom grader");
        if (number(group, text_of(group.inherited, "reject_score", "0")) != 0)
            refuse(group, "a reject_score other than 0");
        return rules;
    }

    // The lowest score over nested groups is the lowest over their tests, if each takes the lowest too.
    double lowest_score(const Group& group) {
        if (legacy_rules(group).aggregation != "min")
            refuse(group, "a score mode other than min within a min group");
        double lowest =
            group.tests.empty() ? 1e18 : number(group, text_of(group.inherited, "accept_score", "1"));
        for (const Group& child : group.children) lowest = std::min(lowest, lowest_score(child));
        return lowest;
    }

    std::size_t legacy_leaf(const Group& group, const Legacy& rules, const Indexes& tests) {
        const std::string& mode = rules.aggregation;
        const auto count = static_cast<double>(mode == "sum" ? tests.size() : 1);
        double each = mode == "min" ? lowest_score(group)
                                    : number(group, text_of(group.inherited, "accept_score", "1"));
        const Strings range = split_words(text_of(group.own, "range", ""));
        const bool is_bounded = range.size() == 2 && parse_decimal(range[1]);
        if (package_.has_custom_scores && is_bounded) each = number(group, range[1]) / count;
        const ScoreUse custom = !is_bounded     ? ScoreUse::unbounded
                                : mode == "sum" ? ScoreUse::shared
                                                : ScoreUse::bounded;
        set_scores(tests, package_.has_custom_scores && each > 0 ? custom : ScoreUse::ignored, each);

        Subtask subtask{.name = short_name(group),
                        .points = to_points(each * count),
                        .tests = tests,
                        .partial_is_enough = true};
        if (mode != "min" && (rules.tolerates_failure || package_.has_custom_scores)) {
            subtask.scoring = mode == "max" ? Scoring::max : Scoring::sum;
            if (!rules.tolerates_failure) subtask.required = {subtasks_.size()};
            if (rules.tolerates_failure && rules.stops_at_failure && subtask.points > 0 && tests.size() > 1) {
                refuse(group, "on_reject: break in a group that pays for the tests before a failure");
            }
        }
        subtasks_.push_back(subtask);
        return subtasks_.size() - 1;
    }

    // Drafts of the 2025-09 format kept these under a key "scoring".
    static const Node& scoring_settings(const Group& group) {
        return group.own.find("scoring") != nullptr ? *group.own.find("scoring") : group.own;
    }

    static std::string aggregation_of(const Group& group, const std::string& fallback) {
        return text_of(scoring_settings(group), "score_aggregation",
                       text_of(scoring_settings(group), "aggregation", fallback));
    }

    void modern_leaf(const Group& group, const Group& secret, const std::string& aggregation,
                     const std::string& default_score) {
        const Node& settings = scoring_settings(group);
        Subtask subtask{.name = short_name(group),
                        .tests = group.all_tests(),
                        .scoring = aggregation == "sum" ? Scoring::sum : Scoring::min};
        if (!contains(Strings{"sum", "min", "pass-fail"}, aggregation))
            refuse(group, "score_aggregation " + in_quotes(aggregation));
        const auto count = static_cast<double>(aggregation == "sum" ? subtask.tests.size() : 1);
        const std::string stated = text_of(settings, "max_score", text_of(settings, "score", default_score));
        if (stated == "unbounded" && (!package_.has_custom_scores || aggregation == "pass-fail")) {
            package_.errors.push_back(
                {{display_path(group.settings_file)}, "the group " + group.name + " needs a max_score"});
        }
        const double most = stated == "unbounded" ? count : number(group, stated);
        subtask.points = to_points(most);
        set_scores(subtask.tests,
                   aggregation == "pass-fail" ? ScoreUse::forbidden
                   : stated == "unbounded"    ? ScoreUse::unbounded
                                              : ScoreUse::bounded,
                   most / count);
        for (const Group* owner : {&group, &secret}) {
            NodeReader reader(owner->settings_file, package_.errors);
            for (const Node* name : reader.one_or_more(scoring_settings(*owner).find("require_pass"))) {
                const auto index = index_of(subtasks_, short_name({.name = name->text}));
                if (index) subtask.required.push_back(*index);
                if (!index && name->text != "sample")
                    reader.error(*name,
                                 "require_pass must name an earlier group, not " + in_quotes(name->text));
            }
        }
        subtasks_.push_back(subtask);
    }

    Package& package_;
    std::vector<Subtask>& subtasks_;
};

}  // namespace

void read_scoring(Package& package, const Group& data) {
    Problem& problem = package.problem;
    if (!package.is_scoring || problem.rules.tests.empty()) {
        problem.rules.subtasks = {subtask_of_all(problem.rules.tests.size())};
        return;
    }
    Flattener flattener(package);
    if (package.is_legacy || uses_legacy_keys(data)) {
        flattener.legacy(data);
    } else {
        flattener.modern(data);
    }
    if (problem.rules.subtasks.size() > max_subtasks) {
        package.errors.push_back(
            {problem.origin.defined_at, "more than the limit of " + count_of(max_subtasks, "group")});
        return;
    }
    close_requirements(problem.rules.subtasks);
}

}  // namespace grader::formats::kattis
