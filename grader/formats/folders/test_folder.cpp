#include "formats/folders/test_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "model/samples.hpp"

namespace grader::formats {
namespace {

// Hidden inputs and folders, and links that lead nowhere. What tools leave about is not worth a word.
void note_lookalikes(const Path& folder, const Listing& listing, Naming naming, Strings& notes) {
    Strings names;
    const auto is_input = [](const Path& file) {
        return lowercase_extension(file) == ".in" && !file.filename().native().starts_with("._");
    };
    for (const Path& entry : listing.litter) {
        if (contains(Strings{".git", ".grader", "__MACOSX"}, entry.filename().native())) continue;
        const std::vector<Path> inner = is_folder(entry) ? list_files(entry, 100) : std::vector{entry};
        if (std::ranges::any_of(inner, is_input)) names.push_back(entry.lexically_relative(folder));
    }
    // With any naming, the caller notes all other files.
    for (const Path& file : naming == Naming::extensions ? listing.files : std::vector<Path>{}) {
        if (!file.has_extension() && !is_file(file)) names.push_back(file.lexically_relative(folder));
    }
    if (!names.empty())
        notes.push_back("hidden or broken, so not taken for tests: " + clip(join(names, ", "), 200));
}

// The files that claim to be one test's input or answer.
struct Claims {
    std::vector<Path> inputs;
    std::vector<Path> answers;
    bool is_doubtful = true;
};

// cpbooster keeps the answer in a.ans1, and writes the solution's last output to a.out1.
void drop_own_output(std::vector<Path>& answers) {
    const auto is_numbered = [](const Path& file, std::string_view word) {
        const std::string extension = lowercase_extension(file);
        return extension != word && without_last_number(extension) == word;
    };
    if (answers.size() == 2 && is_numbered(answers[0], ".ans") && is_numbered(answers[1], ".out"))
        answers.pop_back();
}

Path the_only(std::vector<Path> files, const char* role, Diagnostics& errors) {
    for (const Path& file : files) {
        if (const auto reason = why_unreadable(file, max_test_size)) {
            errors.push_back({{display_path(file)}, *reason});
            return file;
        }
        if (&file != &files.front() && digest_of_path(file) != digest_of_path(files.front()))
            errors.push_back({{display_path(file)},
                              fmt::format("the test already has {} as its {}; remove one of them",
                                          files.front().filename().string(), role)});
    }
    return files.empty() ? Path() : std::move(files.front());
}

}  // namespace

std::vector<TestCase> find_tests(const Path& folder, Naming naming, Diagnostics& errors, Strings* notes) {
    return pair_tests(folder, list_test_files(folder, naming, errors, notes), naming, errors);
}

std::vector<Path> list_test_files(const Path& folder, Naming naming, Diagnostics& errors, Strings* notes) {
    Listing listing = walk_folder(folder, 4 * max_tests);
    append(errors, listing.errors);
    if (!listing.errors.empty()) return {};
    if (notes != nullptr) note_lookalikes(folder, listing, naming, *notes);
    return std::move(listing.files);
}

std::vector<TestCase> pair_tests(const Path& folder, std::vector<Path> files, Naming naming,
                                 Diagnostics& errors) {
    std::map<std::string, Claims> by_name;
    for (Path& file : files) {
        throw_if_interrupted();
        const auto role = classify_test_file(file.native().substr(folder.native().size() + 1), naming);
        if (!role) continue;
        Claims& claims = by_name[role->test];
        (role->is_input ? claims.inputs : claims.answers).push_back(std::move(file));
        claims.is_doubtful = claims.is_doubtful && role->is_doubtful;
    }

    std::vector<TestCase> tests;
    tests.reserve(by_name.size());
    for (auto& [name, claims] : by_name) {
        drop_own_output(claims.answers);
        if (!claims.inputs.empty()) {
            tests.push_back({.name = name,
                             .input = the_only(std::move(claims.inputs), "input", errors),
                             .answer = the_only(std::move(claims.answers), "answer", errors)});
        } else if (!claims.is_doubtful) {
            errors.push_back({{display_path(claims.answers.back())},
                              "an answer without an input, such as " + in_quotes(name + ".in")});
        }
    }
    sort_tests(tests);
    return tests;
}

void sort_tests(std::vector<TestCase>& tests) {
    // Tests are large, so their indexes are sorted, and they then move along the cycles of that order.
    Indexes order = all_indexes(tests.size());
    std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
        return natural_less(tests[left].name, tests[right].name);
    });
    for (std::size_t first = 0; first < order.size(); ++first) {
        std::size_t at = first;
        for (; order[at] != first; at = std::exchange(order[at], at)) std::swap(tests[at], tests[order[at]]);
        order[at] = at;
    }
}

Subtask subtask_of_all(std::size_t test_count) {
    return {.name = "all", .points = 100 * one_point, .tests = all_indexes(test_count)};
}

Indexes tests_in_no_subtask(const std::vector<Subtask>& subtasks, std::size_t test_count) {
    std::vector<bool> is_held(test_count);
    for (const Subtask& subtask : subtasks) {
        for (const std::size_t test : subtask.tests) is_held[test] = true;
    }
    return indexes_where(test_count, [&](std::size_t test) { return !is_held[test]; });
}

std::vector<Subtask> subtasks_by_folder(const std::vector<TestCase>& tests) {
    std::vector<Subtask> subtasks;
    for (std::size_t i = 0; i < tests.size() && subtasks.size() <= max_subtasks; ++i) {
        const std::size_t slash = tests[i].name.find('/');
        const std::string name = slash == std::string::npos ? "other" : tests[i].name.substr(0, slash);
        if (!index_of(subtasks, name)) subtasks.push_back({.name = name});
        subtasks[index_of(subtasks, name).value_or(0)].tests.push_back(i);
    }
    // A folder for each test is a way to store tests, not to group them.
    const bool groups_nothing = subtasks.size() > 20 && subtasks.size() == tests.size();
    if (subtasks.empty() || subtasks.size() > max_subtasks || groups_nothing ||
        (subtasks.size() == 1 && subtasks[0].name == "other"))
        return {subtask_of_all(tests.size())};
    const bool only_samples = std::ranges::all_of(subtasks, names_sample_group, &Subtask::name);
    const auto gets_points = [&](const Subtask& subtask) {
        return only_samples || !names_sample_group(subtask.name);
    };
    Points sharers = std::ranges::count_if(subtasks, gets_points);
    Points left = 100 * one_point;
    const Points unit = sharers <= 100 ? one_point : 1;
    for (Subtask& subtask : subtasks) {
        if (gets_points(subtask)) left -= subtask.points = left / unit / sharers-- * unit;
    }
    return subtasks;
}

}  // namespace grader::formats
