// problem.yaml of a Kattis package, in the legacy and the 2025-09 format.
#include "formats/kattis/kattis.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/handouts.hpp"
#include "formats/package.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats {
namespace {

using kattis::Package;

constexpr std::size_t max_constants = 2000;
constexpr std::size_t max_constant_size = 64 * kib;

Microseconds to_time(double seconds) {
    return std::llround(seconds * second);
}

void check_problem_keys(NodeReader& warner, const Node& root) {
    warner.object(root, {"problem_format_version",
                         "type",
                         "name",
                         "uuid",
                         "version",
                         "author",
                         "credits",
                         "source",
                         "source_url",
                         "license",
                         "rights_owner",
                         "embargo_until",
                         "limits",
                         "validation",
                         "validator_flags",
                         "grading",
                         "scoring",
                         "keywords",
                         "languages",
                         "allow_file_writing",
                         "constants"});
    for (const Node* grading : {root.find("grading"), root.find("scoring")}) {
        if (grading != nullptr)
            warner.object(*grading, {"objective", "show_test_data_groups", "on_reject", "accept_score",
                                     "reject_score", "range"});
    }
    const Node* limits = root.find("limits");
    if (limits == nullptr) return;
    warner.object(*limits,
                  {"time_limit", "time_resolution", "time_multipliers", "time_multiplier",
                   "time_safety_margin", "memory", "output", "code", "compilation_time", "compilation_memory",
                   "validation_time", "validation_memory", "validation_output", "validation_passes"});
    if (const Node* multipliers = limits->find("time_multipliers"))
        warner.object(*multipliers, {"ac_to_time_limit", "time_limit_to_tle"});
}

void read_limits(Package& package, NodeReader& reader, const Node& limits,
                 std::optional<double> time_limit_beside) {
    Problem& problem = package.problem;
    reader.members(&limits);
    problem.rules.limits.memory =
        reader.integer(limits.find("memory"), 1, max_memory_limit / mib).value_or(2048) * mib;
    problem.rules.limits.output =
        reader.integer(limits.find("output"), 1, max_test_size / mib).value_or(8) * mib;
    problem.rules.limits.output_is_exact = limits.find("output") != nullptr;
    // It binds the output validators alone.
    const Microseconds validation_time =
        to_time(reader.number(limits.find("validation_time"), 0.001, 3600).value_or(60));
    problem.rules.tool_time_limit = std::max(validation_time, 60 * second);
    for (Checker* checker : kattis::output_validators(problem)) checker->time_limit = validation_time;
    if (problem.rules.max_passes > 1)
        problem.rules.max_passes =
            static_cast<int>(reader.integer(limits.find("validation_passes"), 2, 1000).value_or(2));
    if (const auto code = reader.integer(limits.find("code"), 1, max_source_size / kib))
        problem.rules.max_solution_size = *code * kib;

    auto stated = reader.number(limits.find("time_limit"), 0.001, 3600);
    if (!stated) stated = time_limit_beside;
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
    Substitutions& all = package.problem.rules.constants;
    const auto add = [&](const std::string& name, const Node* value) {
        if (value == nullptr) return;
        if (value->text.size() > max_constant_size)
            return reader.error(*value,
                                "a constant is longer than the limit of " + format_size(max_constant_size));
        all.emplace_back("{{" + name + "}}", value->text);
    };
    for (const Node& constant : reader.members(constants)) {
        const bool has_variants = constant.kind == Node::Kind::object;
        add(constant.key, has_variants ? reader.required(constant, "value") : &constant);
        if (!has_variants) add(constant.key + ".value", &constant);
        for (const Node& variant : constant.items) add(constant.key + "." + variant.key, &variant);
        if (all.size() <= max_constants) continue;
        all.clear();
        return reader.error(
            constant, "more than the limit of " + count_of(max_constants, "constant") + " and variants");
    }
}

// Programs would have it replaced in turn, which the format rules out.
void refuse_nested_constants(const Package& package) {
    std::set<std::string_view> names;
    for (const auto& [name, value] : package.problem.rules.constants) names.insert(name);
    for (const auto& [name, value] : package.problem.rules.constants) {
        for (std::size_t end = value.find("}}"), from = 0; end != std::string::npos;
             end = value.find("}}", from = end + 1)) {
            const std::string_view before = std::string_view(value).substr(from, end + 2 - from);
            if (!names.contains(before.substr(std::min(before.rfind("{{"), before.size())))) continue;
            return package.errors.push_back({package.problem.origin.defined_at,
                                             "a constant within the value of " + name + " is not supported"});
        }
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

bool kattis::holds_tests(const Path& entry) {
    return std::ranges::any_of(is_folder(entry) ? list_files(entry) : std::vector{entry},
                               [](const Path& file) { return file.extension() == ".in"; });
}

std::vector<Path> kattis::entries_of(Package& package, const Path& folder) {
    std::error_code ignored;
    auto reason = why_unlistable(folder);
    if (is_symlink(folder, ignored) && !exists(folder, ignored)) reason = "the link leads nowhere";
    if (reason) package.errors.push_back({{display_path(folder)}, *reason});
    // To judge a submission that is named in another script changes no other verdict.
    const bool takes_any_script = is_within(folder, package.problem.origin.folder / "submissions");
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [&](const Path& entry) {
        throw_if_interrupted();
        const std::string name = entry.filename();
        const auto is_allowed = [&](char letter) {
            return (takes_any_script && (letter & 0x80) != 0) || is_digit(letter) ||
                   (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || letter == '_' || letter == '.' ||
                   letter == '-';
        };
        if (name == "__pycache__" || name == "__MACOSX") return true;
        if (!name.starts_with('.') && !name.starts_with('-') &&
            std::all_of(name.begin(), name.end(), is_allowed))
            return false;
        const bool is_meant_to_hide =
            name.starts_with("._") || (name.starts_with('.') && !name.ends_with(".in") && !is_folder(entry));
        constexpr const char* rule =
            "a name must be of letters, digits and _.- and start with neither . nor -";
        if (!name.starts_with('.') && is_within(folder, package.problem.origin.folder / "data") &&
            kattis::holds_tests(entry)) {
            package.errors.push_back({{display_path(entry)}, std::string("it cannot be judged: ") + rule});
        } else if (!is_meant_to_hide && !name.ends_with(".ans")) {
            warn(package.problem, entry, std::string("it is passed over: ") + rule);
        }
        return true;
    });
    return entries;
}

void load_kattis(Problem& problem, Languages& languages, Diagnostics& errors) {
    const Path file = problem.origin.folder / "problem.yaml";
    problem.origin.defined_at = {display_path(is_file(file) ? file : problem.origin.folder)};
    const Node root = read_yaml(file, errors, problem.origin.warnings);
    NodeReader reader(file, errors);
    NodeReader warner(file, problem.origin.warnings);
    check_problem_keys(warner, root);
    Package package{problem, languages, errors, problem.origin.warnings};
    if (const Node* version = root.find("problem_format_version")) {
        package.is_legacy = version->text.starts_with("legacy");
        package.is_draft = version->text.starts_with("2023");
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
    Strings features = read_features(package, reader, root);
    if (!has_entry(file)) features = kattis::features_shown_by_files(package);
    if (!errors.empty() && !has_entry(file)) return;
    const bool has_custom_checker = package.is_legacy
                                        ? contains(features, "custom")
                                        : is_folder(problem.origin.folder / "output_validator") ||
                                              is_folder(problem.origin.folder / "output_validators");
    for (const char* name : {"output_validator", "output_validators"}) {
        const Path folder = problem.origin.folder / name;
        if (has_custom_checker || list_files(folder, 1).empty()) continue;
        if (contains(features, "default")) {
            warn(problem, folder, R"(it is not used, since problem.yaml says "validation: default")");
        } else {
            errors.push_back(
                {{display_path(folder)},
                 R"(problem.yaml must say whether this judges: add "validation: custom" or "validation: default")"});
        }
    }
    package.is_scoring = contains(features, "scoring");
    package.has_custom_scores =
        package.is_scoring && has_custom_checker && (!package.is_legacy || contains(features, "score"));
    package.checker_arguments = kattis::words_of(root.find("validator_flags"));
    problem.rules.max_passes = contains(features, "multi-pass") ? 2 : 1;
    problem.authoring.valid_input_status = 42;
    problem.authoring.answers_are_outputs = !has_custom_checker;
    read_constants(package, reader, root.find("constants"));
    refuse_nested_constants(package);
    for (const Node* language : reader.one_or_more(root.find("languages"))) {
        for (const std::string& code : split_words(language->text)) {
            if (code != "all") append(problem.rules.allowed_languages, kattis::languages_for(code));
        }
    }

    kattis::read_validators(package, has_custom_checker, contains(features, "interactive"));
    const Node no_limits{.kind = Node::Kind::object};
    read_limits(package, reader, root.find("limits") != nullptr ? *root.find("limits") : no_limits,
                kattis::read_domjudge_settings(package, has_custom_checker));
    // Older packages keep the settings for all groups in problem.yaml.
    kattis::read_scoring(package, kattis::read_tests(package, root.find("grading")));
    kattis::read_submissions(package);
    read_kattis_handouts(problem);
}

}  // namespace grader::formats
