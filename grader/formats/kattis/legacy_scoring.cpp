// The legacy format's tree of groups. Each of the parts that add up to the score becomes a subtask.
#include <algorithm>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

class LegacyTree {
public:
    explicit LegacyTree(Package& package) : package_(package), subtasks_(package.rules.subtasks) {}

    void read(const Group& data) {
        add_subtasks(data);
        if (subtasks_.size() > max_subtasks) return;
        const std::vector<TestMark> perfect(data.end_test, {true, true, full_credit});
        const std::vector<Points> points =
            points_by_subtask(subtasks_, score_groups(groups_of(subtasks_), perfect));
        Points total = 0;
        for (std::size_t i = 0; i < subtasks_.size(); ++i) total += subtasks_[i].points = points[i];
        const double stated = range_of(data, data.inherited("range")).second;
        if (stated < max_group_score || !is_nominal_)
            package_.full_score = stated < max_group_score ? to_points(stated) : total;
        if (is_nominal_) package_.note_unbounded_scores();
    }

private:
    using Mode = TestGroup::Mode;
    using Accepts = TestGroup::Accepts;

    // A test's credit is a billionth of its maximum, which must stay well below what is shown.
    static constexpr double max_shared_score = 1e7;

    std::pair<double, double> range_of(const Group& group, const Node* range) {
        const auto bound = [](const std::string& word) -> std::optional<long double> {
            if (lowercase(word) == "-inf") return 0;
            return contains(Strings{"inf", "+inf"}, lowercase(word)) ? max_group_score : parse_decimal(word);
        };
        const Strings words = range != nullptr ? words_of(range) : Strings{"-inf", "inf"};
        const auto low = words.size() == 2 ? bound(words[0]) : std::nullopt;
        const auto high = words.size() == 2 ? bound(words[1]) : std::nullopt;
        const auto clamped = [](long double value) {
            return static_cast<double>(std::clamp<long double>(value, 0, max_group_score));
        };
        if (low && high && *low <= *high) return {clamped(*low), clamped(*high)};
        if (range == group.own().find("range"))
            package_.reader_of(group.settings_file)
                .warner.wrong_kind(*range, "the lowest score and the highest");
        return {0, max_group_score};
    }

    void read_flags(const Group& group, TestGroup& rules) {
        bool always_accepts = false;
        for (const std::string& flag : words_of(group.inherited("grader_flags"))) {
            const auto* mode = std::ranges::find(group_mode_names, flag);
            if (mode != std::end(group_mode_names)) {
                rules.mode = static_cast<Mode>(mode - std::begin(group_mode_names));
            } else if (contains(Strings{"worst_error", "no_errors", "first_error", "always_accept"}, flag)) {
                always_accepts = flag == "always_accept";
            } else if (flag == "accept_if_any_accepted") {
                rules.accepts = Accepts::if_any;
            } else if (flag != "ignore_sample") {
                refuse_in(package_, group, "the grader flag " + in_quotes(flag));
            }
        }
        if (always_accepts) rules.accepts = Accepts::always;
    }

    bool is_ignored(const Group& group) const { return ignores_sample_ && group.name == "sample"; }

    TestGroup rules_of(const Group& group) {
        const std::string on_reject = text_of(group.inherited("on_reject"), "break");
        if (on_reject != "break" && on_reject != "continue")
            refuse_in(package_, group, "on_reject: " + in_quotes(on_reject));
        if (text_of(group.inherited("grading"), "default") != "default")
            refuse_in(package_, group, "a custom grader");
        const auto [low, high] = range_of(group, group.inherited("range"));
        TestGroup rules{
            .name = group.name,
            .first_test = group.first_test,
            .end_test = group.end_test,
            .stops_at_failure = on_reject == "break" && !(group.name.empty() && package_.samples_are_apart),
            .is_ignored = is_ignored(group),
            .test_score = score_in(package_, group, text_of(group.inherited("accept_score"), "1")),
            .reject_score = score_in(package_, group, text_of(group.inherited("reject_score"), "0")),
            .min_score = low,
            .max_score = high};
        read_flags(group, rules);
        const double accept_score = rules.test_score;
        if (package_.has_custom_scores && !group.tests.empty()) {
            // The validator gives the scores, and only the group's own range says what a perfect one is.
            const bool is_bounded = group.own().find("range") != nullptr && high <= max_shared_score;
            const auto count =
                static_cast<double>(rules.mode == Mode::sum ? group.tests.size() + group.children.size() : 1);
            rules.test_score = is_bounded ? high / count : accept_score > 0 ? accept_score : 1;
            is_nominal_ =
                is_nominal_ || (!is_bounded && !(ignores_sample_ && group.name.starts_with("sample")));
        }
        for (const std::size_t index : group.tests) {
            TestCase& test = package_.rules.tests[index];
            const bool takes_score = package_.has_custom_scores && rules.test_score > 0;
            test.score_use = takes_score ? ScoreUse::shared : ScoreUse::ignored;
            test.max_score = rules.test_score;
            if (takes_score) test.default_score = accept_score;
        }
        return rules;
    }

    void add_descendants(const Group& group, std::vector<TestGroup>& groups) {
        for (const Group& child : group.children) {
            groups.push_back(rules_of(child));
            add_descendants(child, groups);
        }
    }

    // Returns the subtask if the group is rejected by any failure in it.
    Indexes add_subtask(const Group& group, bool is_whole) {
        const TestGroup& rules = ancestors_.back();
        Subtask subtask{.name = group.subtask_name(),
                        .tests = is_whole ? group.all_tests() : group.tests,
                        .partial_is_enough = true,
                        .groups = ancestors_};
        if (is_whole) add_descendants(group, subtask.groups);
        const bool is_strict =
            std::all_of(subtask.groups.begin() + std::ssize(ancestors_) - 1, subtask.groups.end(),
                        [](const TestGroup& one) { return one.accepts == Accepts::if_all; });
        // Under Scoring::min the tests after a failure are skipped, so they must not matter.
        const bool failure_is_final =
            is_strict ? rules.mode == Mode::min || !package_.has_custom_scores
                      : rules.mode == Mode::min && group.children.empty() && rules.reject_score == 0 &&
                            (rules.accepts == Accepts::always || rules.stops_at_failure);
        if (!failure_is_final) subtask.scoring = rules.mode == Mode::max ? Scoring::max : Scoring::sum;
        subtasks_.push_back(std::move(subtask));
        return is_strict ? Indexes{subtasks_.size() - 1} : Indexes{};
    }

    // Returns the subtasks that must pass for the group to be accepted.
    Indexes add_subtasks(const Group& group) {
        if (group.name.empty())
            ignores_sample_ = package_.samples_are_apart ||
                              contains(words_of(group.inherited("grader_flags")), "ignore_sample");
        const TestGroup rules = ancestors_.emplace_back(rules_of(group));
        const auto counted =
            std::ranges::count_if(group.children, [&](const Group& child) { return !is_ignored(child); });
        const bool is_whole =
            group.children.empty() || (rules.mode != Mode::sum && counted + std::ssize(group.tests) > 1);
        const std::size_t first = subtasks_.size();
        Indexes deciding;
        Indexes stopping;
        for (std::size_t i = 0; !is_whole && i < group.children.size() && subtasks_.size() <= max_subtasks;
             ++i) {
            const Indexes needed = add_subtasks(group.children[i]);
            if (!is_ignored(group.children[i])) append(deciding, needed);
            append(stopping, needed);
        }
        if (is_whole || !group.tests.empty()) append(deciding, add_subtask(group, is_whole));
        ancestors_.pop_back();
        if (rules.accepts != Accepts::if_all) deciding.clear();

        // With these, a subtask that is judged alone brings along those that its score depends on.
        for (std::size_t index = first; index < subtasks_.size(); ++index) {
            Subtask& subtask = subtasks_[index];
            for (const std::size_t other : deciding) {
                if (other != index || subtask.scoring != Scoring::min) subtask.required.push_back(other);
            }
            for (const std::size_t other : stopping) {
                if (rules.stops_at_failure && subtasks_[other].tests.back() < subtask.tests.front())
                    subtask.required.push_back(other);
            }
        }
        return deciding;
    }

    Package& package_;
    std::vector<Subtask>& subtasks_;
    std::vector<TestGroup> ancestors_;  // of the group being read, and that group
    bool ignores_sample_ = false;
    bool is_nominal_ = false;
};

}  // namespace

void read_legacy_scoring(Package& package, const Group& data) {
    LegacyTree(package).read(data);
}

}  // namespace grader::formats::kattis
