#include <algorithm>
#include <utility>

#include "base/printable.hpp"
#include "statement/text/sentence.hpp"

namespace grader::statement {
namespace {

bool is_operator(const Token& token) {
    return token.type == Token::Type::sign &&
           contains(Strings{"<", "<=", ">", ">=", "=", "!=", "+", "*", "^", "|", "∈"}, token.text);
}

class Scanner {
public:
    Scanner(std::string_view text, const Strings& names, bool is_quoted)
        : text_(text), names_(names), is_quoted_(is_quoted) {}

    Tokens scan() {
        while (at_ < text_.size()) {
            if (text_[at_] == '$' || is_space(text_[at_])) {
                after_space_ = after_space_ || text_[at_] != '$';
                is_marked_ = is_marked_ != (text_[at_++] == '$');
            } else if (!scan_quoted() && !scan_phrase()) {
                is_digit(text_[at_])    ? scan_number()
                : is_letter(text_[at_]) ? scan_identifier()
                                        : scan_sign();
            }
        }
        for (Index i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i].type == Token::Type::word && is_letter(tokens_[i].text[0]) && is_name(i))
                tokens_[i].type = Token::Type::term;
        }
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    std::string take(std::size_t length) {
        std::string taken(text_.substr(at_, length));
        at_ += taken.size();
        return taken;
    }

    std::string take_while(bool (*is_wanted)(char)) {
        std::size_t length = 0;
        while (is_wanted(peek(length))) ++length;
        return take(length);
    }

    Token& add(Token::Type type, std::string text) {
        return tokens_.emplace_back(Token{.type = type,
                                          .text = std::move(text),
                                          .after_space = std::exchange(after_space_, false),
                                          .is_marked = is_marked_});
    }

    bool scan_quoted() {
        constexpr std::size_t longest = 80;
        const char quote = peek();
        if (!contains(std::string_view("\"'`"), quote) || is_quoted_) return false;
        if (quote == '\'' && at_ > 0 &&
            (is_identifier_letter(text_[at_ - 1]) || (text_[at_ - 1] == '$' && !is_marked_)))
            return false;
        std::size_t end = text_.substr(at_, longest).find(quote, peek(1) == quote && quote != '\'' ? 1 : 2);
        if (quote == '`' && peek(2) == '\'') end = 2;
        if (end == none) return false;
        const std::string whole = take(end + 1);
        std::string content = whole.substr(1, end - 1);
        for (const char* mark : {"$", "`"})
            content = content.size() > 1 ? replace_all(content, mark, "") : content;
        if (content.size() > 2 && content.front() == content.back() &&
            (content[0] == '"' || content[0] == '\''))
            content = content.substr(1, content.size() - 2);
        add(Token::Type::quoted, content).inner =
            with_terms(Scanner(replace_all(whole.substr(1, end - 1), "`", ""), names_, true).scan());
        return true;
    }

    bool scan_phrase() {
        const Phrase phrase = is_marked_ && (peek() & 0x80) == 0 ? Phrase{} : phrase_at(text_, at_);
        const bool follows_number = !tokens_.empty() && tokens_.back().is_number();
        if (phrase.length == 0 || peek(phrase.length) == '_' || (phrase.zeros > 0 && !follows_number))
            return false;
        const std::string text = take(phrase.length);
        if (phrase.zeros > 0) {
            tokens_.back().term =
                number_term(interval_of(tokens_.back().term).low * std::pow(10.0L, phrase.zeros));
        } else if (phrase.number >= 0) {
            add(Token::Type::term, text).term = number_term(phrase.number);
            tokens_.back().is_spelled = true;
        } else {
            add(Token::Type::cue, text).cue = phrase.cue;
        }
        return true;
    }

    void scan_number() {
        const auto take_digits = [&] { return take_while([](char letter) { return is_digit(letter); }); };
        std::string digits = take_digits();
        const bool can_group = digits.size() <= 3;
        while (can_group && peek() == ',' && is_digit(peek(1)) && is_digit(peek(2)) && is_digit(peek(3)) &&
               !is_digit(peek(4)))
            digits += take(4).substr(1);
        for (const char mark : {'.', 'e'}) {
            const bool has_sign = mark == 'e' && peek(1) == '-';
            if (peek() != mark || !is_digit(peek(has_sign ? 2 : 1))) continue;
            digits += take(has_sign ? 2 : 1);
            digits += take_digits();
        }
        add(Token::Type::term, digits).term = {.text = digits};
    }

    std::string take_subscript() {
        std::size_t dollars = 0;
        while (peek(dollars) == '$') ++dollars;
        std::string subscript;
        if (peek(dollars) == '_' && (peek(dollars + 1) == '{' || is_identifier_letter(peek(dollars + 1)))) {
            is_marked_ = is_marked_ != (dollars % 2 == 1);
            take(dollars + 1);
            if (peek() != '{')
                return is_digit(peek()) ? take_while([](char letter) { return is_digit(letter); })
                                        : take_while(is_letter);
            for (int depth = 0; peek() != '\0' && (depth > 0 || subscript.empty()); subscript += take(1))
                depth += peek() == '{' ? 1 : peek() == '}' ? -1 : 0;
        }
        while (peek() == '[' && text_.substr(at_, 8).find(']') != none &&
               !contains(text_.substr(at_, 4), '.'))
            subscript += (subscript.empty() ? "" : ",") + take(text_.find(']', at_) - at_ + 1);
        std::erase_if(subscript, [](char letter) { return contains(std::string_view("{}[]$ _"), letter); });
        return subscript;
    }

    // Pasted text has lost its subscripts: a1, ai, an.
    void scan_identifier() {
        Term name{Term::Type::name, take_while(is_letter)};
        const std::string word = name.text;
        const std::string digits = take_while([](char letter) { return is_digit(letter); });
        name.subscript = take_subscript();
        const std::string stem = word.substr(0, word.size() - 1);
        const auto is_near = [&](const auto& holds) {
            return std::any_of(tokens_.end() - std::min<std::ptrdiff_t>(std::ssize(tokens_), 3),
                               tokens_.end(), holds);
        };
        const bool has_stem = contains(stems_, stem) || contains(names_, stem + "1");
        const bool ends_run = has_stem && (trim(text_) == word ||
                                           is_near([](const Token& token) { return token.is_sign("..."); }));
        const bool is_indexed = is_index(word.substr(stem.size())) && (stem.size() == 1 || has_stem);
        if (!digits.empty()) {
            name.subscript = digits + (name.subscript.empty() ? "" : "," + name.subscript);
            add_new(stems_, word);
        } else if (name.subscript.empty() && (ends_run || is_indexed)) {
            name = {Term::Type::name, stem, word.substr(stem.size())};
        } else if (name.subscript.empty() && word.size() == 3 && word.ends_with("ij")) {
            name = {Term::Type::name, word.substr(0, 1), "i,j"};
        }
        add(name.subscript.empty() ? Token::Type::word : Token::Type::term, word + digits).term = name;
    }

    void scan_sign() {
        if ((peek() & 0x80) != 0) {
            std::string_view rest = text_.substr(at_);
            const Character character = take_character(rest);
            const bool is_sign = character.code >= 0x2000 && character.code < 0x3040;
            has_other_script_ = has_other_script_ || character.code >= 0x3040;
            if (is_sign || after_space_ || tokens_.empty() || tokens_.back().type != Token::Type::word ||
                is_letter(tokens_.back().text[0]))
                add(is_sign ? Token::Type::sign : Token::Type::word, "");
            tokens_.back().text += take(character.bytes.size());
        } else if (peek() == '.' &&
                   (peek(1) == '.' || (peek(1) == ' ' && peek(2) == '.' && peek(4) == '.')) &&
                   (after_space_ || peek(2) == '.' || !is_space(peek(2)))) {
            while (peek() == '.' || (peek() == ' ' && peek(1) == '.')) ++at_;
            add(Token::Type::sign, "...");
        } else {
            const bool is_pair = contains(std::string_view("<>!="), peek()) && peek(1) == '=';
            add(Token::Type::sign, replace_all(take(is_pair ? 2 : 1), "==", "="));
        }
    }

    // "a" and "I" are English too.
    bool is_name(Index index) const {
        const Token& token = tokens_[index];
        const Token nothing;
        const Token& before = index > 0 ? tokens_[index - 1] : nothing;
        const Token& after = index + 1 < tokens_.size() ? tokens_[index + 1] : nothing;
        if (token.is_marked || has_other_script_ || is_quoted_ ||
            (is_operator(after) && !(after.is_sign("|") && after.after_space)))
            return true;
        if (is_operator(before) && !before.is_sign("|")) return true;
        if (token.text != "a" && token.text != "A" && token.text != "I")
            return token.text.size() == 1 ? !before.is_sign("'")
                                          : contains(names_, token.text) && after.type == Token::Type::sign;
        const bool is_alone = after.text.empty() || (after.type == Token::Type::sign && after.text != "\"");
        const bool is_listed =
            after.is_any({Cue::also, Cue::either, Cue::filler, Cue::lines}) || after.is_name() ||
            (after.type == Token::Type::word && after.text.size() == 1 && index + 2 >= tokens_.size());
        return is_alone || is_listed ||
               std::ranges::all_of(tokens_, [](const Token& one) { return one.text.size() <= 2; });
    }

    std::string_view text_;
    const Strings& names_;
    bool is_quoted_;
    std::size_t at_ = 0;
    Tokens tokens_;
    Strings stems_;  // of names such as a1
    bool after_space_ = true;
    bool is_marked_ = false;
    bool has_other_script_ = false;  // so that Latin letters are names
};

}  // namespace

Tokens tokens_of(std::string_view plain, const Strings& names) {
    return Scanner(plain, names, false).scan();
}

Term term_in(std::string_view subscript) {
    const Tokens tokens = with_terms(Scanner("$" + std::string(subscript), {}, true).scan());
    return tokens.size() == 1 && tokens[0].is_term() ? tokens[0].term
                                                     : Term{Term::Type::name, std::string(subscript)};
}

}  // namespace grader::statement
