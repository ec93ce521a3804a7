#include "formats/judges/listed_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/whole_key.hpp"
#include "formats/folders/test_names.hpp"

namespace grader::formats {
namespace {

// A test that a subtask lists twice counts twice in its sum.
void put_in_order(Subtask& subtask) {
    const bool has_weights = !subtask.weights.empty();
    std::map<std::size_t, std::int64_t> weights;
    for (std::size_t i = 0; i < subtask.tests.size(); ++i)
        weights[subtask.tests[i]] += has_weights ? subtask.weights[i] : 0;
    subtask.tests.clear();
    subtask.weights.clear();
    for (const auto& [test, weight] : weights) {
        subtask.tests.push_back(test);
        if (has_weights) subtask.weights.push_back(weight);
    }
}

// The highest of the tests' limits becomes the problem's, and only lower ones stay with the tests.
void lift_limits(Problem& problem) {
    Rules& rules = problem.rules;
    for (const auto& [common, own, format] : {std::tuple{&rules.limits.time, &TestLimits::time, &format_time},
                                              {&rules.limits.memory, &TestLimits::memory, &format_size},
                                              {&rules.limits.output, &TestLimits::output, &format_size}}) {
        std::set<std::int64_t> stated;
        for (const TestCase& test : rules.tests) stated.insert(test.limits.*own);
        if (stated.empty() || stated.contains(0)) continue;
        *common = *stated.rbegin();
        for (TestCase& test : rules.tests) {
            if (test.limits.*own == *common) test.limits.*own = 0;
        }
        if (stated.size() > 1)
            problem.origin.notes.push_back(fmt::format("each test has its own limit, from {} to {}",
                                                       format(*stated.begin()), format(*common)));
    }
}

}  // namespace

ListedTests::ListedTests(const PackageReader& package, const Path& settings)
    : PackageReader(package),
      nodes_(reader_of(settings)),
      top_(read_yaml(settings, errors, warnings)),
      folders_{settings.parent_path()},
      settings_(settings) {
    problem.origin.defined_at = {display_path(settings)};
    problem.origin.test_folder.clear();  // a new test would be in no subtask
    problem.rules.confines_tools = true;
}

Path ListedTests::file_named(const Node* node) {
    if (node == nullptr) return {};
    // YAML takes a name such as 1 for a number.
    const auto name = node->kind == Node::Kind::number ? node->text : nodes_.string(node);
    if (!name) return {};
    std::string reason;
    for (const Path& folder : folders_) {
        const Path file = (folder / *name).lexically_normal();
        const auto fault = why_unusable(file, max_test_size, folder);
        if (!fault) return named_files_.emplace_back(file);
        reason = *fault;
    }
    nodes_.error(*node, fmt::format("{}: {}", clip(*name, 200), reason));
    return {};
}

Path ListedTests::data_named(const Node* node) {
    if (node != nullptr && node->text != "/dev/null") return file_named(node);
    if (empty_file_.empty()) write_file(empty_file_ = around.new_scratch() / "empty", "");
    return empty_file_;
}

std::size_t ListedTests::add(TestCase test) {
    std::vector<TestCase>& tests = rules.tests;
    Key key("listed test");
    add_whole(key, test);
    const auto [known, is_new] = indexes_.try_emplace(key.digest(), tests.size());
    if (!is_new) return known->second;
    const auto part = classify_test_file(test.input.filename(), Naming::any);
    test.name = part ? part->test : test.input.filename().string();
    if (const int uses = ++name_uses_[test.name]; uses > 1) test.name += fmt::format("#{}", uses);
    if (const auto [first, is_first] = first_names_.try_emplace({test.input, test.answer}, test.name);
        !is_first)
        test.copy_of = first->second;
    tests.push_back(std::move(test));
    return known->second;
}

Program ListedTests::program_named(const Node* node) {
    const Path file = file_named(node);
    return file.empty() ? Program{} : program_at(file);
}

void ListedTests::refuse_key(const Node& object, const char* key) {
    const Node& node = object[key];
    if (!(node.text.empty() && node.items.empty()) && node.text != "false")
        nodes_.key_error(node, in_quotes(key) + " is not supported");
}

void ListedTests::refuse_checker(const Node& node, const std::string& reason) {
    if (around.overrides_checker) return;
    const std::string message =
        reason.empty() ? "the checker " + in_quotes(node.text) + " is not supported" : reason;
    add_diagnostic(errors, {nodes_.place_of(node), message, "To judge all the same, give --checker."});
}

void ListedTests::finish() {
    lift_limits(problem);
    std::vector<Subtask>& subtasks = rules.subtasks;
    if (subtasks.size() > max_subtasks) return nodes_.error(top_, over_limit(max_subtasks, "subtask"));
    for (Subtask& subtask : subtasks) {
        put_in_order(subtask);
        if (subtask.tests.empty())
            nodes_.error(top_, "the subtask " + in_quotes(subtask.name) + " has no tests");
    }
    if (!close_requirements(subtasks).empty()) nodes_.error(top_, "a subtask requires itself");
    std::ranges::sort(named_files_);
    std::vector<Path> files = list_files(folders_.back());
    std::erase_if(files, [&](const Path& file) {
        return file == settings_ || std::ranges::binary_search(named_files_, file);
    });
    note_unused_files(problem, folders_.back(), files, languages);
}

std::optional<NumberedName> split_last_number(std::string_view name) {
    const std::string_view before = without_last_number(name);
    const auto number = parse_integer(name.substr(before.size()));
    return number ? std::optional(NumberedName{std::string(before), *number}) : std::nullopt;
}

}  // namespace grader::formats
