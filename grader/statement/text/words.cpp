#include "statement/text/words.hpp"

#include <algorithm>
#include <map>

#include "base/printable.hpp"

namespace grader::statement {
namespace {

bool is_ascii(char letter) {
    return (letter & 0x80) == 0;
}

Strings expanded(const std::string& phrases) {
    Strings all;
    for (const std::string& phrase : split(phrases, '|')) {
        const std::size_t open = phrase.find('{');
        const std::size_t close = phrase.find('}');
        if (open == std::string::npos) all.push_back(phrase);
        for (const std::string& part :
             open == std::string::npos ? Strings{} : split(phrase.substr(open + 1, close - open - 1), ','))
            append(all, expanded(phrase.substr(0, open) + part + phrase.substr(close + 1)));
    }
    return all;
}

struct Entry {
    std::string text;
    Phrase meaning;
    bool starts_word = false;
    bool ends_word = false;

    // Of the match at `at`; 0 if there is none.
    std::size_t length_at(std::string_view whole, std::size_t at) const {
        const bool is_english = is_ascii(text[0]);
        const auto has_letter_at = [&](std::size_t i) {
            return i < whole.size() && (is_english ? is_letter(whole[i]) : !is_ascii(whole[i]));
        };
        if (((is_english && is_letter(text[0])) || starts_word) && at > 0 && has_letter_at(at - 1)) return 0;
        std::size_t end = at;
        for (const char letter : text) {
            if (letter == ' ' && !is_english) continue;
            while (!is_english && end > at && end < whole.size() && whole[end] == ' ') ++end;
            if (end == whole.size() ||
                (to_lower(whole[end]) != letter && !(letter == ' ' && whole[end] == '-')))
                return 0;
            ++end;
        }
        return (is_english || ends_word) && has_letter_at(end) ? 0 : end - at;
    }
};

struct Dictionary {
    Dictionary() {
        for (const Vocabulary& words : {english(), korean(), japanese()}) {
            for (const auto& [section, phrases] : words.headings) {
                for (const std::string& phrase : expanded(phrases))
                    headings[replace_all(phrase, " ", "")] = section;
            }
            for (const auto& [cue, phrases] : words.cues) add(phrases, {.cue = cue});
            int number = 0;
            for (const std::string& word : split(words.numbers, '|')) add(word, {.number = number++});
            int zeros = 3;
            for (const std::string& word : split(words.thousands, '|')) add(word, {.zeros = zeros++});
            copy.emplace_back(words.copy);
        }
    }

    void add(const std::string& phrases, Phrase meaning) {
        for (const std::string& phrase : expanded(phrases)) {
            if (phrase.empty()) continue;
            Entry entry{phrase, meaning, phrase.starts_with('^'), phrase.ends_with('$')};
            std::erase_if(entry.text, [](char letter) { return letter == '^' || letter == '$'; });
            entries[first_letter(entry.text)].push_back(entry);
        }
    }

    static std::string first_letter(std::string_view text) { return lowercase(take_character(text).bytes); }

    std::map<std::string, Section> headings;
    std::map<std::string, std::vector<Entry>> entries;  // by their first letter
    Strings copy;
};

const Dictionary& dictionary() {
    static const Dictionary words;
    return words;
}

}  // namespace

std::optional<Heading> heading_of(std::string_view text) {
    std::string letters;
    std::string digits;
    for (const char letter : lowercase(text)) {
        if (is_digit(letter)) digits += letter;
        if (is_letter(letter) || !is_ascii(letter)) letters += letter;
    }
    for (const std::string& word : dictionary().copy) {
        while (letters.ends_with(word)) letters.resize(letters.size() - word.size());
    }
    const auto found = dictionary().headings.find(letters);
    // "Subtask 2" is a part of the section on subtasks.
    if (found == dictionary().headings.end() || digits.size() > 3 ||
        (found->second == Section::subtasks && !digits.empty()))
        return std::nullopt;
    return Heading{found->second, static_cast<int>(parse_integer(digits).value_or(0))};
}

bool is_copy_button(std::string_view text) {
    return contains(dictionary().copy, lowercase(trim(text)));
}

Phrase phrase_at(std::string_view text, std::size_t at) {
    Phrase longest;
    const auto alike = dictionary().entries.find(Dictionary::first_letter(text.substr(at)));
    if (alike == dictionary().entries.end()) return longest;
    for (const Entry& entry : alike->second) {
        if (const std::size_t length = entry.length_at(text, at); length > longest.length) {
            longest = entry.meaning;
            longest.length = length;
        }
    }
    return longest;
}

}  // namespace grader::statement
