#include "formats/judges/listed_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/printable.hpp"
#include "base/whole_key.hpp"
#include "formats/folders/test_names.hpp"
#include "formats/judges/judges.hpp"
#include "formats/package.hpp"

namespace grader::formats {
namespace {

// A test that a subtask lists twice counts twice in its sum.
void put_in_order(Subtask& subtask) {
    std::map<std::size_t, std::int64_t> weights;
    for (std::size_t i = 0; i < subtask.tests.size(); ++i)
        weights[subtask.tests[i]] += subtask.weights.empty() ? 0 : subtask.weights[i];
    const bool has_weights = !subtask.weights.empty();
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

ListedTests::ListedTests(Problem& problem, const Path& settings, std::vector<Path> folders,
                         const Surroundings& around, Diagnostics& errors)
    : reader(settings, errors),
      warner(settings, problem.origin.warnings),
      problem_(problem),
      settings_(settings),
      folders_(std::move(folders)),
      around_(around),
      errors_(errors) {
    problem.origin.defined_at = {display_path(settings)};
    problem.origin.test_folder.clear();  // a new test would be in no subtask
    problem.rules.confines_tools = true;
}

Path ListedTests::file_named(const Node* node) {
    if (node == nullptr) return {};
    // YAML takes a name such as 1 for a number.
    const auto name = node->kind == Node::Kind::number ? node->text : reader.string(node);
    if (!name) return {};
    std::string reason = "no such file";
    for (const Path& folder : folders_) {
        Path file = (folder / *name).lexically_normal();
        if (!is_within(real_path(file), folder)) {
            reason = "it lies outside the problem's folder";
        } else if (const auto why = why_unreadable(file, max_test_size)) {
            reason = *why;
        } else {
            named_files_.push_back(file);
            return file;
        }
    }
    reader.error(*node, fmt::format("{}: {}", clip(*name, 200), reason));
    return {};
}

Path ListedTests::data_named(const Node* node) {
    if (node != nullptr && node->text != "/dev/null") return file_named(node);
    if (empty_file_.empty()) write_file(empty_file_ = around_.new_scratch() / "empty", "");
    return empty_file_;
}

std::size_t ListedTests::add(TestCase test) {
    std::vector<TestCase>& tests = problem_.rules.tests;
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
    return file.empty() ? Program{} : package_program(problem_, file, "", around_.languages, errors_);
}

void ListedTests::refuse_key(const Node& object, const char* key) {
    const Node* node = object.find(key);
    if (node != nullptr && !(node->text.empty() && node->items.empty()) && node->text != "false")
        reader.key_error(*node, in_quotes(key) + " is not supported");
}

void ListedTests::refuse_checker(const Node& node, const std::string& reason) {
    if (errors_.size() >= max_diagnostics) return;
    errors_.push_back({reader.place_of(node),
                       reason.empty() ? "the checker " + in_quotes(node.text) + " is not supported" : reason,
                       std::string(needs_own_checker)});
}

void ListedTests::finish(const Node& root) {
    lift_limits(problem_);
    std::vector<Subtask>& subtasks = problem_.rules.subtasks;
    if (subtasks.size() > max_subtasks)
        return reader.error(root, "more than the limit of " + count_of(max_subtasks, "subtask"));
    for (Subtask& subtask : subtasks) {
        put_in_order(subtask);
        if (subtask.tests.empty())
            reader.error(root, "the subtask " + in_quotes(subtask.name) + " has no tests");
    }
    if (!close_requirements(subtasks).empty()) reader.error(root, "a subtask requires itself");
    std::sort(named_files_.begin(), named_files_.end());
    std::vector<Path> files = list_files(folders_.back());
    std::erase_if(files, [&](const Path& file) {
        return file == settings_ || std::binary_search(named_files_.begin(), named_files_.end(), file);
    });
    note_unused_files(problem_, folders_.back(), files, around_.languages);
}

std::optional<NumberedName> split_last_number(std::string_view name) {
    const std::string_view before = without_last_number(name);
    const auto number = parse_integer(name.substr(before.size()));
    return number ? std::optional(NumberedName{std::string(before), *number}) : std::nullopt;
}

}  // namespace grader::formats
