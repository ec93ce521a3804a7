// How a Kattis package is scored: which of its keys count, and the groups of the 2025-09 format.
#include <algorithm>

#include "formats/folders/test_folder.hpp"
#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

const Strings legacy_keys{"accept_score", "reject_score", "grader_flags", "grading", "range", "on_reject"};
// Drafts had "score" and "aggregation", under a key "scoring".
const Strings modern_keys{"max_score", "score_aggregation", "require_pass", "scoring",
                          "score",     "aggregation"};

bool uses_any(const Group& group, const Strings& keys) {
    return std::ranges::any_of(keys,
                               [&](const std::string& key) { return group.own().find(key) != nullptr; }) ||
           std::ranges::any_of(group.children, [&](const Group& child) { return uses_any(child, keys); });
}

void check_keys(Package& package, const Group& group, bool scores_as_legacy) {
    Strings known = split_words(
        "args input_validator_args input_validator_flags output_validator_args output_validator_flags "
        "input_visualizer_args output_visualizer_args full_feedback static_validation_score "
        "static_validator_args");
    append(known, legacy_keys);
    append(known, modern_keys);
    NodeReader warner = package.reader_of(group.settings_file).warner;
    warner.object(group.own(), known);
    warner.object(group.own()["scoring"], modern_keys);
    const bool is_scored = group.name.starts_with("secret") && std::ranges::count(group.name, '/') < 2;
    for (const Node& member : group.own().items) {
        const bool is_modern = contains(modern_keys, member.key);
        if (!is_modern && !contains(legacy_keys, member.key)) continue;
        // With these two, a pass-fail problem says nothing that could change whether every test passed.
        if (!package.is_scoring && (member.key == "on_reject" || member.text == "default")) continue;
        const std::string reason = !package.is_scoring             ? "in a problem whose type is not scoring"
                                   : is_modern == scores_as_legacy ? "in this version of the format"
                                   : is_modern && !is_scored ? "outside secret and the groups directly in it"
                                                             : "";
        if (!reason.empty()) warner.key_error(member, in_quotes(member.key) + " has no effect " + reason);
    }
    for (const Group& child : group.children) check_keys(package, child, scores_as_legacy);
}

class ModernGroups {
public:
    explicit ModernGroups(Package& package) : package_(package), subtasks_(package.rules.subtasks) {}

    void read(const Group& data) {
        for (const Group& top : data.children) {
            if (top.name == "secret") {
                read_secret(top);
            } else {
                subtasks_.push_back({.name = "sample", .tests = top.all_tests()});
                set_scores(top.all_tests(), ScoreUse::ignored, 1);
            }
        }
        if (is_nominal_) package_.note_unbounded_scores();
    }

private:
    static const Node& settings_of(const Group& group) {
        return group.own().find("scoring") != nullptr ? *group.own().find("scoring") : group.own();
    }

    static std::string aggregation_of(const Group& group, const std::string& fallback) {
        return text_of(settings_of(group).find("score_aggregation", "aggregation"), fallback);
    }

    static std::string max_score_of(const Group& group, const std::string& fallback) {
        return text_of(settings_of(group).find("max_score", "score"), fallback);
    }

    void set_scores(const Indexes& tests, ScoreUse use, double max_score) {
        for (const std::size_t test : tests) {
            package_.rules.tests[test].score_use = use;
            package_.rules.tests[test].max_score = max_score;
        }
    }

    void read_secret(const Group& secret) {
        const bool has_groups = std::ranges::any_of(
            secret.children, [](const Group& child) { return is_file(child.settings_file); });
        const std::string aggregation = aggregation_of(secret, "sum");
        const std::size_t first = subtasks_.size();
        std::vector<TestGroup> groups;
        if (!has_groups || aggregation == "pass-fail") {
            add_group(secret, secret, aggregation, "100");
        } else {
            if (aggregation != "sum")
                refuse_in(package_, secret, "score_aggregation " + aggregation + " over groups");
            if (!secret.tests.empty())
                package_.error(secret.settings_file.parent_path(),
                               "secret may hold groups or test cases, but not both");
            for (const Group& group : secret.children)
                groups.push_back(add_group(group, secret, aggregation_of(group, "pass-fail"), "unbounded"));
        }
        const Points total = total_of(subtasks_, &Subtask::points);
        if (!is_nominal_) package_.full_score = total;

        // Subtasks alone would not notice a sum that is more than secret allows.
        const std::string stated = max_score_of(secret, package_.is_draft ? "unbounded" : "100");
        const double most = stated == "unbounded" ? max_group_score : score_in(package_, secret, stated);
        if (!is_nominal_ && total <= to_points(most)) return;
        const TestGroup whole{.name = secret.name,
                              .first_test = secret.first_test,
                              .end_test = secret.end_test,
                              .accepts = TestGroup::Accepts::always,
                              .max_score = most};
        for (std::size_t i = 0; i < groups.size(); ++i) subtasks_[first + i].groups = {whole, groups[i]};
    }

    TestGroup add_group(const Group& group, const Group& secret, const std::string& aggregation,
                        const std::string& default_score) {
        Subtask subtask{.name = group.subtask_name(),
                        .tests = group.all_tests(),
                        .scoring = aggregation == "sum" ? Scoring::sum : Scoring::min};
        if (!contains(Strings{"sum", "min", "pass-fail"}, aggregation))
            refuse_in(package_, group, "score_aggregation " + in_quotes(aggregation));
        const auto count = static_cast<double>(aggregation == "sum" ? subtask.tests.size() : 1);
        const std::string stated = max_score_of(group, default_score);
        const bool is_unbounded = stated == "unbounded";
        if (is_unbounded && (!package_.has_custom_scores || aggregation == "pass-fail")) {
            package_.error(group.settings_file, "the group " + group.name + " needs a max_score");
        }
        is_nominal_ = is_nominal_ || is_unbounded;
        const double most = is_unbounded ? count : score_in(package_, group, stated);
        subtask.points = to_points(most);
        set_scores(subtask.tests,
                   aggregation == "pass-fail" ? ScoreUse::forbidden
                   : is_unbounded             ? ScoreUse::unbounded
                                              : ScoreUse::bounded,
                   most / count);
        for (const Group* owner : {&group, &secret}) {
            NodeReader reader(owner->settings_file, package_.errors);
            for (const Node* name : reader.one_or_more(settings_of(*owner).find("require_pass"))) {
                const auto index = index_of(subtasks_, Group{.name = name->text}.subtask_name());
                if (index) subtask.required.push_back(*index);
                if (!index && name->text != "sample")
                    reader.error(*name,
                                 "require_pass must name an earlier group, not " + in_quotes(name->text));
            }
        }
        subtasks_.push_back(subtask);
        return {.name = group.name,
                .first_test = group.first_test,
                .end_test = group.end_test,
                .mode = aggregation == "sum" ? TestGroup::Mode::sum : TestGroup::Mode::min,
                .accepts = TestGroup::Accepts::always,
                .test_score = most / count};
    }

    Package& package_;
    std::vector<Subtask>& subtasks_;
    bool is_nominal_ = false;
};

}  // namespace

std::string text_of(const Node* node, const std::string& fallback) {
    return node != nullptr ? node->text : fallback;
}

void refuse_in(Package& package, const Group& group, const std::string& feature) {
    const Path& file = group.settings_file;
    package.error(is_file(file) ? file : file.parent_path(), feature + " is not supported");
}

double score_in(Package& package, const Group& group, const std::string& text) {
    const auto value = parse_decimal(text);
    if (value && *value >= 0 && *value <= 1e9) return static_cast<double>(*value);
    refuse_in(package, group, "the score " + in_quotes(text));
    return 0;
}

void read_scoring(Package& package, const Group& data) {
    // Packages that were only half converted state a new version and keep the old keys.
    const bool scores_as_legacy =
        package.is_legacy || (uses_any(data, legacy_keys) && !uses_any(data, modern_keys));
    check_keys(package, data, scores_as_legacy);
    if (!package.is_scoring || package.rules.tests.empty() || !package.errors.empty()) {
        package.rules.subtasks = {subtask_of_all(package.rules.tests.size())};
        return;
    }
    if (scores_as_legacy) {
        read_legacy_scoring(package, data);
    } else {
        ModernGroups(package).read(data);
    }
    if (package.rules.subtasks.size() > max_subtasks) return package.error(over_limit(max_subtasks, "group"));
    close_requirements(package.rules.subtasks);
}

}  // namespace grader::formats::kattis
