#include "formats/folders/test_folder.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/interrupt.hpp"
#include "base/printable.hpp"

namespace grader::formats {
namespace {

struct TestFile {
    std::string test;
    bool is_input;
};

bool is_number(const std::string& text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

// Whether a word, such as a folder's name, says "input" or "output".
std::optional<bool> role_of(const std::string& word) {
    if (contains(Strings{"in", "input", "inputs"}, lowercase(word))) return true;
    if (contains(Strings{"out", "output", "outputs", "ans", "answer", "answers"}, lowercase(word)))
        return false;
    return std::nullopt;
}

std::optional<TestFile> classify(Path relative, Naming naming) {
    // Notepad saves 1.in as 1.in.txt.
    if (lowercase_extension(relative) == ".txt" &&
        contains(Strings{".in", ".out", ".ans"}, lowercase_extension(relative.stem())))
        relative.replace_extension();
    const std::string extension = lowercase_extension(relative);
    std::optional<bool> is_input;
    if (extension == ".in" || extension == ".out" || extension == ".ans") is_input = extension == ".in";
    if (naming == Naming::extensions)
        return is_input ? std::optional(TestFile{Path(relative).replace_extension(), *is_input})
                        : std::nullopt;

    std::optional<bool> by_folder;
    Path folder;
    for (const Path& part : relative.parent_path()) {
        if (role_of(part)) {
            by_folder = role_of(part);
        } else {
            folder /= part;
        }
    }
    std::string stem = relative.stem();
    const bool is_plain_text = extension.empty() || extension == ".txt";
    if (!is_input && is_plain_text) {
        const std::size_t word_end = std::min(stem.find_first_of("0123456789._- "), stem.size());
        is_input = role_of(stem.substr(0, word_end));
        // In in/ and out/, a name such as answer_zero is just a name. Only inputN and outputN say more.
        const bool is_numbered =
            is_number(stem.substr(std::min(stem.find_first_not_of("._- ", word_end), stem.size())));
        if (by_folder && (is_input != by_folder || !is_numbered)) is_input.reset();
        if (is_input) stem = stem.substr(std::min(stem.find_first_not_of("._- ", word_end), stem.size()));
        if (is_input && stem.empty()) stem = "1";
    }
    if (!is_input && is_plain_text) is_input = by_folder;
    if (!is_input && is_number(stem) && (extension.empty() || extension == ".a"))
        is_input = extension.empty();
    return is_input ? std::optional(TestFile{folder / stem, *is_input}) : std::nullopt;
}

// Hidden inputs and folders, and links that lead nowhere. What tools leave about is not worth a word.
void note_lookalikes(const Path& folder, const Listing& listing, Naming naming, Strings& notes) {
    Strings names;
    const auto is_input = [](const Path& file) {
        return lowercase_extension(file) == ".in" && !file.filename().native().starts_with("._");
    };
    for (const Path& entry : listing.litter) {
        if (contains(Strings{".git", ".grader", "__MACOSX"}, entry.filename().native())) continue;
        const std::vector<Path> inner = is_folder(entry) ? list_files(entry, 100) : std::vector{entry};
        if (std::any_of(inner.begin(), inner.end(), is_input))
            names.push_back(entry.lexically_relative(folder));
    }
    // With any naming, the caller notes all other files.
    for (const Path& file : naming == Naming::extensions ? listing.files : std::vector<Path>{}) {
        if (!file.has_extension() && !is_file(file)) names.push_back(file.lexically_relative(folder));
    }
    if (!names.empty())
        notes.push_back("hidden or broken, so not taken for tests: " + clip(join(names, ", "), 200));
}

}  // namespace

std::vector<TestCase> find_tests(const Path& folder, Naming naming, Diagnostics& errors, Strings* notes) {
    const Listing listing = walk_folder(folder, 4 * max_tests);
    append(errors, listing.errors);
    if (!listing.errors.empty()) return {};
    if (notes != nullptr) note_lookalikes(folder, listing, naming, *notes);
    std::map<std::string, TestCase> by_name;
    for (const Path& file : listing.files) {
        throw_if_interrupted();
        const auto role = classify(file.native().substr(folder.native().size() + 1), naming);
        if (!role) continue;
        TestCase& test = by_name[role->test];
        test.name = role->test;
        Path& slot = role->is_input ? test.input : test.answer;
        if (!slot.empty()) {
            errors.push_back({{display_path(file)},
                              "the test already has " + slot.filename().string() + "; remove one of them"});
        } else if (const auto reason = why_unreadable(file, max_test_size)) {
            errors.push_back({{display_path(file)}, *reason});
        }
        slot = file;
    }

    std::vector<TestCase> tests;
    tests.reserve(by_name.size());
    for (auto& [name, test] : by_name) {
        if (test.input.empty()) {
            errors.push_back({{display_path(test.answer)},
                              "an answer without an input, such as " + in_quotes(name + ".in")});
        } else {
            tests.push_back(std::move(test));
        }
    }
    sort_tests(tests);
    return tests;
}

void sort_tests(std::vector<TestCase>& tests) {
    Indexes order = subtask_of_all(tests.size()).tests;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
        return natural_less(tests[left].name, tests[right].name);
    });
    std::vector<TestCase> sorted;
    sorted.reserve(tests.size());
    for (const std::size_t index : order) sorted.push_back(std::move(tests[index]));
    tests = std::move(sorted);
}

Subtask subtask_of_all(std::size_t test_count) {
    Subtask all{.name = "all", .points = 100 * one_point, .tests = Indexes(test_count)};
    std::iota(all.tests.begin(), all.tests.end(), 0);
    return all;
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
    const auto is_sample = [&](const Subtask& subtask) {
        return contains(Strings{"sample", "samples", "example", "examples"}, lowercase(subtask.name));
    };
    const bool only_samples = std::all_of(subtasks.begin(), subtasks.end(), is_sample);
    Points sharers = std::count_if(subtasks.begin(), subtasks.end(), [&](const Subtask& subtask) {
        return only_samples || !is_sample(subtask);
    });
    Points left = 100 * one_point;
    const Points unit = sharers <= 100 ? one_point : 1;
    for (Subtask& subtask : subtasks) {
        if (only_samples || !is_sample(subtask)) left -= subtask.points = left / unit / sharers-- * unit;
    }
    return subtasks;
}

}  // namespace grader::formats
