// A statement's text as sentences of tokens, in which phrases are cues and formulas are terms.
#pragma once

#include "statement/page/sections.hpp"
#include "statement/text/term.hpp"

namespace grader::statement {

struct Token {
    enum class Type : std::uint8_t { word, cue, term, sign, quoted };

    Type type = Type::word;
    std::string text;
    Cue cue = Cue::none;
    Term term;
    std::vector<Token> inner;  // of what is quoted
    bool after_space = false;
    bool is_marked = false;   // as a formula
    bool is_spelled = false;  // a number, in letters

    Index chain = none;    // that it is part of
    Index line = none;     // of the input, that the text is describing here
    bool is_used = false;  // by the format or by a fact

    bool is_sign(std::string_view sign) const { return type == Type::sign && text == sign; }
    bool is_term() const { return type == Type::term; }
    bool is_quoted_letter() const { return type == Type::quoted && text.size() == 1; }
    bool is_name() const { return is_term() && term.is_name(); }
    bool is_number() const { return is_term() && term.type == Term::Type::number; }
    bool is_filler() const { return cue == Cue::filler || cue == Cue::subject; }
    bool is_any(std::initializer_list<Cue> cues) const { return contains(cues, cue); }
};
using Tokens = std::vector<Token>;

// 1 <= a, b <= n has three groups of terms, and two signs.
struct Chain {
    std::vector<std::vector<Term>> groups;
    Strings signs;
    Index first = 0;  // among the tokens
    Index end = 0;
};

struct Sentence {
    std::string text;  // to quote
    Section section = Section::story;
    Passage::Kind kind = Passage::Kind::paragraph;
    bool starts_passage = false;
    Tokens tokens;
    std::vector<Chain> chains;
    bool is_format = false;  // a line of names that shows a line of the input

    // Beyond the ends there are empty words.
    const Token& at(Index index) const;
    bool has(Cue cue) const { return contains_by(tokens, &Token::cue, cue); }

    bool is_about_input() const {
        return section == Section::input || section == Section::constraints || section == Section::subtasks ||
               (section <= Section::output && has(Cue::guarantee));
    }

    // Whether it has this text as a token, quoted or not.
    bool mentions(const std::string& word) const { return contains_by(tokens, &Token::text, word); }
};
using Sentences = std::vector<Sentence>;

// Those of every section but the samples' and the notes, in the order of Section. Adds to the sections'
// doubts.
Sentences sentences_of(Sections& sections);

// The steps of that. Among `names`, a word is a name even where nothing else says so.
Tokens tokens_of(std::string_view plain, const Strings& names);
Tokens with_terms(const Tokens& tokens);
void find_chains(Sentence& sentence, Strings& bounded);

// A term such as N-1 from a subscript; a name if it is none.
Term term_in(std::string_view subscript);

}  // namespace grader::statement
