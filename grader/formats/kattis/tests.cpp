// The tests of a Kattis package, and the tree of folders that holds them.
#include <algorithm>
#include <numeric>
#include <set>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/kattis/generators.hpp"
#include "formats/package.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats::kattis {
namespace {

// Folders that are links to each other can stand for any number of groups.
constexpr std::size_t max_folders = 10'000;

// Over all tests.
constexpr Bytes max_test_settings_size = 2 * mib;
constexpr std::size_t max_argument_bytes = 128 * mib;

// Tests and groups go by their names, which the extension is no part of.
std::string base_name(const Path& entry) {
    return entry.extension() == ".in" ? entry.stem() : entry.filename();
}

bool is_annotation(const Path& file) {
    return contains(Strings{".out", ".interaction", ".hint", ".desc", ".statement", ".download", ".png",
                            ".jpg", ".jpeg", ".svg", ".pdf", ".md"},
                    file.extension());
}

class TestReader {
public:
    explicit TestReader(Package& package)
        : package_(package), problem_(package.problem), listed_(read_generators(package)) {}

    Group read_group(const Path& folder, const std::string& name, const Group& parent) {
        const bool is_modern = is_file(folder / "test_group.yaml");
        Group group{.name = name,
                    .settings_file = folder / (is_modern ? "test_group.yaml" : "testdata.yaml"),
                    .first_test = problem_.rules.tests.size()};
        const ListedFolder& listed = listed_in(name);
        const bool takes_listed = listed.settings != nullptr && !is_file(group.settings_file);
        group.settings = {takes_listed ? listed.settings : read_settings(group.settings_file)};
        if (takes_listed) group.settings_file = generators_file(package_);
        append(group.settings, parent.settings);
        std::set<std::pair<std::string, Path>> entries;
        for (const Path& entry : entries_of(package_, folder)) entries.emplace(base_name(entry), entry);
        for (const auto& [base, test] : listed.tests) entries.emplace(base, folder / (base + ".in"));
        for (const std::string& base : listed.folders) entries.emplace(base, folder / base);
        for (const auto& [base, entry] : entries) {
            throw_if_interrupted();
            if (problem_.rules.tests.size() > max_tests || is_past_limit_ ||
                package_.errors.size() >= max_diagnostics)
                break;
            if (entry != group.settings_file) read_entry(entry, Path(name) / base, group);
        }
        group.end_test = problem_.rules.tests.size();
        return group;
    }

    // Without its secret tests, a package passes solutions that it should not.
    void check_secret(const Group& data) {
        const bool has_secret = !data.children.empty() && data.children.back().name == "secret";
        if (!has_secret && !data.children.empty() && !empty_secret_)
            report_missing(problem_.origin.folder / "data/secret");
    }

private:
    void report_missing(const Path& folder) {
        if (!package_.errors.empty()) return;
        package_.errors.push_back({{display_path(folder)},
                                   "there are no tests here, so the package is not whole",
                                   "To judge on some of its tests alone, give their folder as --problem."});
    }

    const ListedFolder& listed_in(const std::string& group) const {
        static const ListedFolder nothing;
        const auto found = listed_.find(group);
        return found != listed_.end() ? found->second : nothing;
    }

    void stop_at(const Path& path, const std::string& limit) {
        package_.errors.push_back({{display_path(path)}, limit});
        is_past_limit_ = true;
    }

    void read_entry(const Path& entry, const std::string& name, Group& group) {
        const auto has_input = [&] {
            return has_entry(Path(entry).replace_extension(".in")) ||
                   listed_in(group.name).tests.contains(entry.stem());
        };
        if (group.name.empty() && name != "sample" && name != "secret") {
            if (is_folder(entry) && (name.find("valid") != std::string::npos || name == "bad" ||
                                     name == "fuzz" || name == "testing_tool_test")) {
                problem_.origin.notes.push_back("data/" + name +
                                                " tests the package's own programs, and is not run");
            } else if (holds_tests(entry)) {
                package_.errors.push_back(
                    {{display_path(entry)}, "tests belong in data/sample or data/secret"});
            } else if (!is_annotation(entry) && entry.extension() != ".ans") {
                warn(problem_, entry, "it is passed over: tests belong in data/sample or data/secret");
            }
        } else if (entry.extension() == ".in" && !is_folder(entry)) {
            group.tests.push_back(problem_.rules.tests.size());
            problem_.rules.tests.push_back(read_test(entry, name, group));
        } else if (entry.extension() == ".ans" && !is_folder(entry)) {
            if (!has_input())
                package_.errors.push_back({{display_path(entry)}, "an answer without an input"});
        } else if (entry.extension() == ".files" || (entry.extension() == ".yaml" && !package_.is_legacy)) {
            if (!has_input()) warn(problem_, entry, "it is passed over, since there is no test of this name");
        } else if (is_file(entry)) {
            if (!is_annotation(entry)) warn(problem_, entry, "it is passed over: it is no part of a test");
        } else {
            read_child(entry, Path(group.name) / entry.filename(), group);
        }
    }

    void read_child(const Path& folder, const std::string& name, Group& group) {
        if (split(name, '/').size() > max_group_depth)
            return stop_at(folder,
                           "groups are nested deeper than the limit of " + std::to_string(max_group_depth));
        if (++folders_ > max_folders)
            return stop_at(folder, "more than the limit of " + count_of(max_folders, "folder"));
        Group child = read_group(folder, name, group);
        if (child.end_test > child.first_test) {
            group.children.push_back(std::move(child));
        } else if (name.starts_with("secret")) {
            report_missing(folder);
            empty_secret_ = name == "secret";
        }
    }

    std::shared_ptr<const Node> read_settings(const Path& file) {
        std::error_code ignored;
        if (is_file(file) &&
            (settings_size_ += static_cast<Bytes>(file_size(file, ignored))) > max_test_settings_size) {
            stop_at(file, "the settings of all tests are larger than the limit of " +
                              format_size(max_test_settings_size));
            return std::make_shared<Node>();
        }
        return std::make_shared<Node>(
            read_yaml(file, package_.errors, package_.warnings, problem_.rules.constants));
    }

    TestCase read_test(const Path& input, const std::string& name, const Group& group) {
        const auto beside = [&](const char* extension) { return Path(input).replace_extension(extension); };
        ListedTest source{.test = {.input = input}};
        if (is_file(beside(".ans")) || !problem_.rules.is_checked_while_running())
            source.test.answer = beside(".ans");
        if (is_file(beside(".yaml")) && beside(".yaml") != group.settings_file)
            source.settings_file = beside(".yaml");
        const auto& listed = listed_in(group.name).tests;
        if (const auto found = listed.find(input.stem()); found != listed.end()) source = found->second;
        TestCase test = std::move(source.test);
        test.name = name;
        if (is_folder(beside(".files"))) test.files_folder = beside(".files");
        Group own{.settings = group.settings};
        if (!package_.is_legacy && !source.settings_file.empty()) {
            own.settings.insert(own.settings.begin(),
                                source.settings ? source.settings : read_settings(source.settings_file));
            NodeReader(source.settings_file, package_.warnings)
                .object(own.own(),
                        {"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                         "output_visualizer_args", "full_feedback", "hint", "description"});
        }
        test.score_use = package_.is_scoring ? ScoreUse::bounded : ScoreUse::ignored;
        argument_bytes_ += read_arguments(package_, own, group, test);
        if (argument_bytes_ > max_argument_bytes)
            stop_at(input, "the arguments of all tests are larger than the limit of " +
                               format_size(max_argument_bytes));
        return test;
    }

    Package& package_;
    Problem& problem_;
    Listed listed_;
    std::size_t folders_ = 0;
    Bytes settings_size_ = 0;
    std::size_t argument_bytes_ = 0;
    bool is_past_limit_ = false;
    bool empty_secret_ = false;  // and named as such
};

}  // namespace

const Node* Group::inherited(std::string_view key) const {
    for (const auto& one : settings) {
        if (const Node* found = one->find(key)) return found;
    }
    return nullptr;
}

Indexes Group::all_tests() const {
    Indexes all(end_test - first_test);
    std::iota(all.begin(), all.end(), first_test);
    return all;
}

std::string Group::subtask_name() const {
    return name.starts_with("secret/") ? name.substr(name.find('/') + 1) : name.empty() ? "all" : name;
}

Group read_tests(Package& package, const Node* defaults) {
    Problem& problem = package.problem;
    TestReader reader(package);
    const Group above{.settings = {std::make_shared<Node>(defaults != nullptr ? *defaults : Node{})}};
    Group data = reader.read_group(problem.origin.folder / "data", "", above);
    reader.check_secret(data);
    if (problem.rules.tests.empty() && package.errors.empty() &&
        !is_file(problem.origin.folder / "problem.yaml"))
        package.errors.push_back(
            {problem.origin.defined_at,
             "this Kattis or DOMjudge package has no tests in data/sample or data/secret"});
    problem.origin.test_folder = problem.origin.folder / "data/secret";
    problem.origin.answer_extension = ".ans";
    if (problem.rules.tests.empty()) return data;
    const TestCase& last = problem.rules.tests.back();
    problem.authoring.stress_settings = {.comparison = last.comparison,
                                         .checker_arguments = last.checker_arguments,
                                         .solution_arguments = last.solution_arguments,
                                         .validator_arguments = last.validator_arguments,
                                         .score_use = ScoreUse::ignored,
                                         .only_checker = last.only_checker};
    return data;
}

}  // namespace grader::formats::kattis
