// The submissions of a Kattis package, and what they are expected to get.
#include <fnmatch.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/kattis/kattis.hpp"
#include "formats/package.hpp"
#include "formats/syntax/yaml_file.hpp"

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
        return std::any_of(choices_.begin(), choices_.end(), [&](const std::string& one) {
            return ::fnmatch(one.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
        });
    }

    bool is_too_large = false;

private:
    Strings choices_;
};

struct Demands {
    Verdicts permitted;
    Verdicts required;
};

std::optional<Demands> default_demands(const std::string& folder, bool is_legacy) {
    if (folder == "accepted") return Demands{{AC}, {}};
    if (folder == "wrong_answer") return Demands{{AC, WA}, {WA}};
    if (folder == "time_limit_exceeded")
        return Demands{is_legacy ? Verdicts{AC, WA, TLE} : Verdicts{AC, TLE}, {TLE}};
    if (folder == "run_time_error") return Demands{is_legacy ? Verdicts{} : Verdicts{AC, RE}, {RE}};
    if (folder == "rejected") return Demands{{}, {WA, TLE, RE}};
    if (folder == "brute_force") return Demands{{AC, TLE, RE}, {TLE, RE}};
    return std::nullopt;
}

const Strings demand_keys{"permitted", "required", "score", "message", "use_for_time_limit"};

class SubmissionReader {
public:
    explicit SubmissionReader(Package& package)
        : package_(package),
          problem_(package.problem),
          file_(problem_.origin.folder / "submissions/submissions.yaml"),
          reader_(file_, package.errors),
          warner_(file_, package.warnings),
          settings_(read_yaml(file_, package.errors, package.warnings)) {
        if (settings_.items.size() > max_programs) {
            reader_.error(settings_, "more than the limit of " + count_of(max_programs, "pattern"));
            return;
        }
        for (const Node& member : settings_.items) patterns_.push_back({member, glob_of(member)});
    }

    void read(const Path& path) {
        const std::string folder = path.parent_path().filename();
        const std::string name = folder + "/" + path.filename().string();
        Solution solution{.expectation = {.is_stated = true, .overall = {}}};
        untimed_.clear();
        const Node none{.kind = Node::Kind::object};
        const Node* overrides = settings_.find(folder);
        const auto defaults = default_demands(folder, package_.is_legacy);
        add_demands(solution, overrides != nullptr ? *overrides : none, "", defaults.value_or(Demands{}));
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
        std::sort(untimed_.begin(), untimed_.end());
        std::erase_if(solution.timed_tests, [&](std::size_t test) {
            return std::binary_search(untimed_.begin(), untimed_.end(), test);
        });
        solution.program =
            as_solution(read_program(package_, path, language, false), problem_, package_.languages);
        solution.program.entry = entry;
        finish_expectation(solution, defaults.has_value());
        problem_.authoring.solutions.push_back(std::move(solution));
    }

    void name_unused_patterns() {
        for (const auto& [node, glob, is_used] : patterns_) {
            if (!is_used && !default_demands(node.key, false))
                warner_.key_error(node, in_quotes(node.key) + " matches no submission");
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
            expectation.groups_must_accept = !groups_of(problem_.rules.subtasks).empty();
            if (!expectation.groups_must_accept) expectation.min_score = one_point / 100;
            if (package_.full_score) expectation.max_score = std::max<Points>(*package_.full_score - 1, 0);
        }
        const Verdicts stated = expected_results(package_, path);
        if (!folder_has_demands) {
            expectation.overall = rule_for({}, stated, {}).permitted;
        } else if (!stated.empty()) {
            problem_.origin.notes.push_back("the folder of " + solution.program.name +
                                            " says what is expected of it, not its @EXPECTED_RESULTS@");
        }
        // The plainest demand has a plain form, which stress and verify know.
        if (!expectation.rules.empty() && expectation.rules[0].permitted == Verdicts{AC, PC} &&
            expectation.rules[0].scope.empty() && !package_.has_custom_scores) {
            expectation.overall = {AC};
            expectation.rules[0].permitted.clear();
        }
        if (describe_expectation({}, expectation) == "anything")
            problem_.origin.notes.push_back("nothing is expected of " + solution.program.name);
    }

    Verdicts verdicts_of(const Node* list, const Verdicts& fallback) {
        Verdicts verdicts;
        for (const Node* item : reader_.one_or_more(list)) {
            const auto verdict = parse_verdict(item->text == "RTE" ? "RE" : item->text);
            if (!verdict) reader_.wrong_kind(*item, "AC, WA, TLE or RTE");
            if (verdict && !contains(verdicts, *verdict)) verdicts.push_back(*verdict);
        }
        return list != nullptr ? verdicts : fallback;
    }

    void add_rule(Solution& solution, const Indexes& tests, const std::string& scope, const Demands& demands,
                  const std::string& message = "") {
        if (demands.permitted.empty() && demands.required.empty() && message.empty()) return;
        TestRule& rule =
            solution.expectation.rules.emplace_back(rule_for(tests, demands.permitted, demands.required));
        rule.scope = scope;
        rule.message = message;
    }

    void add_demands(Solution& solution, const Node& node, const std::string& scope,
                     const Demands& defaults) {
        if (!package_.errors.empty()) return;
        const Glob glob = scope.empty() ? Glob("*") : glob_of(node);
        Indexes tests;
        for (std::size_t i = 0; i < problem_.rules.tests.size(); ++i) {
            if (scope.empty() || glob.matches(problem_.rules.tests[i].name)) tests.push_back(i);
        }
        if (tests.empty() && !scope.empty()) return pass_over(node);
        if ((demand_count_ += tests.size() + 100) > max_expected_results)
            return reader_.error(
                node, "more than the limit of " + count_of(max_expected_results, "expected result"));
        const Demands demands{verdicts_of(node.find("permitted"), defaults.permitted),
                              verdicts_of(node.find("required"), defaults.required)};
        add_rule(solution, tests, scope, demands, text_of(node.find("message")));
        if (node.find("message") != nullptr) seek_message(node.find("message")->text);

        const std::string use = text_of(node.find("use_for_time_limit"), "true");
        if (!contains(Strings{"true", "false", "lower", "upper"}, use))
            warner_.wrong_kind(*node.find("use_for_time_limit"), "false, lower or upper");
        if (use == "lower") add_rule(solution, tests, scope, {{AC, WA, RE}, {}});
        if (use == "upper") add_rule(solution, tests, scope, {{}, {TLE}});
        const bool bounds_limit =
            use == "true" ? !demands.permitted.empty() && !contains(demands.permitted, TLE) : use == "lower";
        if (bounds_limit || node.find("use_for_time_limit") != nullptr)
            append(bounds_limit ? solution.timed_tests : untimed_, tests);

        add_score(solution.expectation, node.find("score"), scope, glob);
        if (node.kind != Node::Kind::null && node.kind != Node::Kind::object)
            warner_.wrong_kind(node, "a map of keys and values");
        if (node.kind != Node::Kind::object) return;
        if (!scope.empty()) warner_.object(node, demand_keys);
        for (const Node& member : node.items) {
            if (scope.empty() && !contains(own_keys(), member.key))
                add_demands(solution, member, member.key.empty() ? " " : member.key, {});
        }
    }

    static Strings own_keys() {
        Strings keys{"language", "entrypoint", "authors", "model_solution"};
        append(keys, demand_keys);
        return keys;
    }

    // A key that matches no test. A package need have no samples.
    void pass_over(const Node& member) {
        if (member.key == "sample" || member.key == "sample/*") return;
        if (member.kind == Node::Kind::object && contains(member.key, '/'))
            return reader_.key_error(member, in_quotes(member.key) + " is no key, and matches no test");
        Strings known = own_keys();
        append(known, {"sample", "secret"});
        warner_.key_error(member, "unknown key " + in_quotes(member.key) + did_you_mean(member.key, known));
    }

    void seek_message(const std::string& message) {
        for (Checker* checker : output_validators(problem_)) {
            if (!contains(checker->sought_messages, message)) checker->sought_messages.push_back(message);
        }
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
        for (const Subtask& subtask : problem_.rules.subtasks) {
            if (glob.matches("secret/" + subtask.name))
                expectation.subtask_scores.push_back({subtask.name, low, high});
        }
        if (expectation.subtask_scores.size() == before)
            warner_.key_error(
                *score, "the score is not checked, since " + in_quotes(scope) + " is no group that has one");
    }

    Package& package_;
    Problem& problem_;
    const Path file_;
    NodeReader reader_;
    NodeReader warner_;
    const Node settings_;
    std::vector<Pattern> patterns_;
    Indexes untimed_;  // of the submission being read: tests that it has opted out with
    std::size_t demand_count_ = 0;
};

bool must_pass(const Expectation& expectation) {
    return expectation.overall == Verdicts{AC} ||
           std::any_of(expectation.rules.begin(), expectation.rules.end(), [](const TestRule& rule) {
               return rule.scope.empty() && rule.permitted == Verdicts{AC, PC};
           });
}

}  // namespace

void read_submissions(Package& package) {
    Problem& problem = package.problem;
    SubmissionReader reader(package);
    std::vector<Path> paths;
    for (const Path& folder : entries_of(package, problem.origin.folder / "submissions")) {
        if (paths.size() <= max_programs) append(paths, entries_of(package, folder));
        if (!is_folder(folder) && folder.filename() != "submissions.yaml" &&
            lowercase_extension(folder) != ".md")
            warn(problem, folder, "it is not judged, since it is in no folder such as accepted/");
    }
    if (!has_room_for(problem, paths.size(), package.errors)) return;
    for (const Path& path : paths) reader.read(path);
    reader.name_unused_patterns();
    // For stress: a solution that must be accepted, in the language most likely to be installed.
    for (const char* folder : {"submissions/accepted/", "submissions/"}) {
        for (const char* language : {"cpp", "c", "python", "java"}) {
            for (const Solution& solution : problem.authoring.solutions) {
                if (!problem.rules.reference && solution.program.name.starts_with(folder) &&
                    solution.program.language == language && must_pass(solution.expectation))
                    problem.rules.reference = solution.program;
            }
        }
    }
}

}  // namespace grader::formats::kattis
