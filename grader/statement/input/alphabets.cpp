// Facts about a word: its letters, or the few words that it may be.
#include <algorithm>

#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

using Letters = std::bitset<128>;

Letters letters_between(char first, char last) {
    Letters letters;
    for (int letter = std::max<int>(first, ' '); letter <= std::min<int>(last, '~'); ++letter)
        letters.set(static_cast<Index>(letter));
    return letters;
}

Letters letters_in(std::string_view text) {
    Letters letters;
    for (const char letter : text) letters |= letters_between(letter, letter);
    return letters;
}

std::string text_of_letters(Letters letters) {
    std::string text;
    for (const char* range : {"a-z", "A-Z", "0-9"}) {
        const Letters all = letters_between(range[0], range[2]);
        if ((letters & all) != all) continue;
        text += range;
        letters &= ~all;
    }
    for (char letter = ' '; letter <= '~'; ++letter) {
        if (letters[static_cast<Index>(letter)])
            text +=
                contains(std::string_view("\\]-"), letter) ? std::string{'\\', letter} : std::string{letter};
    }
    return "[" + text + "]";
}

// What some sentences say of letters.
struct Said {
    void add(const Sentence& sentence, Index index, const Letters& seen,
             const std::function<bool(const Token&)>& is_variable) {
        const Said before = *this;
        const auto is_single = [&](const Token& token) {
            const bool is_bare = token.chain == none && !token.is_used && !is_variable(token) &&
                                 (token.is_term() || (token.type == Token::Type::sign && token.after_space) ||
                                  token.text == "A");
            return token.text.size() == 1 && (token.type == Token::Type::quoted || is_bare);
        };
        const auto is_seen = [&](const Token& token) {
            return is_single(token) && (letters_in(token.text) & seen).any();
        };
        for (Index at = 0; at < sentence.tokens.size(); ++at) {
            const Token& token = sentence.at(at);
            if (token.cue == Cue::lowercase) classes |= letters_between('a', 'z');
            if (token.cue == Cue::uppercase) classes |= letters_between('A', 'Z');
            if (token.cue == Cue::digits) classes |= letters_between('0', '9');
            if (token.cue == Cue::binary) listed |= letters_in("01");
            has_letters = has_letters || token.cue == Cue::letters;
            // A letter without quotes must be in the samples, or in a list with one that is.
            const auto is_listed = [&](Index gap, Index other) {
                return (sentence.at(gap).is_sign(",") || sentence.at(gap).is_any({Cue::also, Cue::either})) &&
                       is_seen(sentence.at(other));
            };
            if (is_single(token) && (token.type == Token::Type::quoted || is_seen(token) ||
                                     (token.type != Token::Type::sign &&
                                      (is_listed(at - 1, at - 2) || is_listed(at + 1, at + 2)))))
                listed |= letters_in(token.text);
            const bool is_range = (token.is_any({Cue::to, Cue::up_to}) || token.is_sign("-") ||
                                   token.is_sign("~") || token.is_sign("...") || token.is_sign("—"));
            const Token& first = sentence.at(at - 1);
            const Token& last = sentence.at(at + 1);
            if (is_range && first.text.size() == 1 && last.text.size() == 1 &&
                is_identifier_letter(first.text[0]) && (first.text[0] & 0x60) == (last.text[0] & 0x60) &&
                !is_variable(last) && first.chain == none)
                listed |= letters_between(first.text[0], last.text[0]);
        }
        if (listed != before.listed || classes != before.classes || has_letters != before.has_letters)
            sentences.push_back(index);
    }

    // A list that has every letter of the samples is the whole alphabet: "the capital letters A and B".
    Letters alphabet(const Letters& seen) const {
        if ((listed & seen) == seen && listed.count() > 1 && seen.any()) return listed;
        const Letters both_cases = letters_between('a', 'z') | letters_between('A', 'Z');
        const Letters said =
            listed | classes | (has_letters && (classes & both_cases).none() ? both_cases : Letters());
        // Signs are named in words, such as "underscores".
        return said.none() ? said : said | (seen & ~both_cases & ~letters_between('0', '9'));
    }

    Letters listed;
    Letters classes;
    bool has_letters = false;
    std::vector<Index> sentences;
};

}  // namespace

void FactReader::read_word(Index variable) {
    const spec::Column& column = format_.column(variable);
    const Variable& word = format_.variables[variable];
    index_ = word.item.sentence;
    if (const auto length =
            word.item.count && !column.is_array ? resolved(*word.item.count, none) : std::nullopt) {
        for (const Fact::Type side : {Fact::Type::low, Fact::Type::high})
            add({side, variable, "", *length, true});
    }
    Strings cells;
    for (const spec::Cell& cell : column.cells) {
        if (cells.size() < 1000) add_new(cells, std::string(cell.text));
    }
    const Letters seen = letters_in(join(cells, ""));
    const auto is_variable = [&](const Token& token) {
        return token.is_name() && !named(token.term).empty();
    };
    const auto is_about_it = [&](const Sentence& sentence) {
        Variables words;
        for (const Token& token : sentence.tokens) {
            for (const Term* name : token.is_term() ? names_in(token.term) : std::vector<const Term*>())
                append(words, filtered(named(*name), [&](Index i) { return format_.is_word(i); }));
        }
        const Index line = sentence.tokens.empty() ? none : sentence.tokens.back().line;
        const bool brings_another = std::ranges::any_of(format_.variables, [&](const Variable& other) {
            return other.form == Variable::Form::word && other.line == line && other.line != word.line &&
                   sentence.has(Cue::next_line);
        });
        return words.empty() ? !brings_another : contains(words, variable);
    };
    const auto add_for = [&](const std::vector<Index>& sources, Fact::Type type, const std::string& text) {
        for (const Index source : sources) {
            index_ = source;
            add({type, variable, text});
            for (Token& token : sentence().tokens) token.is_used = token.is_used || token.cue == Cue::hint;
        }
    };

    Said said;
    Strings choices;
    std::vector<Index> choice_sentences;
    // The sentences about it come first, then the rest of the input's, and then the story.
    for (const int round : {0, 1, 2}) {
        const bool is_story = round == 2;
        for (Index i = 0; i < sentences_.size() && sentences_[i].section <= Section::constraints; ++i) {
            const Sentence& sentence = sentences_[i];
            if ((sentence.section == Section::story) != is_story || sentence.is_format ||
                (!is_story && is_about_it(sentence) != (round == 0)))
                continue;
            Sentence quotes{.tokens = filtered(sentence.tokens, [](const Token& token) {
                                return token.type == Token::Type::quoted || token.type == Token::Type::cue;
                            })};
            said.add(is_story && !sentence.has(Cue::consists) ? quotes : sentence, i, seen, is_variable);
            if (std::ranges::none_of(cells, [&](const std::string& cell) {
                    return cell.size() > 1 && sentence.mentions(cell);
                }))
                continue;
            choice_sentences.push_back(i);
            for (const Token& token : sentence.tokens) {
                if ((token.type == Token::Type::quoted && !contains(token.text, ' ')) ||
                    contains(cells, token.text))
                    add_new(choices, token.text);
            }
        }
        const Letters alphabet = said.alphabet(seen);
        const auto is_choice = [&](const std::string& cell) { return contains(choices, cell); };
        const Strings others =
            filtered(cells, [&](const std::string& cell) { return (letters_in(cell) & ~alphabet).any(); });
        if (choices.size() > 1 && std::ranges::all_of(cells, is_choice) && !has(Fact::Type::high, variable) &&
            (said.classes.none() || !others.empty()))
            return add_for(choice_sentences, Fact::Type::values,
                           "(" + join(transformed(choices, spec::as_literal), "|") + ")");
        const bool has_line_to_itself =
            format_.step_of(variable).singles == 1 && !format_.step_of(variable).array;
        const bool has_keyword = others.size() == 1 && others.size() < cells.size() && is_choice(others[0]) &&
                                 has_line_to_itself && column.is_many;
        if (alphabet.none() || (!others.empty() && !has_keyword)) continue;
        add_for(said.sentences, Fact::Type::letters, text_of_letters(alphabet));
        if (has_keyword) add_for({said.sentences[0]}, Fact::Type::keyword, others[0]);
        return;
    }
}

}  // namespace grader::statement
