// The submissions of a Kattis package, and what they are expected to get.
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

using enum Verdict;

// A pattern with its braces expanded. It also matches everything within a folder that it matches.
class Glob {
public:
    static constexpr std::size_t max_size = 64 * kib;  // of all its expansions

    explicit Glob(const std::string& pattern) {
        std::size_t size = 0;
        for (Strings pending{pattern}; !pending.empty() && !is_too_large;) {
            const std::string next = std::move(pending.back());
            pending.pop_back();
            const std::size_t close = next.find('}');
            const std::size_t open = next.rfind('{', close);
            if (close == std::string::npos || open == std::string::npos) {
                choices_.push_back(next);
                continue;
            }
            for (const std::string& choice : split(next.substr(open + 1, close - open - 1), ',')) {
                is_too_large = (size += next.size() - (close - open) + choice.size()) > max_size;
                if (is_too_large) break;
                pending.push_back(next.substr(0, open).append(trim(choice)).append(next, close + 1));
            }
        }
    }

    bool matches(const std::string& path) const {
        throw_if_interrupted();
        return std::ranges::any_of(choices_, [&](const std::string& one) {
            return ::fnmatch(one.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
        });
    }

    bool is_too_large = false;

private:
    Strings choices_;
};

// A rule without its tests. Nothing for a folder that the format does not define.
std::optional<TestRule> default_demands(const std::string& folder, bool is_legacy) {
    const std::map<std::string, TestRule> demands{
        {"accepted", {.permitted = {AC}}},
        {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}},
        {"time_limit_exceeded",
         {.permitted = is_legacy ? Verdicts{AC, WA, TLE} : Verdicts{AC, TLE}, .required = {TLE}}},
        {"run_time_error", {.permitted = is_legacy ? Verdicts{} : Verdicts{AC, RE}, .required = {RE}}},
        {"rejected", {.required = {WA, TLE, RE}}},
        {"brute_force", {.permitted = {AC, TLE, RE}, .required = {TLE, RE}}}};
    return demands.contains(folder) ? std::optional(demands.at(folder)) : std::nullopt;
}

const Strings demand_keys{"permitted", "required", "score", "message", "use_for_time_limit"};
const Strings submission_keys{"language", "entrypoint", "authors", "model_solution"};

bool expects_nothing(const Expectation& expectation) {
    return expectation.overall.empty() && expectation.rules.empty() && expectation.subtask_scores.empty() &&
           !expectation.min_score && !expectation.max_score && !expectation.groups_must_accept;
}

class SubmissionReader {
public:
    explicit SubmissionReader(Package& package) : package_(package) {
        if (settings_.items.size() > max_programs) {
            reader_.error(settings_, over_limit(max_programs, "pattern"));
            return;
        }
        for (const Node& member : settings_.items) patterns_.push_back({member, glob_of(member)});
    }

    void read(const Path& path) {
        const std::string folder = path.parent_path().filename();
        const std::string name = folder + "/" + path.filename().string();
        Solution solution{.expectation = {.is_stated = true, .overall = {}}};
        untimed_.clear();
        const auto defaults = default_demands(folder, package_.is_legacy);
        add_demands(solution, settings_[folder], "", defaults.value_or(TestRule{}));
        std::string language;
        std::string entry;
        for (auto& [node, glob, is_used] : patterns_) {
            if (!glob.matches(name)) continue;
            is_used = true;
            if (node.key != folder) add_demands(solution, node, "", {});
            if (const Node* code = node.find("language")) language = languages_for(code->text).front();
            if (const Node* start = node.find("entrypoint")) entry = start->text;
        }
        if (package_.is_legacy && folder != "accepted") solution.timed_tests.clear();
        std::erase_if(solution.timed_tests, [&](std::size_t test) { return untimed_.contains(test); });
        solution.program = package_.as_solution(read_program(package_, path, language, false));
        solution.program.entry = entry;
        finish_expectation(solution, defaults.has_value());
        package_.authoring.solutions.push_back(std::move(solution));
    }

    void name_unused_patterns() {
        for (const auto& [node, glob, is_used] : patterns_) {
            if (!is_used && !default_demands(node.key, false))
                reader_.warner.key_error(node, in_quotes(node.key) + " matches no submission");
        }
    }

private:
    struct Pattern {
        const Node& node;
        Glob glob;
        bool is_used = false;
    };

    Glob glob_of(const Node& member) {
        Glob glob(member.key);
        if (glob.is_too_large)
            reader_.key_error(member, "the pattern expands past the limit of " + format_size(Glob::max_size));
        return glob;
    }

    void finish_expectation(Solution& solution, bool folder_has_demands) {
        Expectation& expectation = solution.expectation;
        const Path& path = solution.program.file;
        if (path.parent_path().filename() == "partially_accepted" && package_.is_scoring &&
            !expectation.min_score) {
            expectation.groups_must_accept = !groups_of(package_.rules.subtasks).empty();
            if (!expectation.groups_must_accept) expectation.min_score = one_point / 100;
            if (package_.full_score) expectation.max_score = std::max<Points>(*package_.full_score - 1, 0);
        }
        const Verdicts stated = expected_results(package_, path);
        if (!folder_has_demands) {
            expectation.overall = rule_for({}, stated, {}).permitted;
        } else if (!stated.empty()) {
            package_.note("the folder of " + solution.program.name +
                          " says what is expected of it, not its @EXPECTED_RESULTS@");
        }
        // "Every test is AC" is stored as the overall verdict, which is where stress and verify look for it.
        if (!expectation.rules.empty() && expectation.rules[0].permitted == Verdicts{AC, PC} &&
            expectation.rules[0].scope.empty() && !package_.has_custom_scores) {
            expectation.overall = {AC};
            expectation.rules[0].permitted.clear();
        }
        if (expects_nothing(expectation)) package_.note("nothing is expected of " + solution.program.name);
    }

    Verdicts verdicts_of(const Node* list, const Verdicts& fallback) {
        Verdicts verdicts;
        for (const Node* item : reader_.one_or_more(list)) {
            const auto verdict = parse_verdict(item->text == "RTE" ? "RE" : item->text);
            if (!verdict) reader_.wrong_kind(*item, "AC, WA, TLE or RTE");
            if (verdict) add_new(verdicts, *verdict);
        }
        return list != nullptr ? verdicts : fallback;
    }

    void add_demands(Solution& solution, const Node& node, const std::string& scope,
                     const TestRule& defaults) {
        if (!package_.errors.empty()) return;
        const Glob glob = scope.empty() ? Glob("*") : glob_of(node);
        const Indexes tests = indexes_where(package_.rules.tests.size(), [&](std::size_t test) {
            return scope.empty() || glob.matches(package_.rules.tests[test].name);
        });
        if (tests.empty() && !scope.empty()) return pass_over(node);
        if (!package_.count_expected(reader_.place_of(node), tests.size() + 100)) return;
        const auto add_rule = [&](const Verdicts& permitted, const Verdicts& required,
                                  const std::string& message) {
            if (permitted.empty() && required.empty() && message.empty()) return;
            TestRule& rule = solution.expectation.rules.emplace_back(rule_for(tests, permitted, required));
            rule.scope = scope;
            rule.message = message;
        };
        const Verdicts permitted = verdicts_of(node.find("permitted"), defaults.permitted);
        add_rule(permitted, verdicts_of(node.find("required"), defaults.required), node["message"].text);
        if (const Node* message = node.find("message")) {
            for (Checker* checker : output_validators(package_))
                add_new(checker->sought_messages, message->text);
        }

        const std::string use = text_of(node.find("use_for_time_limit"), "true");
        if (!contains(Strings{"true", "false", "lower", "upper"}, use))
            reader_.warner.wrong_kind(*node.find("use_for_time_limit"), "false, lower or upper");
        if (use == "lower") add_rule({AC, WA, RE}, {}, "");
        if (use == "upper") add_rule({}, {TLE}, "");
        const bool bounds_limit =
            use == "true" ? !permitted.empty() && !contains(permitted, TLE) : use == "lower";
        if (bounds_limit) append(solution.timed_tests, tests);
        if (!bounds_limit && node.find("use_for_time_limit") != nullptr)
            untimed_.insert(tests.begin(), tests.end());

        add_score(solution.expectation, node.find("score"), scope, glob);
        if (node.kind != Node::Kind::null && node.kind != Node::Kind::object)
            reader_.warner.wrong_kind(node, "a map of keys and values");
        if (node.kind != Node::Kind::object) return;
        if (!scope.empty()) reader_.warner.object(node, demand_keys);
        for (const Node& member : node.items) {
            if (scope.empty() && !contains(demand_keys, member.key) && !contains(submission_keys, member.key))
                add_demands(solution, member, member.key.empty() ? " " : member.key, {});
        }
    }

    // A key that matches no test. A package need have no samples.
    void pass_over(const Node& member) {
        if (member.key == "sample" || member.key == "sample/*") return;
        if (member.kind == Node::Kind::object && contains(member.key, '/'))
            return reader_.key_error(member, in_quotes(member.key) + " is no key, and matches no test");
        Strings known{"sample", "secret"};
        for (const Strings& keys : {submission_keys, demand_keys}) append(known, keys);
        reader_.warner.key_error(member,
                                 "unknown key " + in_quotes(member.key) + did_you_mean(member.key, known));
    }

    void add_score(Expectation& expectation, const Node* score, const std::string& scope, const Glob& glob) {
        const auto range = reader_.one_or_more(score);
        if (range.empty()) return;
        const Points low = to_points(reader_.number(range.front(), 0, 1e12).value_or(0));
        const Points high = to_points(reader_.number(range.back(), 0, 1e12).value_or(0));
        if (scope.empty() || scope == "secret") {
            expectation.min_score = std::max(low, expectation.min_score.value_or(low));
            expectation.max_score = std::min(high, expectation.max_score.value_or(high));
            return;
        }
        const std::size_t before = expectation.subtask_scores.size();
        for (const Subtask& subtask : package_.rules.subtasks) {
            if (glob.matches("secret/" + subtask.name))
                expectation.subtask_scores.push_back({subtask.name, low, high});
        }
        if (expectation.subtask_scores.size() == before)
            reader_.warner.key_error(
                *score, "the score is not checked, since " + in_quotes(scope) + " is no group that has one");
    }

    Package& package_;
    const Path file_ = package_.root / "submissions/submissions.yaml";
    SettingsReader reader_ = package_.reader_of(file_);
    const Node settings_ = read_yaml(file_, package_.errors, package_.warnings);
    std::vector<Pattern> patterns_;
    std::set<std::size_t> untimed_;  // of the submission being read: tests that it has opted out with
};

bool must_pass(const Expectation& expectation) {
    return expectation.overall == Verdicts{AC} ||
           std::ranges::any_of(expectation.rules, [](const TestRule& rule) {
               return rule.scope.empty() && rule.permitted == Verdicts{AC, PC};
           });
}

}  // namespace

void read_submissions(Package& package) {
    SubmissionReader reader(package);
    std::vector<Path> paths;
    for (const Path& folder : entries_of(package, package.root / "submissions")) {
        if (paths.size() <= max_programs) append(paths, entries_of(package, folder));
        if (!is_folder(folder) && folder.filename() != "submissions.yaml" &&
            lowercase_extension(folder) != ".md")
            package.warn(folder, "it is not judged, since it is in no folder such as accepted/");
    }
    if (!package.has_room_for(paths.size())) return;
    for (const Path& path : paths) reader.read(path);
    reader.name_unused_patterns();
    // For stress: a solution that must be accepted, in the language most likely to be installed.
    for (const char* folder : {"submissions/accepted/", "submissions/"}) {
        for (const char* language : {"cpp", "c", "python", "java"}) {
            for (const Solution& solution : package.authoring.solutions) {
                if (!package.rules.reference && solution.program.name.starts_with(folder) &&
                    solution.program.language == language && must_pass(solution.expectation))
                    package.rules.reference = solution.program;
            }
        }
    }
}

}  // namespace grader::formats::kattis
