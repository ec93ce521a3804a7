// Packages of Polygon: problem.xml, with tests that are shipped or made by generator commands.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/handouts.hpp"
#include "formats/package.hpp"
#include "formats/polygon/groups.hpp"
#include "formats/polygon/keys.hpp"

namespace grader::formats {
namespace {

// Also if it cannot be read, which is then reported and not made up for.
bool is_there(const Path& path) {
    std::error_code ignored;
    return symlink_status(path, ignored).type() != std::filesystem::file_type::not_found && !is_folder(path);
}

std::size_t count_children(const Element& parent, const char* name) {
    std::size_t count = 0;
    for (Element child = parent.child(name); child; child = child.next_sibling(name)) ++count;
    return count;
}

// Nothing in problem.xml says whether a checker or interactor gives points, so its source is asked.
bool gives_points(const Program& program) {
    const std::string text = why_unreadable(program.file, max_source_size) ? "" : read_file(program.file);
    const Strings signs{"quitp", "_points,", "\"points", "'points"};
    return std::any_of(signs.begin(), signs.end(),
                       [&](const std::string& sign) { return text.find(sign) != std::string::npos; });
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
    if (type == "pas.fpc" || type == "pas.dpr") return "pascal";
    if (type == "csharp.mono") return "csharp";
    if (type.starts_with("js") || type.starts_with("javascript")) return "javascript";
    for (const char* name : {"java", "kotlin", "rust", "go", "haskell", "ocaml", "ruby", "php"}) {
        if (type.starts_with(name)) return name;
    }
    return type;
}

// Polygon's LaTeX needs its own style files, so the statements are the PDFs, or else the web pages.
void read_polygon_handouts(Problem& problem, const Element& root) {
    const auto path_of = [&](const Element& file) {
        return (problem.origin.folder / attribute(file, "path")).lexically_normal();
    };
    std::vector<Path> files;
    for (const char* type : {"application/pdf", "text/html", "application/x-tex"}) {
        for (const Element& file : root.child("statements").children("statement")) {
            if (attribute(file, "type") == type)
                files.insert(attribute(file, "language") == "english" ? files.begin() : files.end(),
                             path_of(file));
        }
        hand_out_statements(problem, std::exchange(files, {}));
        if (!problem.authoring.statements.empty()) break;
    }
    for (const Element& file : root.child("files").child("attachments").children("file"))
        files.push_back(path_of(file));
    hand_out_attachments(problem, files);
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
          xml_(problem.origin.folder / "problem.xml", errors, problem.origin.warnings) {}

    void load() {
        problem_.origin.defined_at = {display_path(problem_.origin.folder / "problem.xml")};
        if (!xml_.document()) return;
        root_ = xml_.document().child("problem");
        const Element judging = root_.child("judging");
        const Element testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) return error(root_, R"(there is no <testset name="tests"> in <problem><judging>)");
        if (count_children(testset.child("tests"), "test") > max_tests)
            return error(testset, "more than the limit of " + count_of(max_tests, "test"));
        const Element assets = root_.child("assets");
        const Element files = root_.child("files");
        if (!has_room_for(problem_,
                          count_children(assets.child("validators"), "validator") +
                              count_children(files.child("resources"), "file") +
                              count_children(files.child("executables"), "executable"),
                          errors_))
            return;
        check_polygon_keys(xml_, root_);
        read_settings(judging, testset);
        read_programs();
        read_polygon_handouts(problem_, root_);
        read_tests(testset);
        groups_.read_subtasks(testset);
        if (!has_room_for(problem_, count_children(assets.child("solutions"), "solution"), errors_)) return;
        for (const Element& solution : assets.child("solutions").children("solution"))
            read_solution(solution);
    }

private:
    // Of what each test is given, over all tests.
    static constexpr std::size_t max_test_settings = 64 * mib;

    void error(const Element& element, const std::string& message) { xml_.error(element, message); }

    std::int64_t limit(const Element& testset, const char* name, std::int64_t max) {
        const std::int64_t value = parse_integer(trim(testset.child_value(name))).value_or(0);
        if (value < 1 || value > max)
            error(testset, fmt::format("<{}> must be a whole number from 1 to {}", name, max));
        return std::clamp<std::int64_t>(value, 1, max);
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
        groups_.scores_are_percent = judging.attribute("treat-points-from-checker-as-percent").as_bool();
        for (const Element& other : judging.children("testset")) {
            if (other != testset && attribute(other, "name") == "tests") {
                xml_.warn(other, R"(the testset "tests" appears twice; the first counts)");
            } else if (other != testset && problem_.origin.notes.size() < max_diagnostics) {
                problem_.origin.notes.push_back("only the testset \"tests\" is judged, not " +
                                                in_quotes(attribute(other, "name")));
            }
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
        if (type == "pas.dpr") made.flags = {"-Mdelphi"};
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
        if (const Element validator = assets.child("validator"))
            problem_.authoring.validators.push_back(program(validator));
        if (const Element scorer = assets.child("scorer"))
            error(scorer, "a scorer, which decides the total in place of the groups, is not supported");
        for (const Element& file : root_.child("files").child("resources").children("file"))
            read_resource(file);
        for (const Element& executable : root_.child("files").child("executables").children("executable"))
            executables_.try_emplace(Path(attribute(executable.child("source"), "path")).stem(), executable,
                                     std::nullopt);
        for (const ProgramInRole& judge : problem_.rules.judging_programs())
            groups_.gives_points = groups_.gives_points || gives_points(judge.program);
        const Path testlib = problem_.origin.folder / "files/testlib.h";
        checker_takes_group_ = !why_unreadable(testlib, max_source_size) &&
                               read_file(testlib).find("checker.setGroup") != std::string::npos;
    }

    void read_resource(const Element& file) {
        const Path path = problem_.origin.folder / attribute(file, "path");
        const bool is_for_running = file.child("stages").find_child_by_attribute("stage", "name", "run");
        // The problem's own programs find the sources and headers that they name.
        const bool is_code =
            language_of(languages_, path) != nullptr || lowercase_extension(path).starts_with(".h");
        if (file.child("assets").find_child_by_attribute("asset", "name", "solution")) {
            if (is_for_running) error(file, "a resource for a solution's run stage is not supported");
            problem_.rules.extra_sources.push_back(
                package_program(problem_, path, "", languages_, errors_).file);
        } else if (const Element asset = file.child("assets").child("asset");
                   asset && is_for_running && !is_code) {
            error(file, fmt::format("the resource {}, for the run stage of the {}, is not supported",
                                    in_quotes(attribute(file, "path")), attribute(asset, "name")));
        }
    }

    std::optional<Invocation> generator_for(const Element& test) {
        Strings words = split_words(attribute(test, "cmd"));
        const auto found = words.empty() ? executables_.end() : executables_.find(words.front());
        if (found == executables_.end()) {
            error(test, "no executable matches the command " + in_quotes(attribute(test, "cmd")));
            return std::nullopt;
        }
        auto& [element, generator] = found->second;
        if (!generator) generator = program(element);
        words.erase(words.begin());
        return Invocation{*generator, words};
    }

    void read_tests(const Element& testset) {
        std::map<std::string, int> uses;
        for (const Element& element : testset.child("tests").children("test"))
            ++uses[attribute(element, "cmd")];
        const std::string input_pattern = testset.child_value("input-path-pattern");
        const std::string answer_pattern = testset.child_value("answer-path-pattern");
        std::size_t settings_size = 0;
        for (const Element& element : testset.child("tests").children("test")) {
            throw_if_interrupted();
            if (errors_.size() >= max_diagnostics) return;
            settings_size +=
                input_pattern.size() + answer_pattern.size() +
                32 * split_words(attribute(element, "cmd")).size() +
                (128 + attribute(element, "group").size()) * problem_.authoring.validators.size();
            if (settings_size > max_test_settings)
                return error(element, "the settings of all tests are larger than the limit of " +
                                          format_size(max_test_settings));
            const std::size_t number = problem_.rules.tests.size() + 1;
            const Path input = problem_.origin.folder / numbered(input_pattern, number);
            const Path answer = problem_.origin.folder / numbered(answer_pattern, number);
            TestCase test{.name = fmt::format("{:02}", number), .answer = is_there(answer) ? answer : Path()};
            test.is_sample = element.attribute("sample").as_bool();
            const std::string command = attribute(element, "cmd");
            const auto generator = command.empty() ? std::nullopt : generator_for(element);
            if (is_there(input) || !generator) {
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
            groups_.add_test(element);
            problem_.rules.tests.push_back(std::move(test));
        }
        if (limit(testset, "test-count", max_tests) != static_cast<std::int64_t>(problem_.rules.tests.size()))
            error(testset, "<test-count> differs from the number of <test> elements");
        if (const Path next =
                problem_.origin.folder / numbered(input_pattern, problem_.rules.tests.size() + 1);
            contains(input_pattern, '%') && is_file(next))
            warn(problem_, next, "it is passed over, since problem.xml lists no such test");
    }

    void read_solution(const Element& element) {
        const std::string tag = attribute(element, "tag");
        if (tag == "do-not-run") {
            problem_.origin.notes.push_back(attribute(element.child("source"), "path") +
                                            " is tagged do-not-run");
            return;
        }
        Solution solution{as_solution(program(element), problem_, languages_), {.is_stated = true}};
        const auto add_rule = [&](const Element& source, const std::string& scope, const Indexes& tests) {
            auto rule = rule_for_tag(attribute(source, "tag"), tests);
            if (!rule)
                return error(source, "the tag " + in_quotes(attribute(source, "tag")) + " is not supported");
            if ((expected_results_ += tests.size()) > max_expected_results)
                return error(source,
                             "more than the limit of " + count_of(max_expected_results, "expected result"));
            rule->scope = scope;
            solution.expectation.rules.push_back(*rule);
        };
        if (tag != "main" && tag != "accepted") {
            solution.expectation.overall.clear();
            add_rule(element, "", subtask_of_all(problem_.rules.tests.size()).tests);
        } else if (groups_.gives_points && groups_.has_points) {
            solution.expectation.overall.push_back(Verdict::PC);  // Polygon calls any points OK
        }
        for (const Element& extra : element.child("extra-tags").children("extra-tag")) {
            const auto group = groups_.tests_by_group.find(attribute(extra, "group"));
            const bool is_judged = std::string_view(extra.attribute("testset").as_string("tests")) == "tests";
            if (!is_judged || errors_.size() >= max_diagnostics) continue;
            if (!extra.attribute("group") && extra.attribute("testset")) {
                add_rule(extra, "", subtask_of_all(problem_.rules.tests.size()).tests);
            } else if (group != groups_.tests_by_group.end() && !group->first.empty()) {
                add_rule(extra, "group " + group->first, group->second);
            } else {
                xml_.warn(extra, "the tag is not checked, since no test is in the group " +
                                     in_quotes(attribute(extra, "group")));
            }
        }
        if (tag == "main") problem_.rules.reference = solution.program;
        problem_.authoring.solutions.push_back(std::move(solution));
    }

    Problem& problem_;
    const Languages& languages_;
    Diagnostics& errors_;
    XmlFile xml_;
    PolygonGroups groups_{problem_, xml_, errors_};
    Element root_;
    bool checker_takes_group_ = false;
    std::size_t expected_results_ = 0;
    std::map<std::string, std::pair<Element, std::optional<Program>>> executables_;  // read when first used
};

}  // namespace

void load_polygon(Problem& problem, const Languages& languages, Diagnostics& errors) {
    PolygonLoader(problem, languages, errors).load();
}

}  // namespace grader::formats
