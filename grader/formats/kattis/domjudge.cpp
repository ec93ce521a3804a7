// What DOMjudge adds to a Kattis package.

#include <cmath>
#include <map>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

Strings settings_lines(const Path& file, Diagnostics& errors) {
    return split_lines(is_file(file) ? read_settings_text(file, errors, max_handwritten_size).value_or("")
                                     : "");
}

// Without its comment and its quotes.
std::string ini_value(const std::string& text) {
    return std::string(trim(substitute(text.substr(0, text.find_first_of(";#")), {{"'", ""}, {"\"", ""}})));
}

Node read_ini(const Path& file, Diagnostics& errors) {
    Node root{.kind = Node::Kind::object};
    int number = 0;
    for (const std::string& line : settings_lines(file, errors)) {
        ++number;
        const std::size_t equals = line.find_first_of("=;#");
        if (equals == std::string::npos || line[equals] != '=') continue;
        if (root.items.size() == max_diagnostics) {
            errors.push_back({{display_path(file)}, over_limit(max_diagnostics, "key")});
            break;
        }
        root.items.push_back({.text = ini_value(line.substr(equals + 1)),
                              .key = ini_value(line.substr(0, equals)),
                              .key_line = number,
                              .key_column = 1});
    }
    return root;
}

std::optional<Microseconds> seconds_from(const std::string& text, const Place& place, Diagnostics& errors) {
    const auto seconds = parse_decimal(text);
    if (seconds && *seconds >= 0.001L && *seconds <= 3600) return std::llround(*seconds * second);
    errors.push_back({place, "the time limit must be a number of seconds, not " + in_quotes(text)});
    return std::nullopt;
}

}  // namespace

std::optional<Microseconds> read_domjudge_settings(Package& package, bool has_custom_checker) {
    const Path file = package.root / "domjudge-problem.ini";
    const Node ini = read_ini(file, package.errors);
    SettingsReader reader = package.reader_of(file);
    reader.warner.object(
        ini, {"timelimit", "name", "probid", "short-name", "externalid", "color", "points", "allow_submit",
              "allow_judge", "special_run", "special_compare", "special_compare_args"});
    for (const Node* member : repeated_members(ini))
        reader.warner.key_error(*member,
                                "the key " + in_quotes(member->key) + " appears twice; the last counts");
    const Node* stated = nullptr;
    const bool has_flags = !package.checker_arguments.empty();
    for (const Node& member : ini.items) {
        if (member.key == "timelimit") stated = &member;
        if (member.key == "special_compare_args" && !has_flags)
            package.checker_arguments = split_words(member.text);
        // These name programs that are installed in DOMjudge. An export holds them as its output validator.
        const bool is_missing = member.key == "special_compare"
                                    ? !has_custom_checker && member.text != "compare"
                                    : member.key == "special_run" && member.text != "run" &&
                                          package.rules.interactor() == nullptr;
        if (is_missing && !member.text.empty())
            reader.key_error(member, member.key +
                                         " names a program of DOMjudge that is not supported; put it into "
                                         "output_validators/, and state the validation in problem.yaml");
    }
    const Path bare = package.root / ".timelimit";
    for (const std::string& line : settings_lines(bare, package.errors)) {
        if (!ini_value(line).empty())
            return seconds_from(ini_value(line), {display_path(bare)}, package.errors);
    }
    if (stated == nullptr) return std::nullopt;
    return seconds_from(stated->text, {display_path(file), stated->key_line, 1}, package.errors);
}

Verdicts expected_results(Package& package, const Path& submission) {
    using enum Verdict;
    static const std::map<std::string, Verdict> meanings{
        {"correct", AC},       {"accepted", AC},      {"wrong-answer", WA},         {"no-output", WA},
        {"timelimit", TLE},    {"run-error", RE},     {"time-limit-exceeded", TLE}, {"run-time-error", RE},
        {"output-limit", OLE}, {"compiler-error", CE}};
    constexpr std::string_view marker = "@expected_results@:";
    Verdicts verdicts;
    for (const Path& file : is_folder(submission) ? list_files(submission) : std::vector{submission}) {
        if (package.why_unusable(file, max_source_size)) continue;
        const std::string text = lowercase(read_file(file));
        if (contains_text(text, "@expected_score@:"))
            package.warn(file, "@EXPECTED_SCORE@ is not checked; state the score in submissions.yaml");
        const std::size_t found = text.find(marker);
        if (found == std::string::npos) continue;
        const std::string rest = text.substr(found + marker.size(), 1000);
        for (const std::string& name : split(rest.substr(0, rest.find_first_of("\n*\"'")), ',')) {
            const auto meaning = meanings.find(replace_all(trim(name), "_", "-"));
            if (meaning != meanings.end()) {
                verdicts.push_back(meaning->second);
            } else {
                package.warn(file, "@EXPECTED_RESULTS@ names the unknown result " + in_quotes(trim(name)));
            }
        }
    }
    return verdicts;
}

}  // namespace grader::formats::kattis
