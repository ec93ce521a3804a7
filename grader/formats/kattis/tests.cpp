// The tests of a Kattis package, with the arguments that their groups give them.
#include <algorithm>

#include "base/printable.hpp"
#include "formats/kattis/kattis.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats::kattis {
namespace {

void substitute_constants(Node& node, const Problem& problem) {
    const std::string before = node.text;
    node.text = substitute(before, problem.rules.constants);
    if (node.text != before && parse_decimal(node.text)) node.kind = Node::Kind::number;
    for (Node& item : node.items) substitute_constants(item, problem);
}

Node overlaid(const Node& own, Node inherited) {
    inherited.kind = Node::Kind::object;
    inherited.items.insert(inherited.items.begin(), own.items.begin(), own.items.end());
    return inherited;
}

// A list of words, or in the legacy format one string of them.
Strings words_of(const Node* node) {
    if (node == nullptr) return {};
    Strings words = split_words(node->text);
    for (const Node& item : node->items) words.push_back(item.text);
    return words;
}

// Nothing if a flag is unknown or malformed.
std::optional<Comparison> default_validator(const Strings& flags) {
    Comparison rule{.mode = Comparison::Mode::tokens, .ignore_case = true};
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        if (flag == "case_sensitive") {
            rule.ignore_case = false;
        } else if (flag == "space_change_sensitive") {
            rule.exact_spaces = true;
        } else {
            const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
            const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
            const auto tolerance = ++i < flags.size() ? parse_decimal(flags[i]) : std::nullopt;
            if ((!absolute && !relative) || !tolerance || *tolerance < 0) return std::nullopt;
            if (absolute) rule.absolute_tolerance = tolerance;
            if (relative) rule.relative_tolerance = tolerance;
        }
    }
    return rule;
}

class TestReader {
public:
    explicit TestReader(Package& package) : package_(package), problem_(package.problem) {}

    Group read_group(const Path& folder, const std::string& name, const Node& inherited, std::size_t depth) {
        Group group{.name = name,
                    .settings_file =
                        folder / (is_file(folder / "test_group.yaml") ? "test_group.yaml" : "testdata.yaml")};
        group.own = read_settings(group.settings_file);
        group.inherited = overlaid(group.own, inherited);
        std::vector<Path> entries = list_folder(folder);
        std::sort(entries.begin(), entries.end());
        for (const Path& entry : entries) {
            const std::string own_name = entry.filename();
            const std::string full_name = Path(name) / own_name;
            if (own_name.starts_with('.') || own_name.starts_with('-') ||
                problem_.rules.tests.size() > max_tests)
                continue;
            if (name.empty() && own_name != "sample" && own_name != "secret") {
                if (is_folder(entry))
                    problem_.origin.notes.push_back("data/" + own_name +
                                                    " tests the validators, and is not run");
            } else if (is_folder(entry) && entry.extension() != ".files") {
                if (depth >= 16)
                    package_.errors.push_back(
                        {{display_path(entry)}, "groups are nested deeper than the limit of 16"});
                if (depth < 16 && package_.errors.empty())
                    group.children.push_back(read_group(entry, full_name, group.inherited, depth + 1));
            } else if (entry.extension() == ".in") {
                group.tests.push_back(problem_.rules.tests.size());
                problem_.rules.tests.push_back(read_test(entry, Path(full_name).replace_extension(), group));
            } else if (entry.extension() == ".ans" && !is_file(Path(entry).replace_extension(".in"))) {
                package_.errors.push_back({{display_path(entry)}, "an answer without an input"});
            }
        }
        std::erase_if(group.children, [](const Group& child) { return child.all_tests().empty(); });
        return group;
    }

private:
    Node read_settings(const Path& file) {
        Node settings = read_yaml(file, package_.errors);
        substitute_constants(settings, problem_);
        return settings;
    }

    TestCase read_test(const Path& input, const std::string& name, const Group& group) {
        const auto beside = [&](const char* extension) { return Path(input).replace_extension(extension); };
        TestCase test{.name = name, .input = input};
        if (is_file(beside(".ans")) || !problem_.rules.is_checked_while_running())
            test.answer = beside(".ans");
        if (is_folder(beside(".files"))) test.files_folder = beside(".files");
        const Node settings =
            overlaid(package_.is_legacy ? Node{} : read_settings(beside(".yaml")), group.inherited);
        const auto setting = [&](const std::string& stem) {
            return settings.find(stem + "_args") != nullptr ? settings.find(stem + "_args")
                                                            : settings.find(stem + "_flags");
        };
        test.solution_arguments = words_of(settings.find("args"));
        test.score_use = package_.is_scoring ? ScoreUse::bounded : ScoreUse::ignored;

        const Node* for_validators = setting("input_validator");
        for (const Program& validator : problem_.authoring.validators) {
            const bool by_name = for_validators != nullptr && for_validators->kind == Node::Kind::object;
            test.validator_arguments[validator.name] =
                words_of(by_name ? for_validators->find(validator.file.stem().string()) : for_validators);
        }
        Strings arguments = package_.checker_arguments;
        append(arguments, words_of(setting("output_validator")));
        if (!problem_.rules.judging_programs().empty()) {
            test.checker_arguments = arguments;
        } else if (!(test.comparison = default_validator(arguments))) {
            const Diagnostic error{
                {display_path(setting("output_validator") != nullptr
                                  ? group.settings_file
                                  : problem_.origin.folder / "problem.yaml")},
                "the default output validator does not take the flags " + in_quotes(join(arguments, " "))};
            if (!contains(package_.errors, error)) package_.errors.push_back(error);
        }
        return test;
    }

    Package& package_;
    Problem& problem_;
};

}  // namespace

Indexes Group::all_tests() const {
    Indexes all = tests;
    for (const Group& child : children) append(all, child.all_tests());
    std::sort(all.begin(), all.end());
    return all;
}

Group read_tests(Package& package) {
    Problem& problem = package.problem;
    Group data = TestReader(package).read_group(problem.origin.folder / "data", "", {}, 0);
    problem.origin.test_folder = problem.origin.folder / "data/secret";
    problem.origin.answer_extension = ".ans";
    if (problem.rules.tests.empty()) return data;
    const TestCase& last = problem.rules.tests.back();
    problem.authoring.stress_settings = {.comparison = last.comparison,
                                         .checker_arguments = last.checker_arguments,
                                         .solution_arguments = last.solution_arguments,
                                         .validator_arguments = last.validator_arguments,
                                         .score_use = ScoreUse::ignored};
    return data;
}

}  // namespace grader::formats::kattis
