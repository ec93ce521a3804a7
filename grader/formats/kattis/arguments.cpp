// The arguments that a test's settings give to the solution and to the validators.
#include <algorithm>

#include "base/printable.hpp"
#include "formats/kattis/kattis.hpp"
#include "formats/package.hpp"

namespace grader::formats::kattis {
namespace {

constexpr std::size_t bytes_per_word = 32;  // beside its text

bool is_called(const Program& program, const std::string& name) {
    return program.file.stem() == name || program.file.filename() == name;
}

// The legacy format has maps of these two keys.
const Node* named_in(const Node* flags) {
    return flags != nullptr ? flags->find("name") : nullptr;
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

class ArgumentReader {
public:
    explicit ArgumentReader(Package& package) : package_(package), problem_(package.problem) {}

    std::size_t read(const Group& settings, const Group& group, TestCase& test) {
        test.solution_arguments = arguments_from(settings.inherited("args"));
        set_validator_arguments(test, setting_for(settings, "input_validator"), settings.inherited("args"),
                                group);
        set_checker_arguments(test, setting_for(settings, "output_validator"), group);
        return argument_bytes_;
    }

private:
    Strings arguments_from(const Node* node) {
        Strings words = words_of(node);
        for (const std::string& word : words) argument_bytes_ += bytes_per_word + word.size();
        return words;
    }

    static const Node* setting_for(const Group& group, const std::string& program) {
        for (const auto& settings : group.settings) {
            for (const char* suffix : {"_args", "_flags"}) {
                if (const Node* found = settings->find(program + suffix)) return found;
            }
        }
        return nullptr;
    }

    void set_validator_arguments(TestCase& test, const Node* setting, const Node* solution_arguments,
                                 const Group& group) {
        const bool is_map = setting != nullptr && setting->kind == Node::Kind::object;
        std::vector<std::pair<std::string, const Node*>> by_name;
        if (is_map && named_in(setting) != nullptr)
            by_name.emplace_back(named_in(setting)->text, setting->find("flags"));
        for (std::size_t i = 0; is_map && named_in(setting) == nullptr && i < setting->items.size(); ++i)
            by_name.emplace_back(setting->items[i].key, &setting->items[i]);
        argument_bytes_ += 64 * (by_name.size() + problem_.authoring.validators.size());
        for (const Program& validator : problem_.authoring.validators) {
            const auto own = std::find_if(by_name.begin(), by_name.end(),
                                          [&](const auto& one) { return is_called(validator, one.first); });
            Strings& arguments = test.validator_arguments[validator.name] =
                arguments_from(!is_map                ? setting
                               : own != by_name.end() ? own->second
                                                      : nullptr);
            append(arguments, arguments_from(solution_arguments));
        }
        for (const auto& [name, flags] : group.tests.size() == 1 ? by_name : decltype(by_name){}) {
            const auto& validators = problem_.authoring.validators;
            if (std::none_of(validators.begin(), validators.end(),
                             [&wanted = name](const Program& one) { return is_called(one, wanted); }))
                warn(problem_, group.settings_file.parent_path(),
                     "there are arguments for " + in_quotes(name) +
                         ", which is no input validator that runs here");
        }
    }

    void set_checker_arguments(TestCase& test, const Node* setting, const Group& group) {
        const auto refuse = [&](const std::string& cause) {
            const Diagnostic error{
                setting != nullptr ? Place{display_path(group.settings_file)} : problem_.origin.defined_at,
                cause};
            if (!contains(package_.errors, error)) package_.errors.push_back(error);
        };
        // In the legacy format the setting may choose one of the validators.
        const bool is_map = setting != nullptr && setting->kind == Node::Kind::object;
        const std::string chosen = text_of(is_map               ? named_in(setting)
                                           : package_.is_legacy ? setting
                                                                : nullptr);
        const std::vector<Checker*> validators = output_validators(problem_);
        for (const Checker* validator : validators) {
            if (is_called(validator->program, chosen)) test.only_checker = validator->program.name;
        }
        if (is_map && !validators.empty() && !chosen.empty() && test.only_checker.empty())
            refuse("there is no output validator " + in_quotes(chosen));
        if (is_map && group.tests.size() == 1) {
            NodeReader warner(group.settings_file, package_.warnings);
            warner.object(*setting, {"name", "flags"});
        }
        Strings arguments = package_.checker_arguments;
        for (const std::string& word : arguments) argument_bytes_ += bytes_per_word + word.size();
        if (is_map || test.only_checker.empty())
            append(arguments, arguments_from(is_map ? setting->find("flags") : setting));
        if (!validators.empty()) {
            test.checker_arguments = arguments;
        } else if (!(test.comparison = default_validator(arguments))) {
            refuse("the default output validator does not take the flags " + in_quotes(join(arguments, " ")));
        } else if (const auto reason = why_too_tolerant(*test.comparison)) {
            refuse(*reason);
        }
    }

    Package& package_;
    Problem& problem_;
    std::size_t argument_bytes_ = 0;
};

}  // namespace

Strings words_of(const Node* node) {
    if (node == nullptr) return {};
    Strings words = split_words(node->text);
    for (const Node& item : node->items) words.push_back(item.text);
    return words;
}

std::size_t read_arguments(Package& package, const Group& settings, const Group& group, TestCase& test) {
    return ArgumentReader(package).read(settings, group, test);
}

}  // namespace grader::formats::kattis
