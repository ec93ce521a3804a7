#include "classwork/names.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/printable.hpp"

namespace grader::classwork {
namespace {

enum class LetterKind : std::uint8_t { none, digit, lower, upper, caseless };

LetterKind kind_of_letter(std::int32_t code) {
    switch (utf8proc_category(code)) {
        case UTF8PROC_CATEGORY_ND: return LetterKind::digit;
        case UTF8PROC_CATEGORY_LL: return LetterKind::lower;
        case UTF8PROC_CATEGORY_LU:
        case UTF8PROC_CATEGORY_LT: return LetterKind::upper;
        case UTF8PROC_CATEGORY_LO:
        case UTF8PROC_CATEGORY_LM:
        case UTF8PROC_CATEGORY_MN:
        case UTF8PROC_CATEGORY_MC: return LetterKind::caseless;
        default: return LetterKind::none;
    }
}

// Calls `visit` with the kind and the lower case of each character.
void for_each_letter(std::string_view name, const auto& visit) {
    const std::string text = composed(name);
    for (std::string_view rest = text; !rest.empty();) {
        const std::int32_t code = take_character(rest).code;
        std::uint8_t bytes[4];
        const auto size = utf8proc_encode_char(utf8proc_tolower(code), bytes);
        visit(kind_of_letter(code), std::string(bytes, bytes + size));
    }
}

}  // namespace

std::string composed(std::string_view name, const std::string& encoding) {
    std::string text(name);
    if (!is_utf8(text)) text = decode_text(text, encoding, LastNewline::leave).text;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> normal(
        utf8proc_NFC(reinterpret_cast<const std::uint8_t*>(text.c_str())), ::free);
    return normal ? reinterpret_cast<const char*>(normal.get()) : text;
}

std::string FileNameDecoder::decode(const std::string& name) {
    if (is_utf8(name)) return composed(name);
    const DecodedText decoded = decode_text(name, encoding, LastNewline::leave);
    if (decoded.is_guess && guesses.insert(decoded.encoding).second)
        notes.push_back(note_on_guess(place + ": the name " + in_quotes(decoded.text), decoded.encoding));
    return composed(decoded.text);
}

std::string name_key(std::string_view name) {
    std::string key;
    for_each_letter(name, [&](LetterKind kind, const std::string& letter) {
        if (kind != LetterKind::none) key += letter;
    });
    return key;
}

Strings spellings_of(const std::string& name) {
    constexpr std::size_t longest_name = 200;
    constexpr std::size_t most_words = 8;
    if (name.size() > longest_name) return {};
    Strings keys;
    if (contains(name, '@')) keys.push_back(name_key(name.substr(0, name.find('@'))));
    Strings words = split_words(replace_all(name, ",", " "));
    for (std::string& word : words) word = name_key(word);
    for (std::size_t turn = 0; turn < (words.size() < most_words ? words.size() : 1); ++turn) {
        keys.push_back(join(words, ""));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    std::erase(keys, "");
    return keys;
}

Strings words_of(std::string_view name) {
    Strings words;
    LetterKind previous = LetterKind::none;
    for_each_letter(name, [&](LetterKind kind, const std::string& letter) {
        const bool continues =
            kind == previous || (previous == LetterKind::upper && kind == LetterKind::lower);
        previous = kind;
        if (kind == LetterKind::none) return;
        if (!continues) words.emplace_back();
        if (words.back() == "0") words.back().clear();
        words.back() += letter;
    });
    return words;
}

std::string as_file_name(std::string_view name) {
    std::string safe = clip(printable(name), 150);
    std::ranges::replace_if(
        safe, [](char letter) { return contains(std::string_view(R"(/\:;*?"<>|)"), letter); }, '_');
    return safe.empty() || safe.starts_with('.') || safe.starts_with('-') || as_cell_text(safe) != safe
               ? "_" + safe
               : safe;
}

std::string unused_file_name(std::string_view stem, const std::string& extension,
                             std::set<std::string>& taken) {
    std::string name = as_file_name(stem) + extension;
    for (int number = 2; !taken.insert(lowercase(name)).second; ++number)
        name = fmt::format("{} ({}){}", as_file_name(stem), number, extension);
    return name;
}

}  // namespace grader::classwork
