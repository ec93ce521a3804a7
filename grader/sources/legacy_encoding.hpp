// Sources that are not UTF-8.
#pragma once

#include "base/text.hpp"

namespace grader::sources {

// The encoding in which the text reads most like a language: CP949, Shift_JIS, GBK, Big5, CP1251 or Latin-1.
std::string guess_encoding(std::string_view text);

// Empty if the text is not valid in the encoding.
std::string decode(std::string_view text, const std::string& encoding);

// For C and C++, whose literals mean exactly their bytes. The second byte of a character may be that of a
// backslash, which would start an escape, or join the next line to a comment.
std::string guard_backslashes(const std::string& text, const std::string& encoding);

}  // namespace grader::sources
