#include "formats/folders/test_names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::formats {
namespace {

constexpr std::string_view name_separators = "._- ";

// Whether a word, such as a folder's name, says "input" or "output".
std::optional<bool> role_of(const std::string& word) {
    if (contains(Strings{"in", "input", "inputs"}, lowercase(word))) return true;
    if (contains(Strings{"out", "output", "outputs", "ans", "answer", "answers"}, lowercase(word)))
        return false;
    return std::nullopt;
}

// input1.txt. In in/ and out/, a name such as answer_zero is just a name: only inputN and outputN say more.
std::optional<TestFile> by_first_word(const std::string& stem, std::optional<bool> by_folder) {
    const std::size_t word_end = std::min(stem.find_first_of("0123456789._- "), stem.size());
    const std::optional<bool> is_input = role_of(stem.substr(0, word_end));
    const std::string rest =
        stem.substr(std::min(stem.find_first_not_of(name_separators, word_end), stem.size()));
    if (!is_input || (by_folder && (is_input != by_folder || !is_number(rest)))) return std::nullopt;
    return TestFile{rest.empty() ? "1" : rest, *is_input};
}

// Code Jam's ts1_input.txt and CompetiTest's a_input0.txt.
std::optional<TestFile> by_last_word(const std::string& stem) {
    const std::string words(without_last_number(stem));
    const std::size_t cut = words.find_last_of(name_separators);
    const auto is_input = cut == std::string::npos ? std::nullopt : role_of(words.substr(cut + 1));
    if (!is_input) return std::nullopt;
    const std::string number = stem.substr(words.size());
    return TestFile{stem.substr(0, number.empty() ? cut : cut + 1) + number, *is_input, true};
}

// COCI's sum.in.1a, cpbooster's a.in1 and old USACO's I.1.
std::optional<TestFile> by_numbered_extension(const Path& name) {
    if (!name.has_extension()) return std::nullopt;
    const std::string last = name.extension().string().substr(1);
    const std::string word(without_last_number(last));
    if (const auto is_input = role_of(word); is_input && word != last)
        return TestFile{name.stem().string() + "." + last.substr(word.size()), *is_input, true};
    if (last.empty() || !is_digit(last.front())) return std::nullopt;
    const std::string rest = name.stem();
    if (lowercase(rest) == "i" || lowercase(rest) == "o") return TestFile{last, lowercase(rest) == "i", true};
    const std::size_t start = rest.rfind('.') + 1;
    const auto is_input = role_of(rest.substr(start));
    return is_input ? std::optional(TestFile{rest.substr(0, start) + last, *is_input, true}) : std::nullopt;
}

std::optional<TestFile> by_extension(const Path& name) {
    const std::string extension = lowercase_extension(name);
    if (extension != ".in" && extension != ".out" && extension != ".ans") return std::nullopt;
    return TestFile{Path(name).replace_extension(), extension == ".in"};
}

std::optional<TestFile> by_any_naming(const Path& name, std::optional<bool> by_folder) {
    if (auto file = by_extension(name)) return file;
    const std::string stem = name.stem();
    const std::string extension = lowercase_extension(name);
    if (extension == ".inp" || extension == ".ok" || extension == ".sol")
        return TestFile{stem, extension == ".inp", true};
    if (extension == ".a" && is_number(stem)) return TestFile{stem, false};
    if (!extension.empty() && extension != ".txt") return by_numbered_extension(name);
    if (auto file = by_first_word(stem, by_folder)) return file;
    if (by_folder) return TestFile{stem, *by_folder};
    if (extension.empty() && is_number(stem)) return TestFile{stem, true};
    return by_last_word(stem);
}

}  // namespace

std::optional<TestFile> classify_test_file(Path relative, Naming naming) {
    // Notepad saves 1.in as 1.in.txt.
    if (lowercase_extension(relative) == ".txt" && by_extension(relative.stem()))
        relative.replace_extension();
    if (naming == Naming::extensions) return by_extension(relative);

    std::optional<bool> by_folder;
    Path folder;
    for (const Path& part : relative.parent_path()) {
        if (role_of(part)) {
            by_folder = role_of(part);
        } else {
            folder /= part;
        }
    }
    std::optional<TestFile> file = by_any_naming(relative.filename(), by_folder);
    if (file) file->test = folder / file->test;
    return file;
}

std::string_view without_last_number(std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
}

}  // namespace grader::formats
