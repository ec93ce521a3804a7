// Packages of Polygon: problem.xml, with tests that are shipped or made by generator commands.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "formats/package.hpp"
#include "formats/polygon/groups.hpp"

namespace grader::formats {
namespace {

// Also if it cannot be read, which is then reported and not made up for.
bool is_there(const Path& path) {
    std::error_code ignored;
    return symlink_status(path, ignored).type() != std::filesystem::file_type::not_found && !is_folder(path);
}

std::size_t count_children(const Element& parent, const char* name) {
    const auto children = parent.children(name);
    return static_cast<std::size_t>(std::distance(children.begin(), children.end()));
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
void read_polygon_handouts(PackageReader& package, const Element& root) {
    const auto path_of = [&](const Element& file) {
        return (package.root / attribute(file, "path")).lexically_normal();
    };
    std::vector<Path> files;
    for (const char* type : {"application/pdf", "text/html", "application/x-tex"}) {
        for (const Element& file : root.child("statements").children("statement")) {
            if (attribute(file, "type") == type)
                files.insert(attribute(file, "language") == "english" ? files.begin() : files.end(),
                             path_of(file));
        }
        package.hand_out_statements(std::exchange(files, {}));
        if (!package.authoring.statements.empty()) break;
    }
    for (const char* type : {"text/html", "application/x-tex"}) {
        for (const Element& file : root.child("statements").children("statement")) {
            if (attribute(file, "type") == type && !package.why_unusable(path_of(file)))
                package.authoring.statement_sources.push_back(path_of(file));
        }
    }
    for (const Element& file : root.child("files").child("attachments").children("file"))
        files.push_back(path_of(file));
    package.hand_out_attachments(files);
}

// The verdicts that are permitted, and those of which one is required.
using enum Verdict;
const std::map<std::string, std::pair<Verdicts, Verdicts>> tag_meanings{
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

// The attributes and children in those parts of problem.xml that bear on judging.
XmlFile::KeysByElement polygon_keys() {
    return {
        {"problem",
         {{"revision", "short-name", "url"},
          {"names", "statements", "tutorials", "judging", "files", "assets", "properties", "stresses", "tags",
           "documents", "materials"}}},
        {"judging",
         {{"cpu-name", "cpu-speed", "input-file", "output-file", "run-count",
           "treat-points-from-checker-as-percent"},
          {},
          {"testset"}}},
        {"testset",
         {{"name"},
          {"time-limit", "memory-limit", "test-count", "input-path-pattern", "output-path-pattern",
           "answer-path-pattern", "tests", "groups"}}},
        {"tests", {{}, {}, {"test"}}},
        {"test",
         {{"method", "cmd", "sample", "group", "points", "from-file", "description", "verdict", "testset"}}},
        {"groups", {{}, {}, {"group"}}},
        {"group", {{"name", "points", "points-policy", "feedback-policy"}, {"dependencies"}}},
        {"dependencies", {{}, {}, {"dependency"}}},
        {"dependency", {{"group"}}},
        {"files", {{}, {"resources", "executables", "attachments"}}},
        {"assets",
         {{}, {"checker", "interactor", "validator", "validators", "solutions", "scorer", "programs"}}},
        {"checker", {{"name", "type"}, {"source", "binary", "copy", "testset"}}},
        {"interactor", {{}, {"source", "binary", "copy", "runs"}}},
        {"validators", {{}, {}, {"validator"}}},
        {"solutions", {{}, {}, {"solution"}}},
        {"solution", {{"tag", "note"}, {"source", "binary", "extra-tags"}}},
        {"extra-tags", {{}, {}, {"extra-tag"}}},
        {"extra-tag", {{"group", "testset", "tag"}}},
    };
}

class PolygonReader : PackageReader {
public:
    explicit PolygonReader(const PackageReader& package) : PackageReader(package) {}

    void load() {
        problem.origin.defined_at = {display_path(root / "problem.xml")};
        if (!errors.empty()) return;
        const Element judging = top_.child("judging");
        const Element testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) return xml_.error(top_, R"(there is no <testset name="tests"> in <problem><judging>)");
        if (count_children(testset.child("tests"), "test") > max_tests)
            return xml_.error(testset, over_limit(max_tests, "test"));
        const Element assets = top_.child("assets");
        const Element files = top_.child("files");
        if (!has_room_for(count_children(assets.child("validators"), "validator") +
                          count_children(files.child("resources"), "file") +
                          count_children(files.child("executables"), "executable")))
            return;
        xml_.check_keys(top_, polygon_keys());
        read_settings(judging, testset);
        read_programs();
        read_polygon_handouts(*this, top_);
        read_tests(testset);
        groups_.read_subtasks(testset);
        if (!has_room_for(count_children(assets.child("solutions"), "solution"))) return;
        for (const Element& solution : assets.child("solutions").children("solution"))
            read_solution(solution);
    }

private:
    std::int64_t limit(const Element& testset, const char* name, std::int64_t max) {
        const std::int64_t value = parse_integer(trim(testset.child_value(name))).value_or(0);
        if (value < 1 || value > max)
            xml_.error(testset, fmt::format("<{}> must be a whole number from 1 to {}", name, max));
        return std::clamp<std::int64_t>(value, 1, max);
    }

    void read_settings(const Element& judging, const Element& testset) {
        const Element names = top_.child("names");
        const Element english = names.find_child_by_attribute("name", "language", "english");
        problem.name = replace_all(top_.attribute("short-name").as_string(problem.name.c_str()), "/", "-");
        problem.title = attribute(english ? english : names.child("name"), "value");
        rules.limits.time = limit(testset, "time-limit", max_time_limit / millisecond) * millisecond;
        rules.limits.memory = limit(testset, "memory-limit", max_memory_limit);
        Batch batch;
        for (const auto& [name, standard, file] : {std::tuple{"input-file", "stdin", &batch.input_file},
                                                   {"output-file", "stdout", &batch.output_file}}) {
            if (attribute(judging, name) != standard) *file = attribute(judging, name);
            if (contains(*file, '/'))
                xml_.error(judging, std::string(name) + " must be a file name without a folder");
        }
        rules.task = batch;
        if (judging.attribute("run-count").as_int(1) != 1)
            xml_.error(judging, "run-count, which runs a solution twice, is not supported");
        groups_.scores_are_percent = judging.attribute("treat-points-from-checker-as-percent").as_bool();
        for (const Element& other : judging.children("testset")) {
            if (other != testset && attribute(other, "name") == "tests") {
                xml_.warn(other, R"(the testset "tests" appears twice; the first counts)");
            } else if (other != testset) {
                note("only the testset \"tests\" is judged, not " + in_quotes(attribute(other, "name")));
            }
        }
    }

    Program program(const Element& owner) {
        const Element source = owner.child("source");
        if (attribute(source, "path").empty())
            xml_.error(owner, fmt::format("<{}> has no <source path>", owner.name()));
        const std::string type = attribute(source, "type");
        Program made = program_at(root / attribute(source, "path"), language_for(type));
        for (const auto& [year, standard] :
             {std::pair{"++11", "11"}, {"++14", "14"}, {"++17", "17"}, {"++23", "2b"}}) {
            if (made.language == "cpp" && type.ends_with(year))
                made.flags = {std::string("-std=gnu++") + standard};
        }
        if (type == "pas.dpr") made.flags = {"-Mdelphi"};
        made.include_folders.push_back(root / "files");
        return made;
    }

    void read_programs() {
        const Element assets = top_.child("assets");
        if (const Element checker = assets.child("checker")) rules.checkers = {{program(checker)}};
        if (const Element interactor = assets.child("interactor")) {
            rules.task = Interactive{{program(interactor)}};
            if (interactor.child("runs").child("run").next_sibling("run"))
                xml_.error(interactor, "an interactor with several <runs> is not supported");
        }
        for (const Element& validator : assets.child("validators").children("validator"))
            authoring.validators.push_back(program(validator));
        if (const Element validator = assets.child("validator"))
            authoring.validators.push_back(program(validator));
        if (const Element scorer = assets.child("scorer"))
            xml_.error(scorer, "a scorer, which decides the total in place of the groups, is not supported");
        for (const Element& file : top_.child("files").child("resources").children("file"))
            read_resource(file);
        for (const Element& executable : top_.child("files").child("executables").children("executable"))
            executables_.try_emplace(Path(attribute(executable.child("source"), "path")).stem(), executable,
                                     std::nullopt);
        // Nothing in problem.xml says whether a checker or interactor gives points, so its source is asked.
        for (const ProgramInRole& judge : rules.judging_programs())
            groups_.gives_points |=
                file_mentions(judge.program.file, {"quitp", "_points,", "\"points", "'points"});
        checker_takes_group_ = file_mentions(root / "files/testlib.h", {"checker.setGroup"});
    }

    void read_resource(const Element& file) {
        const Path path = root / attribute(file, "path");
        const bool is_for_running = file.child("stages").find_child_by_attribute("stage", "name", "run");
        // The problem's own programs find the sources and headers that they name.
        const bool is_code =
            language_of(languages, path) != nullptr || lowercase_extension(path).starts_with(".h");
        if (file.child("assets").find_child_by_attribute("asset", "name", "solution")) {
            if (is_for_running) xml_.error(file, "a resource for a solution's run stage is not supported");
            rules.extra_sources.push_back(program_at(path).file);
        } else if (const Element asset = file.child("assets").child("asset");
                   asset && is_for_running && !is_code) {
            xml_.error(file, fmt::format("the resource {}, for the run stage of the {}, is not supported",
                                         in_quotes(attribute(file, "path")), attribute(asset, "name")));
        }
    }

    std::optional<Invocation> generator_for(const Element& test) {
        Strings words = split_words(attribute(test, "cmd"));
        const auto found = words.empty() ? executables_.end() : executables_.find(words.front());
        if (found == executables_.end()) {
            xml_.error(test, "no executable matches the command " + in_quotes(attribute(test, "cmd")));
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
        for (const Element& element : testset.child("tests").children("test")) {
            count_memory(xml_.place_of(element), input_pattern.size() + answer_pattern.size());
            if (!goes_on()) return;
            const std::size_t number = rules.tests.size() + 1;
            const Path input = root / numbered(input_pattern, number);
            const Path answer = root / numbered(answer_pattern, number);
            TestCase test{.name = fmt::format("{:02}", number), .answer = is_there(answer) ? answer : Path()};
            if (element.attribute("sample").as_bool()) mark_as_sample(test);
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
            } else if (generator) {
                offer_for_stress(*generator);
            }
            Strings context{"--testset", "tests"};
            const std::string group = attribute(element, "group");
            if (!group.empty()) append(context, {"--group", group});
            for (const Program& validator : authoring.validators)
                test.validator_arguments[validator.name] = context;
            if (checker_takes_group_ && !group.empty()) test.checker_arguments = context;
            groups_.add_test(element);
            add_test(xml_.place_of(element), std::move(test));
        }
        if (limit(testset, "test-count", max_tests) != static_cast<std::int64_t>(rules.tests.size()))
            xml_.error(testset, "<test-count> differs from the number of <test> elements");
        if (const Path next = root / numbered(input_pattern, rules.tests.size() + 1);
            contains(input_pattern, '%') && is_file(next))
            warn(next, "it is passed over, since problem.xml lists no such test");
    }

    void read_solution(const Element& element) {
        const std::string tag = attribute(element, "tag");
        if (tag == "do-not-run")
            return note(attribute(element.child("source"), "path") + " is tagged do-not-run");
        Solution solution{as_solution(program(element)), {.is_stated = true}};
        const auto add_rule = [&](const Element& source, const std::string& scope, const Indexes& tests) {
            const auto meaning = tag_meanings.find(attribute(source, "tag"));
            if (meaning == tag_meanings.end())
                return xml_.error(source,
                                  "the tag " + in_quotes(attribute(source, "tag")) + " is not supported");
            if (!count_expected(xml_.place_of(source), tests.size())) return;
            const auto& [permitted, required] = meaning->second;
            solution.expectation.rules.emplace_back(rule_for(tests, permitted, required)).scope = scope;
        };
        if (tag != "main" && tag != "accepted") {
            solution.expectation.overall.clear();
            add_rule(element, "", all_indexes(rules.tests.size()));
        } else if (groups_.gives_points && groups_.has_points) {
            solution.expectation.overall.push_back(Verdict::PC);  // Polygon calls any points OK
        }
        for (const Element& extra : element.child("extra-tags").children("extra-tag")) {
            const auto group = groups_.tests_by_group.find(attribute(extra, "group"));
            const bool is_judged = std::string_view(extra.attribute("testset").as_string("tests")) == "tests";
            if (!is_judged || !goes_on()) continue;
            if (!extra.attribute("group") && extra.attribute("testset")) {
                add_rule(extra, "", all_indexes(rules.tests.size()));
            } else if (group != groups_.tests_by_group.end() && !group->first.empty()) {
                add_rule(extra, "group " + group->first, group->second);
            } else {
                xml_.warn(extra, "the tag is not checked, since no test is in the group " +
                                     in_quotes(attribute(extra, "group")));
            }
        }
        if (tag == "main") rules.reference = solution.program;
        authoring.solutions.push_back(std::move(solution));
    }

    XmlFile xml_{root / "problem.xml", errors, warnings};
    PolygonGroups groups_{*this, xml_};
    const Element top_ = xml_.document().child("problem");
    bool checker_takes_group_ = false;
    std::map<std::string, std::pair<Element, std::optional<Program>>> executables_;  // read when first used
};

}  // namespace

void load_polygon(PackageReader& package) {
    PolygonReader(package).load();
}

}  // namespace grader::formats
