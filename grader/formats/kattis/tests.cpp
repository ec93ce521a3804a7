// The tests of a Kattis package, and the tree of folders that holds them.
#include <algorithm>
#include <numeric>
#include <set>

#include "formats/kattis/generators.hpp"

namespace grader::formats::kattis {
namespace {

// Folders that are links to each other can stand for any number of groups.
constexpr std::size_t max_folders = 10'000;

// Over all tests.
constexpr Bytes max_test_settings_size = 2 * mib;

// Tests and groups go by their names, which the extension is no part of.
std::string base_name(const Path& entry) {
    return entry.extension() == ".in" ? entry.stem() : entry.filename();
}

bool is_annotation(const Path& file) {
    return contains(Strings{".out", ".interaction", ".hint", ".desc", ".statement", ".download", ".png",
                            ".jpg", ".jpeg", ".svg", ".pdf", ".md"},
                    file.extension());
}

// Without its secret tests, a package passes solutions that it should not.
void report_missing(Package& package, const Path& folder) {
    if (!package.errors.empty()) return;
    package.errors.push_back({{display_path(folder)},
                              "there are no tests here, so the package is not whole",
                              "To judge on some of its tests alone, give their folder as --problem."});
}

class TestReader {
public:
    explicit TestReader(Package& package) : package_(package), listed_(read_generators(package)) {}

    Group read_group(const Path& folder, const std::string& name, const Group& parent) {
        const bool is_modern = is_file(folder / "test_group.yaml");
        Group group{.name = name,
                    .settings_file = folder / (is_modern ? "test_group.yaml" : "testdata.yaml"),
                    .first_test = package_.rules.tests.size()};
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
            if (!package_.goes_on()) break;
            if (entry != group.settings_file) read_entry(entry, Path(name) / base, group);
        }
        group.end_test = package_.rules.tests.size();
        return group;
    }

private:
    const ListedFolder& listed_in(const std::string& group) const {
        static const ListedFolder nothing;
        const auto found = listed_.find(group);
        return found != listed_.end() ? found->second : nothing;
    }

    void read_entry(const Path& entry, const std::string& name, Group& group) {
        const auto has_input = [&] {
            return has_entry(Path(entry).replace_extension(".in")) ||
                   listed_in(group.name).tests.contains(entry.stem());
        };
        if (group.name.empty() && name != "sample" && name != "secret") {
            if (is_folder(entry) && contains(ProgramTest::folders, name)) {
                read_program_tests(entry, name, group);
            } else if (is_folder(entry) && (contains_text(name, "valid") || name == "bad" || name == "fuzz" ||
                                            name == "testing_tool_test")) {
                package_.note("data/" + name + " tests the package's own programs, and is not run");
            } else if (holds_tests(entry)) {
                package_.error(entry, "tests belong in data/sample or data/secret");
            } else if (!is_annotation(entry) && entry.extension() != ".ans") {
                package_.warn(entry, "it is passed over: tests belong in data/sample or data/secret");
            }
        } else if (entry.extension() == ".in" && !is_folder(entry)) {
            group.tests.push_back(package_.rules.tests.size());
            package_.add_test(package_.problem.origin.defined_at, read_test(entry, name, group));
        } else if (entry.extension() == ".ans" && !is_folder(entry)) {
            if (!has_input()) package_.error(entry, "an answer without an input");
        } else if (entry.extension() == ".files" || (entry.extension() == ".yaml" && !package_.is_legacy)) {
            if (!has_input()) package_.warn(entry, "it is passed over, since there is no test of this name");
        } else if (is_file(entry)) {
            if (!is_annotation(entry)) package_.warn(entry, "it is passed over: it is no part of a test");
        } else {
            read_child(entry, Path(group.name) / entry.filename(), group);
        }
    }

    void read_program_tests(const Path& folder, const std::string& name, const Group& parent) {
        const auto kind = static_cast<ProgramTest::Kind>(
            std::ranges::find(ProgramTest::folders, split(name, '/').front()) - ProgramTest::folders);
        Group group{.name = name, .settings_file = folder / "test_group.yaml"};
        group.settings = {read_settings(group.settings_file)};
        append(group.settings, parent.settings);
        if (!listed_in(name).tests.empty())
            package_.note("what generators.yaml lists for data/" + name +
                          " is run only where it has been written");
        for (const Path& entry : list_folder(folder)) {
            if (is_folder(entry) && !is_link(entry) && split(name, '/').size() < max_group_depth)
                read_program_tests(entry, Path(name) / entry.filename(), group);
            if (entry.extension() != ".in" || is_litter(entry.filename()) || !package_.goes_on()) continue;
            const Path inner = (Path(name) / entry.stem()).lexically_relative(split(name, '/').front());
            ProgramTest own{kind, read_test(entry, Path(name) / entry.stem(), group)};
            own.test.name = inner;
            own.test.input = entry;
            const bool has_output = kind != ProgramTest::Kind::invalid_input;
            own.test.answer = has_output ? Path(entry).replace_extension(".ans") : Path();
            own.output = has_output ? Path(entry).replace_extension(".out") : Path();
            const auto is_usable = [&](const Path& file) {
                const auto reason = file.empty() ? std::nullopt : package_.why_unusable(file);
                if (reason) package_.warn(file, "its test is passed over: " + *reason);
                return !reason;
            };
            if (is_usable(entry) && is_usable(own.test.answer) && is_usable(own.output) &&
                package_.count_memory({display_path(entry)}, memory_of(own.test)))
                package_.authoring.program_tests.push_back(std::move(own));
        }
    }

    void read_child(const Path& folder, const std::string& name, Group& group) {
        const Place place{display_path(folder)};
        if (split(name, '/').size() > max_group_depth)
            return package_.stop_at(
                place, "groups are nested deeper than the limit of " + std::to_string(max_group_depth));
        if (++folders_ > max_folders) return package_.stop_at(place, over_limit(max_folders, "folder"));
        Group child = read_group(folder, name, group);
        if (child.end_test > child.first_test) {
            group.children.push_back(std::move(child));
        } else if (name.starts_with("secret")) {
            report_missing(package_, folder);
        }
    }

    std::shared_ptr<const Node> read_settings(const Path& file) {
        std::error_code ignored;
        if (is_file(file) &&
            (settings_size_ += static_cast<Bytes>(file_size(file, ignored))) > max_test_settings_size) {
            package_.stop_at({display_path(file)}, "the settings of all tests are larger than the limit of " +
                                                       format_size(max_test_settings_size));
            return std::make_shared<Node>();
        }
        return std::make_shared<Node>(
            read_yaml(file, package_.errors, package_.warnings, package_.rules.constants));
    }

    TestCase read_test(const Path& input, const std::string& name, const Group& group) {
        const auto beside = [&](const char* extension) { return Path(input).replace_extension(extension); };
        ListedTest source{.test = {.input = input}};
        if (is_file(beside(".ans")) || !package_.rules.is_checked_while_running())
            source.test.answer = beside(".ans");
        if (is_file(beside(".yaml")) && beside(".yaml") != group.settings_file)
            source.settings_file = beside(".yaml");
        const auto& listed = listed_in(group.name).tests;
        if (const auto found = listed.find(input.stem()); found != listed.end()) source = found->second;
        TestCase test = std::move(source.test);
        test.name = name;
        if (name.starts_with("sample/")) mark_as_sample(test);
        if (is_folder(beside(".files"))) test.files_folder = beside(".files");
        Group own{.settings = group.settings};
        if (!package_.is_legacy && !source.settings_file.empty()) {
            own.settings.insert(own.settings.begin(),
                                source.settings ? source.settings : read_settings(source.settings_file));
            package_.reader_of(source.settings_file)
                .warner.object(own.own(), {"args", "input_validator_args", "output_validator_args",
                                           "input_visualizer_args", "output_visualizer_args", "full_feedback",
                                           "hint", "description"});
        }
        test.score_use = package_.is_scoring ? ScoreUse::bounded : ScoreUse::ignored;
        read_arguments(package_, own, group, test);
        return test;
    }

    Package& package_;
    Listed listed_;
    std::size_t folders_ = 0;
    Bytes settings_size_ = 0;
};

}  // namespace

const Node* Group::inherited(std::string_view key, std::string_view legacy_key) const {
    for (const auto& one : settings) {
        if (const Node* found = one->find(key, legacy_key.empty() ? key : legacy_key)) return found;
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

Group read_tests(Package& package, const Node& defaults) {
    Problem& problem = package.problem;
    const Group above{.settings = {std::make_shared<Node>(defaults)}};
    Group data = TestReader(package).read_group(package.root / "data", "", above);
    if (!data.children.empty() && data.children.back().name != "secret")
        report_missing(package, package.root / "data/secret");
    if (problem.rules.tests.empty() && package.errors.empty() && !is_file(package.root / "problem.yaml"))
        package.error("this Kattis or DOMjudge package has no tests in data/sample or data/secret");
    problem.origin.test_folder = package.root / "data/secret";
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
