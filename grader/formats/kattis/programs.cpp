// The programs of a Kattis package, and what its submissions are expected to get.
#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/kattis/kattis.hpp"
#include "formats/package.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats::kattis {
namespace {

using enum Verdict;

// A folder with its own `build` and `run` scripts is a language like any other.
Language scripted_language() {
    return {.name = "build-and-run",
            .compile = {"sh", "-c",
                        "cp -R _src/. out && cd out && if [ -f build ]; then ./build; fi && test -f run"},
            .run = {"sh", "-c", R"(exec "$0" "$@")", "{out}/run"},
            .compile_time_limit = 120 * second};
}

std::vector<Path> programs_in(const Path& folder) {
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [](const Path& entry) {
        return contains(std::string_view(".-"), entry.filename().native().front()) ||
               entry.filename() == "__pycache__";
    });
    return entries;
}

std::string language_of_file(const Package& package, const Path& file) {
    const Language* language = language_of(package.languages, file);
    if (language == nullptr) return "";
    const bool may_be_old = language->name == "python" && !why_unreadable(file, max_source_size);
    const std::string first = may_be_old ? first_line(read_file(file)) : "";
    return first.starts_with("#!") && first.find("python2") != std::string::npos ? "python2" : language->name;
}

Program read_program(Package& package, Path path, std::string language, bool may_be_scripted) {
    // Some packages wrap the program's folder in another.
    if (const auto inner = programs_in(path);
        may_be_scripted && inner.size() == 1 && is_folder(inner.front()))
        path = inner.front();
    if (may_be_scripted && (is_file(path / "build") || is_file(path / "run"))) {
        language = scripted_language().name;
        if (language_named(package.languages, language) == nullptr)
            package.languages.push_back(scripted_language());
    }
    for (const Path& file : is_folder(path) ? list_files(path) : std::vector{path}) {
        if (language.empty()) language = language_of_file(package, file);
    }
    Program program = package_program(package.problem, path, language, package.languages, package.errors);
    program.constants = package.problem.rules.constants;
    return program;
}

Strings expand_braces(const std::string& pattern) {
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) return {pattern};
    Strings all;
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ',')) {
        if (all.size() < 10'000)
            append(all, expand_braces(pattern.substr(0, open) + choice + pattern.substr(close + 1)));
    }
    return all;
}

// A pattern also matches everything within a folder that it matches.
bool matches(const std::string& pattern, const std::string& path) {
    const Strings choices = expand_braces(pattern);
    return std::any_of(choices.begin(), choices.end(), [&](const std::string& one) {
        return ::fnmatch(one.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    });
}

struct Demands {
    Verdicts permitted;
    Verdicts required;
};

Demands default_demands(const std::string& folder, bool is_legacy) {
    if (folder == "accepted") return {{AC}, {}};
    if (folder == "wrong_answer") return {{AC, WA}, {WA}};
    if (folder == "time_limit_exceeded")
        return {is_legacy ? Verdicts{AC, WA, TLE} : Verdicts{AC, TLE}, {TLE}};
    if (folder == "run_time_error") return {is_legacy ? Verdicts{} : Verdicts{AC, RE}, {RE}};
    if (folder == "rejected") return {{}, {WA, TLE, RE}};
    if (folder == "brute_force") return {{AC, TLE, RE}, {TLE, RE}};
    return {};
}

class SubmissionReader {
public:
    explicit SubmissionReader(Package& package)
        : package_(package),
          problem_(package.problem),
          file_(problem_.origin.folder / "submissions/submissions.yaml"),
          reader_(file_, package.errors),
          settings_(read_yaml(file_, package.errors)) {}

    void read(const Path& path) {
        const std::string folder = path.parent_path().filename();
        const std::string name = folder + "/" + path.filename().string();
        Solution solution{.expectation = {.is_stated = true, .overall = {}}};
        untimed_.clear();
        const Node none{.kind = Node::Kind::object};
        const Node* overrides = settings_.find(folder);
        add_demands(solution, overrides != nullptr ? *overrides : none, "",
                    default_demands(folder, package_.is_legacy));
        std::string language;
        std::string entry;
        for (const Node& glob : settings_.items) {
            if (!matches(glob.key, name)) continue;
            if (glob.key != folder) add_demands(solution, glob, "", {});
            if (const Node* code = glob.find("language")) language = languages_for(code->text).front();
            if (const Node* start = glob.find("entrypoint")) entry = start->text;
        }
        if (package_.is_legacy && folder != "accepted") solution.timed_tests.clear();
        std::sort(untimed_.begin(), untimed_.end());
        std::erase_if(solution.timed_tests, [&](std::size_t test) {
            return std::binary_search(untimed_.begin(), untimed_.end(), test);
        });
        Expectation& expectation = solution.expectation;
        if (folder == "partially_accepted" && package_.is_scoring && !expectation.min_score) {
            expectation.min_score = one_point / 100;
            expectation.max_score = -one_point / 100;
            for (const Subtask& subtask : problem_.rules.subtasks) *expectation.max_score += subtask.points;
        }
        // The plainest demand has a plain form, which stress and verify know.
        if (!expectation.rules.empty() && expectation.rules[0].permitted == Verdicts{AC, PC} &&
            expectation.rules[0].scope.empty() && !package_.has_custom_scores) {
            expectation.overall = {AC};
            expectation.rules[0].permitted.clear();
        }
        solution.program =
            as_solution(read_program(package_, path, language, false), problem_, package_.languages);
        solution.program.entry = entry;
        problem_.authoring.solutions.push_back(std::move(solution));
    }

private:
    Verdicts verdicts_of(const Node* list, const Verdicts& fallback) {
        Verdicts verdicts;
        for (const Node* item : reader_.one_or_more(list)) {
            const auto verdict = parse_verdict(item->text == "RTE" ? "RE" : item->text);
            if (verdict) {
                verdicts.push_back(*verdict);
            } else {
                reader_.wrong_kind(*item, "AC, WA, TLE or RTE");
            }
        }
        return list != nullptr ? verdicts : fallback;
    }

    void add_demands(Solution& solution, const Node& node, const std::string& scope,
                     const Demands& defaults) {
        Indexes tests;
        for (std::size_t i = 0; i < problem_.rules.tests.size(); ++i) {
            if (scope.empty() || matches(scope, problem_.rules.tests[i].name)) tests.push_back(i);
        }
        if (tests.empty() && !scope.empty())
            return reader_.key_error(node, in_quotes(scope) + " is no key, and matches no test");
        TestRule rule = rule_for(tests, verdicts_of(node.find("permitted"), defaults.permitted),
                                 verdicts_of(node.find("required"), defaults.required));
        rule.scope = scope;
        if (const Node* message = node.find("message")) rule.message = message->text;
        const Node* use = node.find("use_for_time_limit");
        const bool bounds_limit = use != nullptr && use->text != "true"
                                      ? use->text == "lower"
                                      : !rule.permitted.empty() && !contains(rule.permitted, TLE);
        if (bounds_limit || use != nullptr) append(bounds_limit ? solution.timed_tests : untimed_, tests);
        if (!rule.permitted.empty() || !rule.required.empty() || !rule.message.empty())
            solution.expectation.rules.push_back(rule);

        if (const auto range = reader_.one_or_more(node.find("score")); !range.empty()) {
            Expectation& expectation = solution.expectation;
            const Points low = to_points(reader_.number(range.front(), 0, 1e12).value_or(0));
            const Points high = to_points(reader_.number(range.back(), 0, 1e12).value_or(0));
            if (scope.empty() || scope == "secret") {
                expectation.min_score = std::max(low, expectation.min_score.value_or(low));
                expectation.max_score = std::min(high, expectation.max_score.value_or(high));
            }
            for (std::size_t i = 0; i < problem_.rules.subtasks.size() && !scope.empty() && scope != "secret";
                 ++i) {
                if (matches(scope, "secret/" + problem_.rules.subtasks[i].name))
                    expectation.subtask_scores.push_back({problem_.rules.subtasks[i].name, low, high});
            }
        }
        const Strings keys{"language", "entrypoint", "authors", "model_solution",    "permitted",
                           "required", "score",      "message", "use_for_time_limit"};
        for (const Node& member : scope.empty() ? node.items : std::vector<Node>{}) {
            if (!contains(keys, member.key)) add_demands(solution, member, member.key, {});
        }
    }

    Package& package_;
    Problem& problem_;
    const Path file_;
    NodeReader reader_;
    const Node settings_;
    Indexes untimed_;  // of the submission being read: tests that it has opted out with
};

}  // namespace

Strings languages_for(const std::string& code) {
    if (code == "python3" || code == "python3numpy") return {"python", "pypy"};
    if (code == "cppgmp") return {"cpp"};
    return {code};
}

void read_validators(Package& package, bool has_custom_checker, bool is_interactive) {
    Problem& problem = package.problem;
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        for (const Path& path : programs_in(problem.origin.folder / folder)) {
            const Program validator = read_program(package, path, "", true);
            const bool can_run = language_named(package.languages, validator.language) != nullptr;
            if (can_run) {
                problem.authoring.validators.push_back(validator);
            } else {
                problem.origin.notes.push_back("the input validator " + validator.name +
                                               " is not run: " + validator.language + " is not supported");
            }
        }
    }
    const Path single = problem.origin.folder / "output_validator";
    for (const Path& path : !has_custom_checker ? std::vector<Path>{}
                            : is_folder(single) ? std::vector{single}
                                                : programs_in(problem.origin.folder / "output_validators")) {
        problem.rules.checkers.push_back({read_program(package, path, "", true), Protocol::kattis});
    }
    const bool needs_one = is_interactive || problem.rules.max_passes > 1;
    if ((has_custom_checker && problem.rules.checkers.empty()) ||
        (needs_one && problem.rules.checkers.size() != 1)) {
        package.errors.push_back(
            {problem.origin.defined_at, "this kind of problem needs one output validator, but there are " +
                                            std::to_string(problem.rules.checkers.size())});
    } else if (is_interactive) {
        problem.rules.task = Interactive{problem.rules.checkers.front()};
        problem.rules.checkers.clear();
    }
    for (const Path& folder : programs_in(problem.origin.folder / "include")) {
        if (!is_within(real_path(folder), problem.origin.folder))
            package.errors.push_back({{display_path(folder)}, "it lies outside the package"});
        for (const std::string& language : languages_for(folder.filename()))
            problem.rules.overlays[language] = folder;
    }
}

void read_submissions(Package& package) {
    Problem& problem = package.problem;
    SubmissionReader reader(package);
    for (const Path& folder : programs_in(problem.origin.folder / "submissions")) {
        for (const Path& path : programs_in(folder)) reader.read(path);
    }
    // For stress: an accepted solution, in the language most likely to be installed.
    for (const char* language : {"cpp", "c", "python", "java"}) {
        for (const Solution& solution : problem.authoring.solutions) {
            const bool is_accepted = solution.program.name.starts_with("submissions/accepted/");
            if (!problem.rules.reference && is_accepted && solution.program.language == language)
                problem.rules.reference = solution.program;
        }
    }
}

}  // namespace grader::formats::kattis
