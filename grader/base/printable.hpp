// Users' bytes as text that is safe to show.
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace grader {

struct Character {
    std::string_view bytes;
    std::int32_t code;  // negative for an invalid byte
};

Character take_character(std::string_view& text);
bool is_utf8(std::string_view text);

// Valid UTF-8 on one line. Controls, invisible characters and invalid bytes become escapes such as \x1b.
std::string printable(std::string_view text);

// The same, but keeping newlines, and with tabs as spaces.
std::string printable_lines(std::string_view text);

// Terminal columns of printable text: Hangul takes two, a combining mark none.
std::size_t display_width(std::string_view text);

// At most `size` bytes, cut between characters, and "..." if that is not all.
std::string clip(std::string_view text, std::size_t size);

// In double quotes and clipped, for use within a message.
std::string in_quotes(std::string_view text);

// Quoted, if need be, for any POSIX shell.
std::string shell_word(const std::string& word);

// A printable line that a shell reads back as exactly these words.
std::string shell_command(const Strings& words);

}  // namespace grader
