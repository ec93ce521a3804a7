// problem.yaml of a Kattis package, in the legacy and the 2025-09 format.
#include "formats/kattis/kattis.hpp"

#include <cmath>

#include "base/printable.hpp"
#include "formats/package.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats {
namespace {

using kattis::Package;

Microseconds to_time(double seconds) {
    return std::llround(seconds * second);
}

// DOMjudge keeps the limit beside problem.yaml.
std::optional<double> time_limit_beside(const Path& folder, Diagnostics& errors) {
    for (const Path& file : {folder / ".timelimit", folder / "domjudge-problem.ini"}) {
        for (const std::string& line :
             split_lines(is_file(file) ? read_settings_text(file, errors).value_or("") : "")) {
            const Strings parts = split(replace_all(replace_all(line, "'", ""), "\"", ""), '=');
            if (file.extension() == ".ini" ? trim(parts.front()) != "timelimit" : trim(line).empty())
                continue;
            const auto seconds = parse_decimal(trim(parts.back()));
            if (seconds && *seconds >= 0.001L && *seconds <= 3600) return static_cast<double>(*seconds);
            errors.push_back(
                {{display_path(file)},
                 "the time limit must be a number of seconds, not " + in_quotes(trim(parts.back()))});
        }
    }
    return std::nullopt;
}

void read_limits(Package& package, NodeReader& reader, const Node& limits) {
    Problem& problem = package.problem;
    reader.object(
        limits, {"time_limit", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin",
                 "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
                 "validation_memory", "validation_output", "validation_passes"});
    problem.rules.limits.memory =
        reader.integer(limits.find("memory"), 1, max_memory_limit / mib).value_or(2048) * mib;
    problem.rules.limits.output =
        reader.integer(limits.find("output"), 1, max_test_size / mib).value_or(8) * mib;
    problem.rules.tool_time_limit =
        to_time(reader.number(limits.find("validation_time"), 0.001, 3600).value_or(60));
    if (problem.rules.max_passes > 1)
        problem.rules.max_passes =
            static_cast<int>(reader.integer(limits.find("validation_passes"), 2, 1000).value_or(2));
    if (const auto code = reader.integer(limits.find("code"), 1, max_source_size / kib))
        problem.rules.max_solution_size = *code * kib;

    auto stated = reader.number(limits.find("time_limit"), 0.001, 3600);
    if (!stated) stated = time_limit_beside(problem.origin.folder, package.errors);
    if (stated) {
        problem.rules.limits.time = to_time(*stated);
        return;
    }
    const Node* multipliers = limits.find("time_multipliers");
    const Node* multiplier =
        multipliers != nullptr ? multipliers->find("ac_to_time_limit") : limits.find("time_multiplier");
    problem.rules.time_inference = {
        reader.number(multiplier, 1, 1000).value_or(package.is_legacy ? 5 : 2),
        to_time(reader.number(limits.find("time_resolution"), 0.001, 3600).value_or(1))};
}

void read_constants(Package& package, NodeReader& reader, const Node* constants) {
    for (const Node& constant : reader.members(constants)) {
        const Node* value =
            constant.kind == Node::Kind::object ? reader.required(constant, "value") : &constant;
        if (value != nullptr)
            package.problem.rules.constants.emplace_back("{{" + constant.key + "}}", value->text);
        for (const Node& variant : constant.items)
            package.problem.rules.constants.emplace_back("{{" + constant.key + "." + variant.key + "}}",
                                                         variant.text);
    }
}

// The words of `type` and of the legacy `validation`, which is where the features are switched on.
Strings read_features(Package& package, NodeReader& reader, const Node& root) {
    Strings features;
    for (const Node* node : {root.find("type"), root.find("validation")}) {
        for (const Node* item : reader.one_or_more(node)) {
            for (const std::string& word : split_words(item->text)) {
                features.push_back(word);
                if (!contains(Strings{"pass-fail", "scoring", "interactive", "multi-pass", "default",
                                      "custom", "score"},
                              word)) {
                    reader.error(*item, "problems of the kind " + in_quotes(word) + " are not supported");
                }
            }
        }
    }
    for (const Node* grading : {root.find("grading"), root.find("scoring")}) {
        const Node* objective = grading != nullptr ? grading->find("objective") : nullptr;
        if (objective != nullptr && objective->text != "max")
            reader.error(*objective, "the objective " + in_quotes(objective->text) + " is not supported");
    }
    if (const Path folder = package.problem.origin.folder / "static_validator"; is_folder(folder)) {
        package.errors.push_back({{display_path(folder)}, "a static validator is not supported"});
    }
    return features;
}

}  // namespace

void load_kattis(Problem& problem, Languages& languages, Diagnostics& errors) {
    const Path file = problem.origin.folder / "problem.yaml";
    problem.origin.defined_at = {display_path(file)};
    const Node root = read_yaml(file, errors);
    NodeReader reader(file, errors);
    Package package{problem, languages, errors};
    if (const Node* version = root.find("problem_format_version")) {
        package.is_legacy = version->text.starts_with("legacy");
        if (!contains(Strings{"legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09"},
                      version->text)) {
            return reader.error(*version,
                                "the format version " + in_quotes(version->text) + " is not supported");
        }
    }
    if (const Node* name = root.find("name")) {
        problem.title = name->find("en") != nullptr ? name->find("en")->text
                        : name->items.empty()       ? name->text
                                                    : name->items.front().text;
    }
    const Strings features = read_features(package, reader, root);
    const bool has_custom_checker = package.is_legacy
                                        ? contains(features, "custom")
                                        : is_folder(problem.origin.folder / "output_validator") ||
                                              is_folder(problem.origin.folder / "output_validators");
    package.is_scoring = contains(features, "scoring");
    package.has_custom_scores =
        package.is_scoring && has_custom_checker && (!package.is_legacy || contains(features, "score"));
    if (const Node* flags = root.find("validator_flags"))
        package.checker_arguments = split_words(flags->text);
    problem.rules.max_passes = contains(features, "multi-pass") ? 2 : 1;
    problem.authoring.valid_input_status = 42;
    problem.authoring.answers_are_outputs = !has_custom_checker;
    const Node no_limits{.kind = Node::Kind::object};
    read_limits(package, reader, root.find("limits") != nullptr ? *root.find("limits") : no_limits);
    read_constants(package, reader, root.find("constants"));
    for (const Node* language : reader.one_or_more(root.find("languages"))) {
        for (const std::string& code : split_words(language->text)) {
            if (code != "all") append(problem.rules.allowed_languages, kattis::languages_for(code));
        }
    }

    kattis::read_validators(package, has_custom_checker, contains(features, "interactive"));
    kattis::read_scoring(package, kattis::read_tests(package));
    kattis::read_submissions(package);
}

}  // namespace grader::formats
