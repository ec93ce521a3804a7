#include "base/printable.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>

namespace grader {
namespace {

bool is_visible(std::int32_t code) {
    if (code < 0x7f) return code >= ' ';
    if ((code & 0xfffe) == 0xfffe) return false;  // not allowed in XML
    const auto category = utf8proc_category(code);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

bool is_plain_in_shell(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           contains(std::string_view("_-+=/.,:@%"), letter);
}

std::string printable_shell_word(const std::string& word) {
    if (printable(word) == word) return shell_word(word);
    std::string escaped = "$'";
    for (const char letter : word) {
        escaped += is_plain_in_shell(letter) ? std::string(1, letter)
                                             : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
    return escaped + "'";
}

}  // namespace

Character take_character(std::string_view& text) {
    std::int32_t code = -1;
    const auto length = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    const Character character{text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1),
                              length > 0 ? code : -1};
    text.remove_prefix(character.bytes.size());
    return character;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text).code < 0) return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [bytes, code] = take_character(text);
        if (is_visible(code)) {
            result += bytes;
        } else if (code == '\n' || code == '\r' || code == '\t') {
            result += code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t";
        } else if (bytes.size() == 1) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
        } else {
            result += fmt::format("\\u{:04x}", code);
        }
    }
    return result;
}

std::string printable_lines(std::string_view text) {
    Strings lines = split(replace_all(text, "\t", "    "), '\n');
    for (std::string& line : lines) line = printable(line);
    return join(lines, "\n");
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const std::int32_t code = take_character(text).code;
        // macOS spells Hangul file names in parts; the vowel and the final join the initial's two columns.
        const bool joins_syllable = code >= 0x1160 && code <= 0x11ff;
        if (code >= 0 && !joins_syllable) width += static_cast<std::size_t>(utf8proc_charwidth(code));
    }
    return width;
}

std::string clip(std::string_view text, std::size_t size) {
    if (text.size() <= size) return std::string(text);
    std::string kept;
    for (Character next = take_character(text); kept.size() + next.bytes.size() <= size;
         next = take_character(text)) {
        kept += next.bytes;
    }
    return kept + "...";
}

std::string in_quotes(std::string_view text) {
    return "\"" + clip(text, 80) + "\"";
}

std::string shell_word(const std::string& word) {
    if (!word.empty() && std::ranges::all_of(word, is_plain_in_shell)) return word;
    return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string shell_command(const Strings& words) {
    Strings quoted;
    for (const std::string& word : words) quoted.push_back(printable_shell_word(word));
    return join(quoted, " ");
}

}  // namespace grader
