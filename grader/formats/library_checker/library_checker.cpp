// Problems of Library Checker: info.toml, generators under gen/, and hash.json.
#include <fmt/format.h>

#include <unordered_map>

#include "formats/folders/test_folder.hpp"
#include "formats/package.hpp"

namespace grader::formats {
namespace {

class LibraryCheckerReader : PackageReader {
public:
    explicit LibraryCheckerReader(const PackageReader& package) : PackageReader(package) {}

    void read(const Node& info) {
        problem.origin.defined_at = {display_path(root / "info.toml")};
        nodes_.warner.object(
            info, {"title", "timelimit", "forum", "checker", "verifier", "tests", "solutions", "params"});
        problem.title = nodes_.string(info.find("title")).value_or("");
        rules.limits.time = nodes_.seconds(nodes_.required(info, "timelimit")).value_or(second);
        rules.limits.memory = gib;
        find_common_headers();
        for (const Node& param : nodes_.members(info.find("params"))) define(param);
        rules.checkers = {{program(nodes_.string(info.find("checker")).value_or("checker.cpp"))}};
        authoring.validators = {program(nodes_.string(info.find("verifier")).value_or("verifier.cpp"))};
        rules.reference = program("sol/correct.cpp");
        const std::vector<Node>& tests = nodes_.list(nodes_.required(info, "tests"));
        if (!is_within_limits(tests)) return;
        for (const Node& entry : tests) read_tests(entry);
        sort_tests(rules.tests);
        read_hashes();
        hand_out_statements({root / "task.md"});
        rules.subtasks = {subtask_of_all(rules.tests.size())};
        authoring.solutions = {{*rules.reference}};
        const std::vector<Node>& solutions = nodes_.list(info.find("solutions"));
        if (!has_room_for(solutions.size())) return;
        for (const Node& entry : solutions) read_solution(entry);
    }

private:
    // Each generated test carries the header.
    static constexpr Bytes max_header_copies = 64 * mib;

    std::size_t count_in(const Node& entry) {
        return static_cast<std::size_t>(
            nodes_.integer(nodes_.required(entry, "number"), 0, max_tests).value_or(0));
    }

    bool is_within_limits(const std::vector<Node>& entries) {
        const std::size_t count = total_of(entries, [&](const Node& entry) { return count_in(entry); });
        if (count > max_tests) {
            error(over_limit(max_tests, "test"));
        } else if (static_cast<Bytes>((count + max_programs) * params_.size()) > max_header_copies) {
            error("[params], once for each test, is larger than the limit of " +
                  format_size(max_header_copies));
        }
        return errors.empty() && has_room_for(entries.size());
    }

    void find_common_headers() {
        for (Path folder = root; folder.has_filename(); folder = folder.parent_path()) {
            if (!is_file(folder / "common/testlib.h") && !is_file(folder / "common/random.h")) continue;
            rules.include_folders = {folder / "common"};
            repository_ = folder;
            return;
        }
    }

    void define(const Node& param) {
        const bool is_text = param.kind == Node::Kind::string;
        if (!is_text && param.kind != Node::Kind::number) nodes_.wrong_kind(param, "a number or text");
        const std::string value = is_text                     ? "\"" + param.text + "\""
                                  : parse_integer(param.text) ? "(long long)" + param.text
                                                              : param.text;
        params_ += fmt::format("#define {} {}\n", param.key, value);
    }

    Program program(const std::string& path) {
        Program made = program_at(root / path);
        made.boundary = repository_;
        made.supplied_files = {{root / "params.h", params_}};
        if (made.language == "cpp") made.flags = {"-std=gnu++17"};
        return made;
    }

    void read_tests(const Node& entry) {
        nodes_.warner.object(entry, {"name", "number"});
        const Path name = nodes_.string(nodes_.required(entry, "name")).value_or("");
        if (name.empty()) return;
        const std::size_t count = count_in(entry);
        const bool is_copied = name.extension() == ".in";
        const Program generator = is_copied ? Program{} : program("gen" / name);
        // One that makes a single test mostly ignores its argument.
        if (!is_copied && count > 1 && name.string().find("random") != std::string::npos)
            authoring.stress_generators.push_back({generator, {"{seed}"}});
        for (std::size_t index = 0; index < count; ++index) {
            TestCase& test = rules.tests.emplace_back();
            test.name = fmt::format("{}_{:02}", name.stem().string(), index);
            if (name.stem() == "example") mark_as_sample(test);
            if (is_copied) {
                test.input = root / "gen" / (test.name + ".in");
            } else {
                test.generator = Invocation{generator, {std::to_string(index)}};
            }
        }
    }

    void read_hashes() {
        const Path file = root / "hash.json";
        const auto hashes = is_file(file) ? read_json(file, errors) : std::nullopt;
        if (!hashes) return note("there is no hash.json to check the generated tests against");
        if (hashes->kind != Node::Kind::object) return reader_of(file).wrong_kind(*hashes, "an object");
        std::unordered_map<std::string, std::string> by_name;
        for (const TestCase& test : rules.tests) {
            if (!by_name.try_emplace(test.name + ".in").second)
                warn(root / "info.toml", "the test " + test.name + " is listed twice");
            by_name.try_emplace(test.name + ".out");
        }
        for (const Node& hash : hashes->items) {
            if (const auto found = by_name.find(hash.key); found != by_name.end()) {
                found->second = lowercase(hash.text);
            } else if (!hash.key.ends_with(".out") && warnings.size() < max_diagnostics) {
                warn(file, in_quotes(hash.key) + " is of no test that info.toml lists");
            }
        }
        for (TestCase& test : rules.tests) {
            test.input_sha256 = by_name[test.name + ".in"];
            test.answer_sha256 = by_name[test.name + ".out"];
            if (test.input_sha256.empty() || test.answer_sha256.empty())
                error(file, "there is no hash for test " + test.name);
        }
    }

    void read_solution(const Node& entry) {
        nodes_.warner.object(entry, {"name", "expect", "allow_wa", "allow_tle", "allow_re", "function"});
        const auto name = nodes_.string(nodes_.required(entry, "name"));
        if (!name || *name == "correct.cpp") return;
        Solution& solution =
            authoring.solutions.emplace_back(Solution{program("sol/" + *name), {.is_stated = true}});
        if (nodes_.boolean(entry.find("function")).value_or(false))
            solution.program.extra_sources = {root / "grader/grader.cpp"};
        Verdicts permitted{Verdict::AC};
        Verdicts required;
        for (const auto& [key, verdict] :
             {std::pair{"allow_wa", Verdict::WA}, {"allow_tle", Verdict::TLE}, {"allow_re", Verdict::RE}}) {
            if (nodes_.boolean(entry.find(key)).value_or(false)) permitted.push_back(verdict);
        }
        if (const auto verdict = parse_verdict(entry["expect"].text)) {
            permitted.push_back(required.emplace_back(*verdict));
        } else if (entry.find("expect") != nullptr) {
            nodes_.wrong_kind(entry["expect"], R"("WA", "TLE" or "RE")");
        }
        if (permitted.size() == 1) return;
        solution.expectation.overall.clear();
        solution.expectation.rules = {rule_for(rules.subtasks.front().tests, permitted, required)};
    }

    SettingsReader nodes_ = reader_of(root / "info.toml");
    Path repository_ = root;  // which holds the headers that its problems share
    std::string params_;      // the text of params.h
};

}  // namespace

void load_library_checker(PackageReader& package) {
    if (const auto info = read_toml(package.root / "info.toml", package.errors))
        LibraryCheckerReader(package).read(*info);
}

}  // namespace grader::formats
