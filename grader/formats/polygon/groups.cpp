#include "formats/polygon/groups.hpp"

#include <algorithm>

#include "formats/folders/test_folder.hpp"

namespace grader::formats {

void PolygonGroups::add_test(const Element& test) {
    tests_by_group[attribute(test, "group")].push_back(test_points_.size());
    test_points_.push_back(points_of(test));
    has_points = has_points || test.attribute("points");
}

Points PolygonGroups::points_of(const Element& element) {
    const auto value = parse_decimal(element.attribute("points").as_string("0"));
    if (value && *value >= 0 && *value <= 1e7) return to_points(static_cast<double>(*value));
    xml_.error(element, "points must be a number from 0 to 10000000");
    return 0;
}

Subtask PolygonGroups::read_group(const std::string& name, const Indexes& tests, const Element& group) {
    Subtask subtask{.name = name.empty() ? "all" : name, .tests = tests, .scoring = Scoring::sum};
    for (const std::size_t test : tests) subtask.points += subtask.weights.emplace_back(test_points_[test]);
    const std::string policy = group.attribute("points-policy").as_string("each-test");
    if (policy == "complete-group") {
        subtask.scoring = Scoring::min;
        subtask.weights.clear();
        if (group.attribute("points")) subtask.points = points_of(group);
    } else if (policy != "each-test") {
        xml_.error(group, "the points-policy " + in_quotes(policy) + " is not supported");
    }
    // What absolute points from a checker mean within a complete group is documented nowhere.
    for (const std::size_t test : tests) {
        package_.rules.tests[test].max_score = scores_are_percent ? 100 : to_double(test_points_[test]);
        if (!scores_are_percent && subtask.scoring == Scoring::min)
            package_.rules.tests[test].score_use = ScoreUse::forbidden;
    }
    return subtask;
}

// No test is worth anything by itself: either the checker says what each is worth, or they pass or fail
// as one.
void PolygonGroups::score_without_points() {
    Rules& rules = package_.rules;
    const bool is_open_ended = has_points && gives_points && !scores_are_percent;
    rules.subtasks = {subtask_of_all(rules.tests.size())};
    for (TestCase& test : rules.tests) {
        test.score_use = is_open_ended        ? ScoreUse::shared
                         : scores_are_percent ? ScoreUse::bounded
                                              : ScoreUse::forbidden;
        if (!is_open_ended) continue;
        test.max_score = 1;
        test.default_score = 0;
    }
    if (!is_open_ended) return;
    rules.subtasks[0].scoring = Scoring::sum;
    rules.subtasks[0].points = std::ssize(rules.tests) * one_point;
    package_.note_unbounded_scores();
}

void PolygonGroups::read_subtasks(const Element& testset) {
    if (tests_by_group.size() > max_subtasks) return xml_.error(testset, over_limit(max_subtasks, "group"));
    std::map<std::string, Element> declared;
    for (const Element& group : testset.child("groups").children("group")) {
        const std::string name = attribute(group, "name");
        if (!declared.emplace(name, group).second)
            xml_.warn(group, "the group " + in_quotes(name) + " appears twice; the first counts");
        if (!tests_by_group.contains(name))
            xml_.warn(group, "the group " + in_quotes(name) + " has no tests");
    }
    std::vector<Subtask>& subtasks = package_.rules.subtasks;
    for (const auto& [name, tests] : tests_by_group)
        subtasks.push_back(read_group(name, tests, declared[name]));
    std::ranges::sort(subtasks, {}, [](const Subtask& subtask) { return subtask.tests.front(); });
    if (std::ranges::count(subtasks, 0, &Subtask::points) == std::ssize(subtasks))
        return score_without_points();
    std::map<std::string, std::size_t> indexes;
    for (std::size_t i = 0; i < subtasks.size(); ++i) indexes.emplace(subtasks[i].name, i);
    for (Subtask& subtask : subtasks) {
        for (const Element& dependency :
             declared[subtask.name].child("dependencies").children("dependency")) {
            const auto index = indexes.find(attribute(dependency, "group"));
            if (index != indexes.end()) {
                subtask.required.push_back(index->second);
            } else if (package_.errors.size() <
                       max_subtasks / 10) {  // each suggestion compares all the names
                xml_.error(dependency, unknown_subtask(subtasks, attribute(dependency, "group")));
            }
        }
    }
    if (!close_requirements(subtasks).empty())
        xml_.error(testset.child("groups"), "the groups depend on each other in a circle");
}

}  // namespace grader::formats
