#include "statement/text/sentence.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/printable.hpp"
#include "statement/text/notation.hpp"

namespace grader::statement {
namespace {

using Kind = Passage::Kind;

constexpr std::size_t max_text_size = 100'000;
constexpr std::size_t longest_sentence = 2000;

bool has_words(std::string_view text) {
    text = text.substr(0, longest_sentence);
    const auto is_word = [](const std::string& word) {
        return word.size() > 1 && std::ranges::all_of(word, is_letter);
    };
    return std::ranges::count_if(split_words(text), is_word) > 1 ||
           std::ranges::any_of(text, [](char letter) { return static_cast<unsigned char>(letter) >= 0xe3; });
}

// Code has a passage for each line. A browser breaks pasted lines around formulas.
Page plain_passages(const Page& page) {
    Page plain;
    for (const Passage& passage : page) {
        for (const std::string& line :
             passage.kind == Kind::code ? split_lines(passage.text) : Strings{passage.text}) {
            const std::string text = plain_notation(line);
            const std::string_view before =
                plain.empty() || plain.back().kind != Kind::line ? "" : trim(plain.back().text);
            const bool is_open = !before.empty() && !contains(std::string_view(".:"), before.back()) &&
                                 has_words(plain.back().text);
            const bool goes_on = !trim(text).empty() && is_open &&
                                 (contains(std::string_view(" ),.-"), text[0]) ||
                                  plain.back().text.ends_with(' ') || before.ends_with('(') ||
                                  (text[0] >= 'a' && text[0] <= 'z' && text.size() > 1 &&
                                   is_letter(text[1]) && has_words(text)));
            if (goes_on && !text.starts_with("- ")) {
                plain.back().text += " " + text;
            } else {
                plain.push_back({passage.kind, text});
            }
        }
    }
    return plain;
}

// A bracket of bounds after the full stop belongs to the sentence before it.
Strings split_sentences(const std::string& text) {
    Strings sentences{""};
    int depth = 0;
    bool is_marked = false;
    bool is_over = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (is_over && depth <= 0 && letter != ' ' && !text.substr(i, 2).starts_with('(') &&
            text.substr(i, 2) != "$(" && !(is_marked && letter == '$')) {
            sentences.emplace_back();
            is_over = false;
            depth = 0;
        }
        sentences.back() += letter;
        is_marked = is_marked != (letter == '$');
        const bool is_quoted = i > 0 && contains(std::string_view("'\"`"), text[i - 1]) &&
                               i + 1 < text.size() && text[i + 1] == text[i - 1];
        if (!is_quoted && is_over) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        const bool is_stop = (letter == '.' || letter == '?') && i > 1 && !is_marked && !is_quoted &&
                             text[i - 1] != ' ' && text[i - 1] != '.' && text[i - 2] != '.' &&
                             text.substr(i - 1, 5) != "i. e." && (i < 4 || text.substr(i - 4, 5) != "i. e.");
        is_over = is_over || (is_stop && ((text[i - 1] & 0x80) != 0 || text[i + 1] == ' ') &&
                              !is_number(sentences.back().substr(0, sentences.back().size() - 1)));
    }
    return sentences;
}

std::string quotable(const std::string& plain) {
    std::string text = substitute(plain, {{"$", ""},
                                          {"⟨", "{"},
                                          {"⟩", "}"},
                                          {"•", ""},
                                          {"\"`", "\""},
                                          {"`\"", "\""},
                                          {"'`", "'"},
                                          {"`'", "'"}});
    for (std::size_t at = text.find('{'); at != none; at = text.find('{', at + 1)) {
        const std::size_t end = text.find_first_not_of("0123456789", at + 2);
        if (at > 0 && contains(std::string_view("_^"), text[at - 1]) && end != none && text[end] == '}')
            text.erase(end, 1).erase(at, 1);
    }
    return join(split_words(text), " ");
}

// Pasted text may have 105 for 10^5, a bound that nobody means. 230 may be 2^30, or itself.
void restore_powers(Tokens& tokens, Strings& doubts) {
    for (Index i = 0; i < tokens.size(); ++i) {
        const std::string digits = tokens[i].is_number() && !tokens[i].is_marked ? tokens[i].text : "";
        if (glob_matches("10[3-9]", digits) || glob_matches("101[0-8]", digits)) {
            tokens[i].term = operation("^", number_term(10), {.text = digits.substr(2)});
            add_new(doubts, "the pasted text has no exponents, so " + digits + " was read as " +
                                text_of(tokens[i].term));
        } else if (glob_matches("2[36][0-4]", digits) || digits == "220" || digits == "1019") {
            tokens.push_back({.type = Token::Type::cue, .cue = Cue::warning});
        } else if (digits == "10" && i + 2 < tokens.size() && tokens[i + 1].is_sign("-") &&
                   tokens[i + 2].is_number()) {
            tokens.insert(tokens.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                          {.type = Token::Type::sign, .text = "^"});
        }
    }
}

}  // namespace

const Token& Sentence::at(Index index) const {
    static const Token nothing;
    return index < tokens.size() ? tokens[index] : nothing;
}

Sentences sentences_of(Sections& sections) {
    Sentences sentences;
    Strings plain;
    std::size_t size = 0;
    bool has_exponents = false;
    for (const auto& [section, page] : sections.passages) {
        if (section >= Section::examples) continue;
        size += total_of(page, [](const Passage& passage) { return passage.text.size(); });
        if (size > max_text_size)
            refuse("it has more than " + format_count(max_text_size) + " bytes of text beside its samples");
        for (const Passage& passage : plain_passages(page)) {
            has_exponents = has_exponents || contains_text(passage.text, "10^") || passage.kind != Kind::line;
            const bool is_whole = passage.kind == Kind::code || section == Section::subtasks;
            bool is_first = true;
            for (const std::string& text : is_whole ? Strings{passage.text} : split_sentences(passage.text)) {
                if (trim(text).empty()) continue;
                sentences.push_back({quotable(clip(text, longest_sentence)), section, passage.kind,
                                     std::exchange(is_first, false)});
                plain.push_back(
                    clip(passage.kind == Kind::code && section == Section::input && !has_words(text)
                             ? "$" + replace_all(text, "$", "")
                             : text,
                         longest_sentence));
            }
        }
    }
    // Some pages have the input's section within the story too.
    std::set<std::string> elsewhere;
    for (const Sentence& sentence : sentences) {
        if (sentence.section != Section::story) elsewhere.insert(sentence.text);
    }
    for (Index i = 0; i < sentences.size() && sentences[i].section == Section::story; ++i) {
        if (elsewhere.contains(sentences[i].text)) plain[i].clear();
    }
    Strings names;
    for (Index i = 0; i < sentences.size(); ++i) {
        for (const Token& token : tokens_of(plain[i], {})) {
            const bool is_sure = sentences[i].section != Section::story || !token.term.subscript.empty();
            if (token.is_name() && is_sure && names.size() < 200) add_new(names, token.text);
        }
    }
    Strings bounded;
    for (Index i = 0; i < sentences.size(); ++i) {
        Tokens tokens = tokens_of(plain[i], names);
        if (!has_exponents && sentences[i].section != Section::story) restore_powers(tokens, sections.doubts);
        sentences[i].tokens = with_terms(tokens);
        if (plain[i].size() > longest_sentence)
            sentences[i].tokens.push_back({.type = Token::Type::cue, .cue = Cue::warning});
        if (i > 0 && sentences[i].section != sentences[i - 1].section &&
            sentences[i].section != Section::constraints)
            bounded.clear();
        find_chains(sentences[i], bounded);
    }
    return sentences;
}

}  // namespace grader::statement
