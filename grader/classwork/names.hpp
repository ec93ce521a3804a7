// Names of people and files, as different systems spell them.
#pragma once

#include <set>

#include "base/text.hpp"

namespace grader::classwork {

// As composed UTF-8: macOS decomposes Hangul and accents, and Windows zips names in its local code page.
std::string composed(std::string_view name, const std::string& encoding = "");

// Composes the file names of one export, and notes the first name for which it guesses each encoding.
struct FileNameDecoder {
    std::string place;     // the export
    std::string encoding;  // as the user states it; may be empty
    Strings& notes;
    std::set<std::string> guesses;

    std::string decode(const std::string& name);
};

// Its letters and digits alone, in one case. "Kim, Minsu" gives "kimminsu", as Canvas has it.
std::string name_key(std::string_view name);

// The name keys that a person's name or address may have elsewhere: the family name may come first or last,
// and a login is the start of an address.
Strings spellings_of(const std::string& name);

// In one case, and numbers without leading zeros. "hw01_MaxSum" gives "hw", "1", "max", "sum".
Strings words_of(std::string_view name);

// Safe as the name of one file, on Windows too, and in a spreadsheet's cell.
std::string as_file_name(std::string_view name);

// The same, and numbered if `taken` has it in any letter case. It is then added to those.
std::string unused_file_name(std::string_view stem, const std::string& extension,
                             std::set<std::string>& taken);

}  // namespace grader::classwork
