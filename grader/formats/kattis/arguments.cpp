// The arguments that a test's settings give to the solution and to the validators.
#include <algorithm>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

bool is_called(const Program& program, const std::string& name) {
    return program.file.stem() == name || program.file.filename() == name;
}

// Nothing if a flag is unknown or malformed.
std::optional<Comparison> default_validator(const Strings& flags) {
    Comparison rule{.mode = Comparison::Mode::tokens, .ignore_case = true, .keeps_byte_order_mark = true};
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

// The setting is a list for all validators, a map by their names, or a legacy map of "name" and "flags".
void set_validator_arguments(Package& package, const Node* setting, const Group& group, TestCase& test) {
    const std::vector<Program>& validators = package.authoring.validators;
    const bool is_map = setting != nullptr && setting->kind == Node::Kind::object;
    std::vector<std::pair<std::string, const Node*>> by_name;
    if (is_map && setting->find("name") != nullptr) {
        by_name.emplace_back(setting->find("name")->text, setting->find("flags"));
    } else if (is_map) {
        for (const Node& member : setting->items) by_name.emplace_back(member.key, &member);
    }
    package.count_memory(package.problem.origin.defined_at, 64 * by_name.size());
    for (const Program& validator : validators) {
        const auto own =
            std::ranges::find_if(by_name, [&](const auto& one) { return is_called(validator, one.first); });
        Strings arguments = words_of(!is_map ? setting : own != by_name.end() ? own->second : nullptr);
        append(arguments, test.solution_arguments);
        test.validator_arguments[validator.name] = arguments;
    }
    for (const auto& named : group.tests.size() == 1 ? by_name : decltype(by_name){}) {
        if (std::ranges::none_of(validators, [&](const Program& one) { return is_called(one, named.first); }))
            package.warn(group.settings_file.parent_path(),
                         "there are arguments for " + in_quotes(named.first) +
                             ", which is no input validator that runs here");
    }
}

void set_checker_arguments(Package& package, const Node* setting, const Group& group, TestCase& test) {
    const Place place =
        setting != nullptr ? Place{display_path(group.settings_file)} : package.problem.origin.defined_at;
    // In the legacy format the setting may choose one of the validators.
    const bool is_map = setting != nullptr && setting->kind == Node::Kind::object;
    const std::string chosen = is_map ? (*setting)["name"].text : package.is_legacy ? text_of(setting) : "";
    const std::vector<Checker*> validators = output_validators(package);
    for (const Checker* validator : validators) {
        if (is_called(validator->program, chosen)) test.only_checker = validator->program.name;
    }
    if (is_map && !validators.empty() && !chosen.empty() && test.only_checker.empty())
        package.error(place, "there is no output validator " + in_quotes(chosen));
    if (is_map && group.tests.size() == 1)
        package.reader_of(group.settings_file).warner.object(*setting, {"name", "flags"});
    Strings arguments = package.checker_arguments;
    if (is_map || test.only_checker.empty())
        append(arguments, words_of(is_map ? setting->find("flags") : setting));
    if (validators.empty()) package.count_memory(place, memory_of(arguments));
    if (!validators.empty()) {
        test.checker_arguments = arguments;
    } else if (!(test.comparison = default_validator(arguments))) {
        package.error(
            place, "the default output validator does not take the flags " + in_quotes(join(arguments, " ")));
    } else if (const auto reason = why_too_tolerant(*test.comparison)) {
        package.error(place, *reason);
    }
}

}  // namespace

Strings words_of(const Node* node) {
    if (node == nullptr) return {};
    Strings words = split_words(node->text);
    for (const Node& item : node->items) words.push_back(item.text);
    return words;
}

void read_arguments(Package& package, const Group& settings, const Group& group, TestCase& test) {
    test.solution_arguments = words_of(settings.inherited("args"));
    const Node* for_input = settings.inherited("input_validator_args", "input_validator_flags");
    const Node* for_output = settings.inherited("output_validator_args", "output_validator_flags");
    set_validator_arguments(package, for_input, group, test);
    set_checker_arguments(package, for_output, group, test);
}

}  // namespace grader::formats::kattis
