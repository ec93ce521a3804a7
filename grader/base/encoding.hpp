// Text as editors save it, turned into UTF-8 with LF line ends.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/data.hpp"

namespace grader {

// What clean_text() found and put right.
struct Repairs {
    bool byte_order_mark = false;
    bool wide_encoding = false;  // UTF-16 or UTF-32
    bool line_ends = false;
    bool last_newline = false;
    bool undecodable = false;  // marked as a wide encoding, but not valid in it: the result is incomplete

    bool any() const { return byte_order_mark || wide_encoding || line_ends || last_newline; }
    std::string describe() const;
};

enum class LastNewline : std::uint8_t { add, leave };

// Streams the clean form of `raw` to `write`. Bytes that are not UTF-8 pass through unchanged.
Repairs clean_text(const Data& raw, const std::function<void(std::string_view)>& write,
                   LastNewline missing = LastNewline::add);

// Nothing if the text is undecodable.
std::optional<std::string> clean_text(std::string raw);

struct DecodedText {
    std::string text;      // in UTF-8
    std::string bytes;     // as clean_text() gives them
    std::string encoding;  // of those bytes; empty if they are UTF-8
    bool is_guess = false;
};

// Cleans the text and decodes it: as Unicode if it is that, else in the `stated` encoding if it is valid in
// that, else in the likeliest one. A guess can be wrong, so the user must get its note_on_guess().
DecodedText decode_text(const std::string& raw, const std::string& stated,
                        LastNewline missing = LastNewline::add);
std::string note_on_guess(const std::string& file, const std::string& encoding);

// Empty data lacks none.
bool lacks_last_newline(const Data& data);
Data with_last_newline(const Data& data);

// Nothing if `text` is not valid in `encoding`, which is a name that iconv knows.
std::optional<std::string> to_utf8(std::string_view text, const std::string& encoding);

bool is_encoding(const std::string& name);
constexpr std::string_view encoding_examples = "an encoding such as CP949, Shift_JIS, GBK, Big5 or CP1251";

}  // namespace grader
