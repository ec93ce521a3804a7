// problem.yaml of a Kattis package, in the legacy and the 2025-09 format.
#include "formats/kattis/kattis.hpp"

#include <algorithm>
#include <set>

namespace grader::formats {
namespace {

using kattis::Package;

constexpr std::size_t max_constants = 2000;
constexpr std::size_t max_constant_size = 64 * kib;

void check_problem_keys(NodeReader& warner, const Node& root) {
    warner.object(
        root,
        split_words(
            "problem_format_version type name uuid version keywords "
            "author credits source source_url license rights_owner embargo_until "
            "limits validation validator_flags grading scoring languages allow_file_writing constants"));
    for (const char* key : {"grading", "scoring"})
        warner.object(root[key], {"objective", "show_test_data_groups", "on_reject", "accept_score",
                                  "reject_score", "range"});
    warner.object(root["limits"],
                  {"time_limit", "time_resolution", "time_multipliers", "time_multiplier",
                   "time_safety_margin", "memory", "output", "code", "compilation_time", "compilation_memory",
                   "validation_time", "validation_memory", "validation_output", "validation_passes"});
    warner.object(root["limits"]["time_multipliers"], {"ac_to_time_limit", "time_limit_to_tle"});
}

void read_limits(Package& package, NodeReader& reader, const Node& limits,
                 std::optional<Microseconds> domjudge_time_limit) {
    Rules& rules = package.rules;
    reader.members(&limits);
    rules.limits.memory = reader.amount(limits.find("memory"), mib, max_memory_limit).value_or(2 * gib);
    rules.limits.output = reader.amount(limits.find("output"), mib, max_test_size).value_or(8 * mib);
    rules.limits.output_is_exact = limits.find("output") != nullptr;
    rules.max_solution_size =
        reader.amount(limits.find("code"), kib, max_source_size).value_or(max_source_size);
    // It binds the output validators alone.
    const Microseconds validation_time = reader.seconds(limits.find("validation_time")).value_or(60 * second);
    rules.tool_time_limit = std::max(validation_time, 60 * second);
    for (Checker* checker : kattis::output_validators(package)) checker->time_limit = validation_time;
    if (rules.max_passes > 1)
        rules.max_passes =
            static_cast<int>(reader.integer(limits.find("validation_passes"), 2, 1000).value_or(2));

    const auto stated = reader.seconds(limits.find("time_limit"));
    rules.limits.time = stated.value_or(domjudge_time_limit.value_or(rules.limits.time));
    if (stated || domjudge_time_limit) return;
    const Node* multipliers = limits.find("time_multipliers");
    const Node* multiplier =
        multipliers != nullptr ? multipliers->find("ac_to_time_limit") : limits.find("time_multiplier");
    rules.time_inference = {reader.number(multiplier, 1, 1000).value_or(package.is_legacy ? 5 : 2),
                            reader.seconds(limits.find("time_resolution")).value_or(second)};
}

void read_constants(Package& package, NodeReader& reader, const Node* constants) {
    Substitutions& all = package.rules.constants;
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
        return reader.error(constant, over_limit(max_constants, "constant") + " and variants");
    }
}

// Programs would have it replaced in turn, which the format rules out.
void refuse_nested_constants(Package& package) {
    std::set<std::string_view> names;
    for (const auto& [name, value] : package.rules.constants) names.insert(name);
    for (const auto& [name, value] : package.rules.constants) {
        for (std::size_t end = value.find("}}"), from = 0; end != std::string::npos;
             end = value.find("}}", from = end + 1)) {
            const std::string_view before = std::string_view(value).substr(from, end + 2 - from);
            if (!names.contains(before.substr(std::min(before.rfind("{{"), before.size())))) continue;
            return package.error("a constant within the value of " + name + " is not supported");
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
                if (!contains(split_words("pass-fail scoring interactive multi-pass default custom score"),
                              word))
                    reader.error(*item, "problems of the kind " + in_quotes(word) + " are not supported");
            }
        }
    }
    for (const Node* objective : {root["grading"].find("objective"), root["scoring"].find("objective")}) {
        if (objective != nullptr && objective->text != "max")
            reader.error(*objective, "the objective " + in_quotes(objective->text) + " is not supported");
    }
    if (const Path folder = package.root / "static_validator"; is_folder(folder))
        package.error(folder, "a static validator is not supported");
    return features;
}

void read_kattis_handouts(Package& package) {
    std::vector<Path> statements;
    for (const char* folder : {"statement", "problem_statement"})
        append(statements, list_folder(package.root / folder));
    std::erase_if(statements, [](const Path& file) {
        return !glob_matches("problem.*", file.filename()) ||
               !contains(Strings{".md", ".tex", ".pdf"}, file.extension());
    });
    const auto is_english = [](const Path& file) {
        return file.stem() == "problem" || file.stem() == "problem.en";
    };
    std::stable_partition(statements.begin(), statements.end(), is_english);
    package.hand_out_statements(statements);
    package.hand_out_attachments(list_files(package.root / "attachments"));
}

}  // namespace

bool kattis::holds_tests(const Path& entry) {
    return std::ranges::any_of(is_folder(entry) ? list_files(entry) : std::vector{entry},
                               [](const Path& file) { return file.extension() == ".in"; });
}

std::vector<Path> kattis::entries_of(Package& package, const Path& folder) {
    auto reason = why_unlistable(folder);
    if (std::error_code ignored; is_link(folder) && !exists(folder, ignored))
        reason = "the link leads nowhere";
    if (reason) package.error(folder, *reason);
    // A submission's name may also have letters beyond ASCII: judging it changes no other verdict.
    const bool takes_any_script = is_within(folder, package.root / "submissions");
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [&](const Path& entry) {
        throw_if_interrupted();
        const std::string name = entry.filename();
        const auto is_allowed = [&](char letter) {
            return contains(name_letters, letter) || (takes_any_script && (letter & 0x80) != 0);
        };
        if (name == "__pycache__" || name == "__MACOSX") return true;
        if (!name.starts_with('.') && !name.starts_with('-') && std::ranges::all_of(name, is_allowed))
            return false;
        const bool is_meant_to_hide =
            name.starts_with("._") || (name.starts_with('.') && !name.ends_with(".in") && !is_folder(entry));
        constexpr const char* rule =
            "a name must be of letters, digits and _.- and start with neither . nor -";
        if (!name.starts_with('.') && is_within(folder, package.root / "data") &&
            kattis::holds_tests(entry)) {
            package.error(entry, std::string("it cannot be judged: ") + rule);
        } else if (!is_meant_to_hide && !name.ends_with(".ans")) {
            package.warn(entry, std::string("it is passed over: ") + rule);
        }
        return true;
    });
    return entries;
}

void load_kattis(PackageReader& base) {
    Package package{base};
    package.add_language(python2_language());
    Problem& problem = package.problem;
    const Path file = package.root / "problem.yaml";
    problem.origin.defined_at = {display_path(is_file(file) ? file : package.root)};
    const Node root = read_yaml(file, package.errors, package.warnings);
    SettingsReader reader = package.reader_of(file);
    check_problem_keys(reader.warner, root);
    if (const Node* version = root.find("problem_format_version")) {
        package.is_legacy = version->text.starts_with("legacy");
        package.is_draft = version->text.starts_with("2023");
        if (!contains(Strings{"legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09"},
                      version->text)) {
            return reader.error(*version,
                                "the format version " + in_quotes(version->text) + " is not supported");
        }
    }
    const Node& title = root["name"];
    problem.title = title.find("en") != nullptr ? title["en"].text
                    : title.items.empty()       ? title.text
                                                : title.items.front().text;
    Strings features = read_features(package, reader, root);
    if (!has_entry(file)) features = kattis::features_shown_by_files(package);
    if (!package.errors.empty() && !has_entry(file)) return;
    const bool has_custom_checker = package.is_legacy ? contains(features, "custom")
                                                      : is_folder(package.root / "output_validator") ||
                                                            is_folder(package.root / "output_validators");
    for (const char* name : {"output_validator", "output_validators"}) {
        const Path folder = package.root / name;
        if (has_custom_checker || list_files(folder, 1).empty()) continue;
        if (contains(features, "default")) {
            package.warn(folder, R"(it is not used, since problem.yaml says "validation: default")");
        } else {
            package.error(
                folder,
                R"(problem.yaml must say whether this judges: add "validation: custom" or "validation: default")");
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
    read_limits(package, reader, root["limits"], kattis::read_domjudge_settings(package, has_custom_checker));
    // Older packages keep the settings for all groups in problem.yaml.
    kattis::read_scoring(package, kattis::read_tests(package, root["grading"]));
    kattis::read_submissions(package);
    read_kattis_handouts(package);
}

}  // namespace grader::formats
