#include "formats/contest/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/printable.hpp"
#include "formats/contest/editors.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

std::string source_name(const Path& source) {
    return lowercase(source.stem().native());
}

// A folder of tests, and the sources that may share it.
class Contest {
public:
    Contest(const Path& source_folder, const Path& base, const Languages& languages)
        : folder(test_folder_in(base).value_or(base / "test")),
          is_one_problem(is_file(folder / folder_settings_name) || has_own_rules(folder)),
          beside(list_folder(source_folder)),
          files_(list_test_files(folder, Naming::any, errors, &notes)) {
        for (const Path& source : sources_in(source_folder, languages))
            sources.push_back(source_name(source));
    }

    Share share(const std::string& name) const {
        return is_one_problem ? Share{.common = files_} : share_of(name, folder, files_, sources);
    }

    // As it is spelt on disk.
    Path own_folder(const std::string& name) const {
        for (const Path& entry : list_folder(folder)) {
            if (lowercase(entry.filename().native()) == name && is_folder(entry)) return entry;
        }
        return folder / name;
    }

    std::string problem_of(const Path& source) const {
        for (const std::string& name : possible_problems(source_name(source))) {
            if (!share(name).own.empty() || has_editor_samples(beside, name)) return name;
        }
        return source_name(source);
    }

    const Path folder;
    const bool is_one_problem;  // settings at the top hold for all that is below them
    const std::vector<Path> beside;
    Strings sources;
    Strings notes;
    Diagnostics errors;

private:
    std::vector<Path> files_;
};

// Those in the problem's own folder are named as if it stood alone, unless that name is taken.
void add_shared_tests(Problem& problem, const Contest& contest, const Share& share,
                      const Languages& languages, Diagnostics& errors) {
    std::vector<Path> files = share.common;
    append(files, share.own);
    const std::vector<TestCase> found = pair_tests(contest.folder, files, Naming::any, errors);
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
    problem.rules.subtasks = subtasks_by_folder(problem.rules.tests);
    append(problem.origin.notes, contest.notes);
    note_unused_files(problem, contest.folder, files, languages);
}

void note_doubts(Problem& problem, const Contest& contest, const Share& share) {
    if (share.others.empty()) return;
    const std::string folder = display_path(contest.folder);
    if (share.is_laid_out ? share.has_unclaimed : !share.common.empty()) {
        problem.origin.notes.push_back(fmt::format("left out the tests of {}; --problem {} takes them all",
                                                   clip(join(share.others, ", "), 100), folder));
    }
    Strings common;
    for (const TestCase& test : share.is_laid_out ? problem.rules.tests : std::vector<TestCase>{}) {
        if (contains(share.common, test.input)) common.push_back(display_path(test.input));
    }
    if (!common.empty()) {
        problem.origin.notes.push_back("named after no problem, so taken for this one too: " +
                                       clip(join(common, ", "), 200));
    }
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
    return folder && std::any_of(names.begin(), names.end(), [&](const std::string& name) {
               return is_file(*folder / name / folder_settings_name);
           });
}

std::vector<Path> contest_sources(const Path& folder, const Languages& languages) {
    const Contest contest(folder, folder, languages);
    std::vector<Path> sources = sources_in(folder, languages);
    std::erase_if(sources, [&](const Path& source) {
        return !contest.share(source_name(source)).is_laid_out &&
               !has_editor_samples(contest.beside, source_name(source));
    });
    return sources;
}

SourceProblem load_source_problem(const Path& source, const Path& base, const Surroundings& around,
                                  Diagnostics& errors) {
    const Contest contest(source.parent_path(), base, around.languages);
    append(errors, contest.errors);
    const std::string name = contest.problem_of(source);
    const Share share = contest.share(name);
    const Path own_folder = contest.own_folder(name);
    const auto is_in_own_folder = [&](const Path& file) { return is_within(file, own_folder); };

    Problem problem = empty_problem(contest.folder, around);
    const bool is_closed = has_own_rules(contest.folder) || has_own_rules(own_folder);
    if (!is_closed) add_editor_samples(problem, source, contest.beside, name, around, errors);
    const bool has_only_files = problem.rules.tests.empty() && problem.origin.notes.empty();
    const bool is_own_folder =
        has_only_files && !share.own.empty() &&
        (is_closed ||
         (share.common.empty() && std::all_of(share.own.begin(), share.own.end(), is_in_own_folder)));
    const bool is_whole_folder = has_only_files && !is_own_folder && share.others.empty() &&
                                 !share.common.empty() &&
                                 std::none_of(share.own.begin(), share.own.end(), is_in_own_folder);
    const bool saves_apart =
        can_name_problem(name) && !contest.is_one_problem &&
        (!share.others.empty() || !share.own.empty() || has_editor_samples(contest.beside, name) ||
         has_other_problems(name, contest.sources));
    if (is_own_folder || is_whole_folder) {
        problem = load_folder(is_own_folder ? own_folder : contest.folder, around, errors);
        problem.origin.selector = display_path(problem.origin.folder);
        if (saves_apart && !is_closed) problem.origin.test_folder = own_folder;
    } else {
        if (saves_apart) problem.origin.test_folder = own_folder;
        if (share.is_laid_out || share.common.empty()) problem.name = name;
        add_shared_tests(problem, contest, share, around.languages, errors);
        apply_folder_settings(problem, problem.origin.test_folder, around, errors);
    }
    note_doubts(problem, contest, share);
    if (name != source_name(source))
        problem.origin.notes.push_back(
            fmt::format("{} has no tests under its own name, and is taken to be for {}",
                        source.filename().string(), name));
    return {std::move(problem), share.others};
}

}  // namespace grader::formats
