// Packages of Polygon: problem.xml, with tests that are shipped or made by generator commands.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <tuple>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/package.hpp"
#include "formats/syntax/node.hpp"

namespace grader::formats {
namespace {

using Element = pugi::xml_node;

std::string attribute(const Element& element, const char* name) {
    return element.attribute(name).value();
}

// "tests/%02d" with a number. The pattern is the package's, so it never reaches printf.
std::string numbered(const std::string& pattern, std::size_t number) {
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find('d', start);
    if (end == std::string::npos) return pattern;
    const auto width =
        std::clamp<std::int64_t>(parse_integer(pattern.substr(start + 1, end - start - 1)).value_or(1), 1, 9);
    return fmt::format("{}{:0{}}{}", pattern.substr(0, start), number, width, pattern.substr(end + 1));
}

// From a type such as "cpp.g++17" or "python.pypy3-64". An unknown one stays as it is, and is skipped later.
std::string language_for(const std::string& type) {
    if (type.starts_with("cpp")) return "cpp";
    if (type.starts_with("c.")) return "c";
    if (type.starts_with("python.pypy3")) return "pypy";
    if (type.starts_with("python.3")) return "python";
    if (type.starts_with("js") || type.starts_with("javascript")) return "javascript";
    for (const char* name : {"java", "kotlin", "rust", "go"}) {
        if (type.starts_with(name)) return name;
    }
    return type;
}

// Nothing for a tag that is not known.
std::optional<TestRule> rule_for_tag(const std::string& tag, const Indexes& tests) {
    using enum Verdict;
    static const std::map<std::string, std::pair<Verdicts, Verdicts>> meanings{
        {"main", {{AC}, {}}},
        {"accepted", {{AC}, {}}},
        {"rejected", {{}, {PC, WA, TLE, RE}}},
        {"failed", {{}, {}}},
        {"wrong-answer", {{AC, WA}, {WA, PC}}},
        {"presentation-error", {{AC, WA}, {WA}}},
        {"time-limit-exceeded", {{AC, TLE}, {TLE}}},
        {"memory-limit-exceeded", {{AC, MLE}, {MLE}}},
        {"time-limit-exceeded-or-accepted", {{AC, TLE}, {}}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {{AC, TLE, MLE}, {TLE, MLE}}},
    };
    const auto found = meanings.find(tag);
    return found == meanings.end()
               ? std::nullopt
               : std::optional(rule_for(tests, found->second.first, found->second.second));
}

class PolygonLoader {
public:
    PolygonLoader(Problem& problem, const Languages& languages, Diagnostics& errors)
        : problem_(problem),
          languages_(languages),
          errors_(errors),
          file_(problem.origin.folder / "problem.xml") {}

    void load() {
        problem_.origin.defined_at = {display_path(file_)};
        const auto text = read_settings_text(file_, errors_);
        if (!text) return;
        text_ = *text;
        pugi::xml_document document;
        if (const auto parsed =
                document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
            !parsed) {
            return error_at(parsed.offset, "not valid XML: " + lowercase(parsed.description()));
        }
        root_ = document.child("problem");
        const Element judging = root_.child("judging");
        const Element testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) return error(root_, R"(there is no <testset name="tests"> in <problem><judging>)");
        read_settings(judging, testset);
        read_programs();
        read_tests(testset);
        read_subtasks(testset);
        for (const Element& solution : root_.child("assets").child("solutions").children("solution"))
            read_solution(solution);
    }

private:
    void error_at(std::ptrdiff_t offset, const std::string& message) {
        const std::string_view before =
            std::string_view(text_).substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
        errors_.push_back(
            {{display_path(file_), static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
              static_cast<int>(before.size() - before.rfind('\n'))},
             message});
    }

    void error(const Element& element, const std::string& message) {
        error_at(element.offset_debug(), message);
    }

    std::int64_t limit(const Element& testset, const char* name, std::int64_t max) {
        const std::int64_t value = parse_integer(trim(testset.child_value(name))).value_or(0);
        if (value < 1 || value > max)
            error(testset, fmt::format("<{}> must be a whole number from 1 to {}", name, max));
        return std::clamp<std::int64_t>(value, 1, max);
    }

    Points points_of(const Element& element) {
        const auto value = parse_decimal(element.attribute("points").as_string("0"));
        if (value && *value >= 0 && *value <= 1e7) return to_points(static_cast<double>(*value));
        error(element, "points must be a number from 0 to 10000000");
        return 0;
    }

    void read_settings(const Element& judging, const Element& testset) {
        const Element names = root_.child("names");
        const Element english = names.find_child_by_attribute("name", "language", "english");
        problem_.name = root_.attribute("short-name").as_string(problem_.name.c_str());
        problem_.name = replace_all(problem_.name, "/", "-");
        problem_.title = attribute(english ? english : names.child("name"), "value");
        problem_.rules.limits.time = limit(testset, "time-limit", max_time_limit / millisecond) * millisecond;
        problem_.rules.limits.memory = limit(testset, "memory-limit", max_memory_limit);
        Batch batch;
        for (const auto& [name, standard, file] : {std::tuple{"input-file", "stdin", &batch.input_file},
                                                   {"output-file", "stdout", &batch.output_file}}) {
            if (attribute(judging, name) != standard) *file = attribute(judging, name);
            if (contains(*file, '/'))
                error(judging, std::string(name) + " must be a file name without a folder");
        }
        problem_.rules.task = batch;
        if (judging.attribute("run-count").as_int(1) != 1)
            error(judging, "run-count, which runs a solution twice, is not supported");
        scores_are_percent_ = judging.attribute("treat-points-from-checker-as-percent").as_bool();
        for (const Element& other : judging.children("testset")) {
            if (other != testset)
                problem_.origin.notes.push_back("only the testset \"tests\" is judged, not " +
                                                in_quotes(attribute(other, "name")));
        }
    }

    Program program(const Element& owner) {
        const Element source = owner.child("source");
        if (attribute(source, "path").empty())
            error(owner, fmt::format("<{}> has no <source path>", owner.name()));
        const std::string type = attribute(source, "type");
        Program made = package_program(problem_, problem_.origin.folder / attribute(source, "path"),
                                       language_for(type), languages_, errors_);
        for (const auto& [year, standard] :
             {std::pair{"++11", "11"}, {"++14", "14"}, {"++17", "17"}, {"++23", "2b"}}) {
            if (made.language == "cpp" && type.ends_with(year))
                made.flags = {std::string("-std=gnu++") + standard};
        }
        made.include_folders.push_back(problem_.origin.folder / "files");
        return made;
    }

    void read_programs() {
        const Element assets = root_.child("assets");
        if (const Element checker = assets.child("checker")) problem_.rules.checkers = {{program(checker)}};
        if (const Element interactor = assets.child("interactor")) {
            problem_.rules.task = Interactive{{program(interactor)}};
            if (interactor.child("runs").child("run").next_sibling("run"))
                error(interactor, "an interactor with several <runs> is not supported");
        }
        for (const Element& validator : assets.child("validators").children("validator"))
            problem_.authoring.validators.push_back(program(validator));
        for (const Element& file : root_.child("files").child("resources").children("file")) {
            if (!file.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
            if (file.child("stages").find_child_by_attribute("stage", "name", "run"))
                error(file, "a resource for a solution's run stage is not supported");
            problem_.rules.extra_sources.push_back(
                package_program(problem_, problem_.origin.folder / attribute(file, "path"), "", languages_,
                                errors_)
                    .file);
        }
        const Path testlib = problem_.origin.folder / "files/testlib.h";
        checker_takes_group_ = !why_unreadable(testlib, max_source_size) &&
                               read_file(testlib).find("checker.setGroup") != std::string::npos;
    }

    std::optional<Invocation> generator_for(const Element& test) {
        Strings words = split_words(attribute(test, "cmd"));
        for (const Element& executable : root_.child("files").child("executables").children("executable")) {
            if (words.empty() || Path(attribute(executable.child("source"), "path")).stem() != words.front())
                continue;
            words.erase(words.begin());
            return Invocation{program(executable), words};
        }
        error(test, "no executable matches the command " + in_quotes(attribute(test, "cmd")));
        return std::nullopt;
    }

    void read_tests(const Element& testset) {
        std::map<std::string, int> uses;
        for (const Element& element : testset.child("tests").children("test"))
            ++uses[attribute(element, "cmd")];
        for (const Element& element : testset.child("tests").children("test")) {
            const std::size_t number = problem_.rules.tests.size() + 1;
            const Path input =
                problem_.origin.folder / numbered(testset.child_value("input-path-pattern"), number);
            const Path answer =
                problem_.origin.folder / numbered(testset.child_value("answer-path-pattern"), number);
            TestCase test{.name = fmt::format("{:02}", number), .answer = is_file(answer) ? answer : Path()};
            const std::string command = attribute(element, "cmd");
            const auto generator = command.empty() ? std::nullopt : generator_for(element);
            if (is_file(input) || !generator) {
                test.input = input;
            } else {
                test.generator = generator;
            }
            if (element.attribute("from-file")) {
                test.generated_files = {attribute(element, "from-file")};
            } else if (uses[command] > 1) {
                test.generated_files = {std::to_string(number), fmt::format("{:02}", number),
                                        fmt::format("{:03}", number)};
            } else if (generator && problem_.authoring.stress_generators.size() < 8) {
                // testlib seeds from all the arguments, so one more makes another input.
                problem_.authoring.stress_generators.emplace_back(*generator)
                    .arguments.emplace_back("{seed}");
            }
            Strings context{"--testset", "tests"};
            const std::string group = attribute(element, "group");
            if (!group.empty()) append(context, {"--group", group});
            for (const Program& validator : problem_.authoring.validators)
                test.validator_arguments[validator.name] = context;
            if (checker_takes_group_ && !group.empty()) test.checker_arguments = context;
            groups_[group].push_back(number - 1);
            test_points_.push_back(points_of(element));
            problem_.rules.tests.push_back(std::move(test));
        }
        if (limit(testset, "test-count", max_tests) != static_cast<std::int64_t>(problem_.rules.tests.size()))
            error(testset, "<test-count> differs from the number of <test> elements");
    }

    Subtask read_group(const std::string& name, const Indexes& tests, const Element& group) {
        Subtask subtask{.name = name.empty() ? "all" : name, .tests = tests, .scoring = Scoring::sum};
        for (const std::size_t test : tests)
            subtask.points += subtask.weights.emplace_back(test_points_[test]);
        const std::string policy = group.attribute("points-policy").as_string("each-test");
        if (policy == "complete-group") {
            subtask.scoring = Scoring::min;
            subtask.weights.clear();
            if (group.attribute("points")) subtask.points = points_of(group);
        } else if (policy != "each-test") {
            error(group, "the points-policy " + in_quotes(policy) + " is not supported");
        }
        // What absolute points from a checker mean within a complete group is documented nowhere.
        for (const std::size_t test : tests) {
            problem_.rules.tests[test].max_score = scores_are_percent_ ? 100 : to_double(test_points_[test]);
            if (!scores_are_percent_ && subtask.scoring == Scoring::min)
                problem_.rules.tests[test].score_use = ScoreUse::forbidden;
        }
        return subtask;
    }

    void read_subtasks(const Element& testset) {
        const auto group_named = [&](const std::string& name) {
            return testset.child("groups").find_child_by_attribute("group", "name", name.c_str());
        };
        std::vector<Subtask>& subtasks = problem_.rules.subtasks;
        for (const auto& [name, tests] : groups_)
            subtasks.push_back(read_group(name, tests, group_named(name)));
        std::sort(subtasks.begin(), subtasks.end(), [](const Subtask& left, const Subtask& right) {
            return left.tests.front() < right.tests.front();
        });
        if (std::all_of(subtasks.begin(), subtasks.end(),
                        [](const Subtask& subtask) { return subtask.points == 0; })) {
            subtasks = {subtask_of_all(problem_.rules.tests.size())};
            for (TestCase& test : problem_.rules.tests)
                test.score_use = scores_are_percent_ ? ScoreUse::bounded : ScoreUse::forbidden;
            return;
        }
        for (Subtask& subtask : subtasks) {
            for (const Element& dependency :
                 group_named(subtask.name).child("dependencies").children("dependency")) {
                const auto index = index_of(subtasks, attribute(dependency, "group"));
                if (index) {
                    subtask.required.push_back(*index);
                } else {
                    error(dependency, unknown_subtask(subtasks, attribute(dependency, "group")));
                }
            }
        }
        if (subtasks.size() > max_subtasks)
            return error(testset, "more than the limit of " + count_of(max_subtasks, "group"));
        if (!close_requirements(subtasks).empty())
            error(testset.child("groups"), "the groups depend on each other in a circle");
    }

    void read_solution(const Element& element) {
        const std::string tag = attribute(element, "tag");
        if (tag == "do-not-run") return;
        Solution solution{as_solution(program(element), problem_, languages_), {.is_stated = true}};
        const auto add_rule = [&](const Element& source, const std::string& scope, const Indexes& tests) {
            auto rule = rule_for_tag(attribute(source, "tag"), tests);
            if (!rule)
                return error(source, "the tag " + in_quotes(attribute(source, "tag")) + " is not supported");
            rule->scope = scope;
            solution.expectation.rules.push_back(*rule);
        };
        if (tag != "main" && tag != "accepted") {
            solution.expectation.overall.clear();
            add_rule(element, "", subtask_of_all(problem_.rules.tests.size()).tests);
        }
        for (const Element& extra : element.child("extra-tags").children("extra-tag")) {
            const auto group = groups_.find(attribute(extra, "group"));
            if (group != groups_.end() && !group->first.empty())
                add_rule(extra, "group " + group->first, group->second);
        }
        if (tag == "main") problem_.rules.reference = solution.program;
        problem_.authoring.solutions.push_back(std::move(solution));
    }

    Problem& problem_;
    const Languages& languages_;
    Diagnostics& errors_;
    const Path file_;
    std::string text_;
    Element root_;
    bool scores_are_percent_ = false;
    bool checker_takes_group_ = false;
    std::map<std::string, Indexes> groups_;
    std::vector<Points> test_points_;
};

}  // namespace

void load_polygon(Problem& problem, const Languages& languages, Diagnostics& errors) {
    PolygonLoader(problem, languages, errors).load();
}

}  // namespace grader::formats
