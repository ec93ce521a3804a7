#include "formats/contest/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/contest/editors.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

std::string source_name(const Path& source) {
    return lowercase(source.stem().native());
}

// The tests of 1.py are under test/1.py/, since test/1/ may be any problem's first group.
std::string owner_name(const Path& source) {
    return can_name_problem(source_name(source)) ? source_name(source)
                                                 : lowercase(source.filename().native());
}

std::set<std::string> source_names(const std::vector<Path>& sources) {
    std::set<std::string> names;
    for (const Path& source : sources) names.insert(owner_name(source));
    return names;
}

}  // namespace

std::optional<Path> test_folder_in(const Path& folder) {
    for (const char* name : {"test", "tests"}) {
        if (!list_files(folder / name, 1).empty() || why_unlistable(folder / name)) return folder / name;
    }
    return std::nullopt;
}

std::vector<Path> sources_in(const Path& folder, const Languages& languages) {
    std::vector<Path> sources = list_folder(folder);
    std::erase_if(sources, [&](const Path& file) {
        return is_litter(file.filename()) || language_of(languages, file) == nullptr || !is_file(file);
    });
    return sources;
}

bool was_received(const Path& source) {
    const auto folder = test_folder_in(source.parent_path());
    const Strings names = possible_problems(source_name(source));
    return folder && std::ranges::any_of(names, [&](const std::string& name) {
               return is_file(*folder / name / folder_settings_name);
           });
}

Contest::Contest(const Path& source_folder, const Path& base, const Surroundings& around)
    : around_(around),
      folder_(test_folder_in(base).value_or(base / "test")),
      is_one_problem_(is_file(folder_ / folder_settings_name) || has_own_rules(folder_)),
      beside_(list_folder(source_folder)),
      sources_(sources_in(source_folder, around.languages)),
      subfolders_(list_folder(folder_)),
      owners_(folder_, list_test_files(folder_, Naming::any, errors_, &notes_), source_names(sources_)) {
    std::erase_if(subfolders_, [](const Path& entry) { return !is_folder(entry); });
    std::erase_if(beside_,
                  [&](const Path& entry) { return language_of(around.languages, entry) != nullptr; });
}

std::vector<Path> Contest::sources_with_tests() const {
    std::vector<Path> sources = sources_;
    std::erase_if(sources, [&](const Path& source) {
        const Share share = share_of(owner_name(source));
        return !share.has_given_own && (share.own.empty() || share.has_given_common) &&
               !has_editor_samples(beside_, source_name(source));
    });
    return sources;
}

SourceProblem Contest::problem_for(const Path& source, Diagnostics& errors) const {
    append(errors, errors_);
    const std::string name = name_for(source);
    const bool uses_anothers_tests = name != source_name(source);
    const std::string owner = uses_anothers_tests ? name : owner_name(source);
    const Share share = share_of(owner);
    const Path own = own_folder(owner);
    const auto is_in_own = [&](const Path& file) { return is_within(file, own); };
    const bool has_own_samples = has_editor_samples(beside_, name);
    const bool is_package = has_own_rules(folder_) || has_own_rules(own);
    // New tests go into its own folder, unless it has no label and all sources here share the given tests.
    const bool saves_in_own_folder =
        !is_one_problem_ && !is_package &&
        (is_problem_label(owner) || !share.has_given_common || has_own_samples || !share.others.empty() ||
         !share.own.empty() || owners_.has_other_problems(owner));

    Problem problem = empty_problem(folder_, around_);
    if (!is_package) add_editor_samples(problem, source, beside_, name, around_, errors);
    const bool has_no_editor_data = problem.rules.tests.empty() && problem.origin.notes.empty();
    const bool is_own_folder =
        !share.own.empty() &&
        (is_package || (share.common.empty() && std::ranges::all_of(share.own, is_in_own)));
    const bool is_whole_folder =
        share.others.empty() && !share.common.empty() && std::ranges::none_of(share.own, is_in_own);
    if (has_no_editor_data && (is_own_folder || is_whole_folder)) {
        problem = load_folder(is_own_folder ? own : folder_, around_, errors);
        problem.origin.selector = display_path(problem.origin.folder);
        if (saves_in_own_folder) problem.origin.test_folder = own;
    } else {
        if (saves_in_own_folder) problem.origin.test_folder = own;
        if (share.has_given_own || has_own_samples || (!share.has_given_common && !share.own.empty()))
            problem.name = owner;
        add_shared_tests(problem, share, errors);
        apply_folder_settings(problem, problem.origin.test_folder, around_, errors);
    }
    note_uncertain_owners(problem, share);
    if (uses_anothers_tests) {
        problem.origin.lender = source.parent_path() / (name + source.extension().string());
        problem.origin.notes.push_back(
            fmt::format("{} has no tests under its own name, and is taken to be for {}",
                        source.filename().string(), name));
        // a_slow.py is surely for a, but a2.py and sum_digits.py may be problems of their own.
        if (!is_helper_name(source_name(source).substr(name.size() + 1))) problem.origin.test_folder.clear();
    }
    return {std::move(problem), share.others};
}

Share Contest::share_of(const std::string& name) const {
    return is_one_problem_ ? Share{.common = owners_.files()} : owners_.share_of(name);
}

std::string Contest::name_for(const Path& source) const {
    if (is_folder(own_folder(owner_name(source)))) return source_name(source);
    for (const std::string& name : possible_problems(source_name(source))) {
        if (!share_of(name).own.empty() || has_editor_samples(beside_, name)) return name;
    }
    return source_name(source);
}

Path Contest::own_folder_of(const Path& source) const {
    return own_folder(owner_name(source));
}

// As it is spelt on disk.
Path Contest::own_folder(const std::string& name) const {
    for (const Path& entry : subfolders_) {
        if (lowercase(entry.filename().native()) == name) return entry;
    }
    return folder_ / name;
}

// Those in the problem's own folder are named as if it stood alone, unless that name is taken.
void Contest::add_shared_tests(Problem& problem, const Share& share, Diagnostics& errors) const {
    std::vector<Path> files = share.common;
    append(files, share.own);
    const std::vector<TestCase> found = pair_tests(folder_, files, Naming::any, errors);
    std::set<std::string> names;
    for (const TestCase& test : problem.rules.tests) names.insert(test.name);
    const std::string prefix = problem.origin.test_folder.filename() / "";
    for (const bool is_in_own_folder : {false, true}) {
        for (TestCase test : found) {
            if (test.name.starts_with(prefix) != is_in_own_folder) continue;
            if (is_in_own_folder) test.name.erase(0, prefix.size());
            while (!names.insert(test.name).second) test.name.insert(0, "_");
            problem.rules.tests.push_back(std::move(test));
        }
    }
    sort_tests(problem.rules.tests);
    append(problem.origin.notes, notes_);
    settle_plain_tests(problem, files, around_.languages);
}

void Contest::note_uncertain_owners(Problem& problem, const Share& share) const {
    if (share.others.empty()) return;
    const std::string folder = display_path(folder_);
    if (share.has_given_own ? share.is_doubtful : !share.common.empty()) {
        problem.origin.notes.push_back(fmt::format("left out the tests of {}; --problem {} takes them all",
                                                   clip(join(share.others, ", "), 100), folder));
    }
    Strings common;
    for (const TestCase& test : share.has_given_own ? problem.rules.tests : std::vector<TestCase>{}) {
        if (contains(share.common, test.input)) common.push_back(display_path(test.input));
    }
    if (!common.empty()) {
        problem.origin.notes.push_back("named after no problem, so taken for this one too: " +
                                       clip(join(common, ", "), 200));
    }
}

}  // namespace grader::formats
