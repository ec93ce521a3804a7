// Problems of Library Checker: info.toml, generators under gen/, and hash.json.
#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/handouts.hpp"
#include "formats/package.hpp"
#include "formats/syntax/json_file.hpp"
#include "formats/syntax/toml_file.hpp"

namespace grader::formats {
namespace {

class LibraryCheckerLoader {
public:
    LibraryCheckerLoader(Problem& problem, const Languages& languages, Diagnostics& errors)
        : problem_(problem),
          languages_(languages),
          errors_(errors),
          reader_(problem.origin.folder / "info.toml", errors),
          warner_(problem.origin.folder / "info.toml", problem.origin.warnings),
          root_(problem.origin.folder) {}

    void load(const Node& info) {
        problem_.origin.defined_at = {display_path(problem_.origin.folder / "info.toml")};
        warner_.object(
            info, {"title", "timelimit", "forum", "checker", "verifier", "tests", "solutions", "params"});
        problem_.title = reader_.string(info.find("title")).value_or("");
        problem_.rules.limits.time = std::llround(
            reader_.number(reader_.required(info, "timelimit"), 0.001, 3600).value_or(1) * second);
        problem_.rules.limits.memory = gib;
        find_common_headers();
        params_ = params_header(info.find("params"));
        problem_.rules.checkers = {{program(reader_.string(info.find("checker")).value_or("checker.cpp"))}};
        problem_.authoring.validators = {
            program(reader_.string(info.find("verifier")).value_or("verifier.cpp"))};
        problem_.rules.reference = program("sol/correct.cpp");
        const std::vector<Node>& tests = reader_.list(reader_.required(info, "tests"));
        if (!is_within_limits(tests)) return;
        for (const Node& entry : tests) read_tests(entry);
        sort_tests(problem_.rules.tests);
        read_hashes();
        hand_out_statements(problem_, {problem_.origin.folder / "task.md"});
        problem_.rules.subtasks = {subtask_of_all(problem_.rules.tests.size())};
        problem_.authoring.solutions = {{*problem_.rules.reference}};
        const std::vector<Node>& solutions = reader_.list(info.find("solutions"));
        if (!has_room_for(problem_, solutions.size(), errors_)) return;
        for (const Node& entry : solutions) read_solution(entry);
    }

private:
    // Each generated test carries the header.
    static constexpr Bytes max_header_copies = 64 * mib;

    bool is_within_limits(const std::vector<Node>& entries) {
        std::size_t count = 0;
        for (const Node& entry : entries) {
            count += static_cast<std::size_t>(
                reader_.integer(reader_.required(entry, "number"), 0, max_tests).value_or(0));
        }
        if (count > max_tests) {
            errors_.push_back(
                {problem_.origin.defined_at, "more than the limit of " + count_of(max_tests, "test")});
        } else if (static_cast<Bytes>((count + max_programs) * params_.size()) > max_header_copies) {
            errors_.push_back(
                {problem_.origin.defined_at, "[params], once for each test, is larger than the limit of " +
                                                 format_size(max_header_copies)});
        }
        return errors_.empty() && has_room_for(problem_, entries.size(), errors_);
    }

    void find_common_headers() {
        for (Path folder = problem_.origin.folder; folder.has_filename(); folder = folder.parent_path()) {
            if (!is_file(folder / "common/testlib.h") && !is_file(folder / "common/random.h")) continue;
            problem_.rules.include_folders = {folder / "common"};
            root_ = folder;
            return;
        }
    }

    std::string params_header(const Node* params) {
        std::string text;
        for (const Node& param : reader_.members(params)) {
            const bool is_text = param.kind == Node::Kind::string;
            if (!is_text && param.kind != Node::Kind::number) reader_.wrong_kind(param, "a number or text");
            const std::string value = is_text                     ? "\"" + param.text + "\""
                                      : parse_integer(param.text) ? "(long long)" + param.text
                                                                  : param.text;
            text += fmt::format("#define {} {}\n", param.key, value);
        }
        return text;
    }

    Program program(const std::string& path) {
        Program made = package_program(problem_, problem_.origin.folder / path, "", languages_, errors_);
        made.boundary = root_;
        made.supplied_files = {{problem_.origin.folder / "params.h", params_}};
        if (made.language == "cpp") made.flags = {"-std=gnu++17"};
        return made;
    }

    void read_tests(const Node& entry) {
        warner_.object(entry, {"name", "number"});
        const Path name = reader_.string(reader_.required(entry, "name")).value_or("");
        const auto count = reader_.integer(reader_.required(entry, "number"), 0, max_tests).value_or(0);
        if (name.empty()) return;
        const bool is_copied = name.extension() == ".in";
        const Program generator = is_copied ? Program{} : program("gen" / name);
        // One that makes a single test mostly ignores its argument.
        if (!is_copied && count > 1 && name.string().find("random") != std::string::npos)
            problem_.authoring.stress_generators.push_back({generator, {"{seed}"}});
        for (std::int64_t index = 0; index < count; ++index) {
            TestCase& test = problem_.rules.tests.emplace_back(
                TestCase{.name = fmt::format("{}_{:02}", name.stem().string(), index)});
            test.is_sample = name.stem() == "example";
            if (is_copied) {
                test.input = problem_.origin.folder / "gen" / (test.name + ".in");
            } else {
                test.generator = {generator, {std::to_string(index)}};
            }
        }
    }

    void read_hashes() {
        const Path file = problem_.origin.folder / "hash.json";
        const auto hashes = is_file(file) ? read_json(file, errors_) : std::nullopt;
        if (hashes && hashes->kind != Node::Kind::object)
            return NodeReader(file, errors_).wrong_kind(*hashes, "an object");
        if (!hashes) {
            problem_.origin.notes.emplace_back("there is no hash.json to check the generated tests against");
            return;
        }
        std::unordered_map<std::string, std::string> by_name;
        for (const TestCase& test : problem_.rules.tests) {
            if (!by_name.try_emplace(test.name + ".in").second)
                warn(problem_, problem_.origin.folder / "info.toml",
                     "the test " + test.name + " is listed twice");
            by_name.try_emplace(test.name + ".out");
        }
        for (const Node& hash : hashes->items) {
            if (const auto found = by_name.find(hash.key); found != by_name.end()) {
                found->second = lowercase(hash.text);
            } else if (!hash.key.ends_with(".out") && problem_.origin.warnings.size() < max_diagnostics) {
                warn(problem_, file, in_quotes(hash.key) + " is of no test that info.toml lists");
            }
        }
        for (TestCase& test : problem_.rules.tests) {
            test.input_sha256 = by_name[test.name + ".in"];
            test.answer_sha256 = by_name[test.name + ".out"];
            if ((test.input_sha256.empty() || test.answer_sha256.empty()) && errors_.size() < max_diagnostics)
                errors_.push_back({{display_path(file)}, "there is no hash for test " + test.name});
        }
    }

    void read_solution(const Node& entry) {
        warner_.object(entry, {"name", "expect", "allow_wa", "allow_tle", "allow_re", "function"});
        const auto name = reader_.string(reader_.required(entry, "name"));
        if (!name || *name == "correct.cpp") return;
        Solution solution{program("sol/" + *name), {.is_stated = true}};
        if (reader_.boolean(entry.find("function")).value_or(false)) {
            solution.program.extra_sources = {problem_.origin.folder / "grader/grader.cpp"};
        }
        Verdicts permitted{Verdict::AC};
        Verdicts required;
        for (const auto& [key, verdict] :
             {std::pair{"allow_wa", Verdict::WA}, {"allow_tle", Verdict::TLE}, {"allow_re", Verdict::RE}}) {
            if (reader_.boolean(entry.find(key)).value_or(false)) permitted.push_back(verdict);
        }
        if (const Node* expect = entry.find("expect")) {
            const auto verdict = parse_verdict(expect->text);
            if (verdict) {
                required.push_back(*verdict);
            } else {
                reader_.wrong_kind(*expect, R"("WA", "TLE" or "RE")");
            }
            append(permitted, required);
        }
        if (permitted.size() > 1) {
            solution.expectation.overall.clear();
            solution.expectation.rules = {
                rule_for(problem_.rules.subtasks.front().tests, permitted, required)};
        }
        problem_.authoring.solutions.push_back(solution);
    }

    Problem& problem_;
    const Languages& languages_;
    Diagnostics& errors_;
    NodeReader reader_;
    NodeReader warner_;
    Path root_;
    std::string params_;
};

}  // namespace

void load_library_checker(Problem& problem, const Languages& languages, Diagnostics& errors) {
    if (const auto info = read_toml(problem.origin.folder / "info.toml", errors))
        LibraryCheckerLoader(problem, languages, errors).load(*info);
}

}  // namespace grader::formats
