#include "model/test_group.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader {
namespace {

class GroupWalk {
public:
    GroupWalk(const std::vector<const TestGroup*>& groups, const std::vector<TestMark>& marks)
        : groups_(groups), marks_(marks) {}

    GroupScores run() {
        scores_.by_test.resize(marks_.size());
        while (next_ < groups_.size())
            scores_.is_accepted = grade_next(true, 0).is_accepted && scores_.is_accepted;
        return std::move(scores_);
    }

private:
    // The result of a test or of a group.
    struct Item {
        std::size_t first_test = 0;
        std::size_t end_test = 0;
        bool is_accepted = false;
        long double score = 0;
    };

    void scale(std::size_t first_test, std::size_t end_test, long double factor) {
        for (std::size_t test = first_test; test < end_test; ++test) scores_.by_test[test] *= factor;
    }

    Item grade_test(const TestGroup& group, std::size_t test) {
        const TestMark& mark = marks_[test];
        const long double earned = static_cast<long double>(mark.credit) / full_credit * group.test_score;
        scores_.by_test[test] = mark.is_accepted ? earned : mark.ran ? group.reject_score : 0;
        return {test, test + 1, mark.is_accepted, scores_.by_test[test]};
    }

    Item grade_next(bool counts, std::size_t depth) {
        const TestGroup& group = *groups_[next_++];
        std::vector<Item> items;
        bool has_stopped = false;
        for (std::size_t test = group.first_test; test < group.end_test;) {
            const bool is_group =
                depth < max_group_depth && next_ < groups_.size() && groups_[next_]->first_test == test;
            const bool is_left_out = has_stopped || (is_group && groups_[next_]->is_ignored);
            Item item = is_group ? grade_next(counts && !is_left_out, depth + 1) : grade_test(group, test);
            test = item.end_test;
            const bool stops = !has_stopped && group.stops_at_failure && !item.is_accepted;
            if (is_left_out) {
                scale(item.first_test, item.end_test, 0);
                item.score = 0;
            }
            if (!is_left_out || stops) items.push_back(item);
            has_stopped = has_stopped || stops;
        }
        const Item result = combine(group, items);
        if (counts && result.is_accepted) check_range(group, result.score);
        return result;
    }

    Item combine(const TestGroup& group, const std::vector<Item>& items) {
        using Mode = TestGroup::Mode;
        const auto is_accepted = [](const Item& item) { return item.is_accepted; };
        Item result{group.first_test, group.end_test,
                    group.accepts == TestGroup::Accepts::always ||
                        std::all_of(items.begin(), items.end(), is_accepted) ||
                        (group.accepts == TestGroup::Accepts::if_any &&
                         std::any_of(items.begin(), items.end(), is_accepted))};
        const auto [lowest, highest] =
            std::minmax_element(items.begin(), items.end(),
                                [](const Item& left, const Item& right) { return left.score < right.score; });
        for (auto item = items.begin(); item != items.end(); ++item) {
            const bool is_dropped = !result.is_accepted || (group.mode == Mode::min && item != lowest) ||
                                    (group.mode == Mode::max && item != highest);
            const long double factor = is_dropped ? 0 : group.mode == Mode::avg ? 1.0L / items.size() : 1;
            scale(item->first_test, item->end_test, factor);
            result.score += item->score * factor;
        }
        return result;
    }

    void check_range(const TestGroup& group, long double score) {
        // Each test's credit is rounded up.
        const long double slack = 1e-6L + 2 * (score + (group.end_test - group.first_test)) / full_credit;
        if (!scores_.out_of_range.empty() ||
            (score > group.min_score - slack && score < group.max_score + slack))
            return;
        scores_.out_of_range = fmt::format("{} scores {:.10g}, outside its range of {} to {}",
                                           group.name.empty() ? "the problem" : "the group " + group.name,
                                           static_cast<double>(score), group.min_score, group.max_score);
        scores_.blamed_test = group.first_test;
        for (std::size_t test = group.first_test; test < group.end_test; ++test) {
            if (scores_.by_test[test] > 0) scores_.blamed_test = test;
        }
    }

    const std::vector<const TestGroup*>& groups_;
    const std::vector<TestMark>& marks_;
    std::size_t next_ = 0;
    GroupScores scores_;
};

}  // namespace

GroupScores score_groups(std::vector<const TestGroup*> groups, const std::vector<TestMark>& marks) {
    const auto rank = [](const TestGroup* group) { return std::pair(group->first_test, group->name.size()); };
    std::sort(groups.begin(), groups.end(), [&](auto left, auto right) { return rank(left) < rank(right); });
    groups.erase(std::unique(groups.begin(), groups.end(),
                             [&](auto left, auto right) { return rank(left) == rank(right); }),
                 groups.end());
    return GroupWalk(groups, marks).run();
}

}  // namespace grader
