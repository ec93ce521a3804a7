// What the parts of the loader for Kattis packages share.
#pragma once

#include <memory>

#include "formats/package.hpp"

namespace grader::formats::kattis {

// Of which the format allows names to be made.
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

struct Package : PackageReader {
    bool is_legacy = true;
    bool is_draft = false;  // of the 2025-09 format
    bool is_scoring = false;
    bool has_custom_scores = false;
    bool samples_are_apart = false;    // they neither score nor stop the judging, though no setting says so
    Strings checker_arguments;         // for every test, before its group's
    std::optional<Points> full_score;  // nothing if scores have no upper bound
};

// A folder under data/ that holds tests.
struct Group {
    std::string name;  // "secret/small"; empty for data/ itself
    Path settings_file;
    std::vector<std::shared_ptr<const Node>> settings;  // its own, then those of each ancestor
    Indexes tests;                                      // its own, not those of its children
    std::vector<Group> children;
    std::size_t first_test = 0;
    std::size_t end_test = 0;

    const Node& own() const { return *settings.front(); }
    const Node* inherited(std::string_view key, std::string_view legacy_key = {}) const;
    Indexes all_tests() const;
    std::string subtask_name() const;
};

// In kattis.cpp. What a folder holds, without the names that the format says to pass over.
std::vector<Path> entries_of(Package& package, const Path& folder);
bool holds_tests(const Path& entry);  // an input, or a folder with any

// In tests.cpp. Adds the tests to the problem, and returns the group for data/.
Group read_tests(Package& package, const Node& defaults);

// In arguments.cpp. `settings` are those of `group` with the test's own in front.
void read_arguments(Package& package, const Group& settings, const Group& group, TestCase& test);
Strings words_of(const Node* node);  // a list of words, or in the legacy format one string of them

// In scoring.cpp.
void read_scoring(Package& package, const Group& data);
void refuse_in(Package& package, const Group& group, const std::string& feature);
double score_in(Package& package, const Group& group, const std::string& text);
std::string text_of(const Node* node, const std::string& fallback = "");

// In legacy_scoring.cpp.
void read_legacy_scoring(Package& package, const Group& data);

// In programs.cpp.
Strings languages_for(const std::string& code);  // the format's name for a language, in ours
Program read_program(Package& package, Path path, std::string language, bool may_be_scripted);
std::vector<Checker*> output_validators(Package& package);
void read_validators(Package& package, bool has_custom_checker, bool is_interactive);

// In submissions.cpp.
void read_submissions(Package& package);

// In unstated.cpp. The words that the missing problem.yaml would have for `type` and `validation`.
Strings features_shown_by_files(Package& package);

// In domjudge.cpp.
// Adds the flags for the validator, unless problem.yaml has some. Returns the time limit.
std::optional<Microseconds> read_domjudge_settings(Package& package, bool has_custom_checker);
Verdicts expected_results(Package& package, const Path& submission);  // empty if it states none

}  // namespace grader::formats::kattis
