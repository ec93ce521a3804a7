#include "model/statement_files.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/printable.hpp"

namespace grader {
namespace {

// Empty if the name has none.
std::string stated_language(const Path& file) {
    const std::string code = file.stem().extension();
    if (glob_matches(".[a-z][a-z]", code) || glob_matches(".[a-z][a-z]-[A-Z][A-Z]", code))
        return code.substr(1);
    const std::string name = file.stem() == "problem" ? file.parent_path().filename() : file.stem();
    const auto* found =
        find_by(spoken_languages(), &SpokenLanguage::name, name == "testo" ? "italian" : name);
    return found != nullptr ? found->code : "";
}

// A few words in another script, such as a name, do not decide.
std::string language_by_letters(std::string_view text) {
    std::size_t latin = 0;
    std::size_t hangul = 0;
    std::size_t kana = 0;
    while (!text.empty()) {
        const Character letter = take_character(text);
        latin += is_letter(letter.bytes.front()) ? 1U : 0U;
        hangul += letter.code >= 0xAC00 && letter.code <= 0xD7A3 ? 1U : 0U;
        kana += letter.code >= 0x3041 && letter.code <= 0x30FF ? 1U : 0U;
    }
    if (std::max(hangul, kana) * 8 <= latin) return "en";
    return hangul > kana ? "ko" : "ja";
}

}  // namespace

const std::vector<SpokenLanguage>& spoken_languages() {
    static const auto all = transformed(
        split_words(
            "afrikaans:af arabic:ar armenian:hy azerbaijani:az belarusian:be bengali:bn bosnian:bs "
            "bulgarian:bg catalan:ca chinese:zh croatian:hr czech:cs danish:da dutch:nl english:en "
            "estonian:et finnish:fi french:fr georgian:ka german:de greek:el hebrew:he hindi:hi "
            "hungarian:hu icelandic:is indonesian:id irish:ga italian:it japanese:ja kazakh:kk korean:ko "
            "kyrgyz:ky latvian:lv lithuanian:lt luxembourgish:lb macedonian:mk malay:ms mongolian:mn "
            "norwegian:no persian:fa polish:pl portuguese:pt romanian:ro russian:ru serbian:sr sinhala:si "
            "slovak:sk slovene:sl slovenian:sl spanish:es swedish:sv tajik:tg tamil:ta thai:th turkish:tr "
            "turkmen:tk ukrainian:uk urdu:ur uzbek:uz vietnamese:vi "),
        [](const std::string& pair) {
            return SpokenLanguage{split(pair, ':')[0], split(pair, ':')[1]};
        });
    return all;
}

bool is_markdown(const Path& file) {
    return contains(Strings{".md", ".markdown"}, lowercase_extension(file));
}

std::string statement_language(const Path& file) {
    if (std::string stated = stated_language(file); !stated.empty()) return stated;
    return is_markdown(file) && !why_unreadable(file, mib)
               ? language_by_letters(decode_text(read_file(file), "").text)
               : "en";
}

bool is_translation(const Path& file, const Path& main) {
    return file.stem() == main.stem() || !stated_language(file).empty();
}

std::vector<Path> markdown_statements(const Problem& problem) {
    std::vector<Path> files;
    for (const Path& file : problem.authoring.statements) {
        if (is_markdown(file) && is_translation(file, problem.authoring.statements.front()) &&
            !contains_by(files, statement_language, statement_language(file)))
            files.push_back(file);
    }
    return files;
}

std::string with_constants(const Problem& problem, std::string text) {
    Substitutions constants = problem.rules.constants;
    for (const auto& [name, value] : problem.rules.constants)
        constants.emplace_back("\\constant" + name.substr(1, name.size() - 2), value);
    return substitute(std::move(text), constants);
}

std::map<std::string, Path> sample_stand_ins(const Problem& problem, const TestCase& test) {
    std::map<std::string, Path> files;
    if (!problem.origin.is_package() || test.input.extension() != ".in") return files;
    for (const char* extension :
         {".interaction", ".out", ".in.statement", ".ans.statement", ".in.download", ".ans.download"}) {
        const Path file = Path(test.input).replace_extension().concat(extension);
        if (is_file(file) && is_within(real_path(file), problem.origin.folder)) files[extension] = file;
    }
    return files;
}

Path written_dialogue(const Problem& problem, const TestCase& test) {
    if (problem.origin.is_package()) return sample_stand_ins(problem, test)[".interaction"];
    const Path file = Path(test.input).replace_extension(".interaction");
    return !test.input.empty() && is_file(file) ? file : Path();
}

}  // namespace grader
