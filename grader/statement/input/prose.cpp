// Reads sentences such as "The next n lines contain two integers a and b" for the input's lines.
#include <algorithm>
#include <set>

#include "statement/input/outline.hpp"

namespace grader::statement {
namespace {

bool is_type(const Token& token) {
    return token.is_any(
        {Cue::integer, Cue::real, Cue::text, Cue::characters, Cue::letters, Cue::digits, Cue::pieces});
}

Cue type_of(const Token& token) {
    if (token.is_any({Cue::letters, Cue::digits})) return Cue::characters;
    return token.cue == Cue::pieces ? Cue::none : token.cue;
}

// A name may be spoken of before or after the line that it is on. Its best mention places it.
struct Mention {
    Item item;
    Index line = 0;
    Index order = 0;
    int merit = 0;
    bool is_length = false;  // of a text, which the input need not state
};

class ProseReader {
public:
    ProseReader(Sentences& sentences, Outline& outline) : sentences_(sentences), outline_(outline) {}

    void read() {
        start_line();
        for (index_ = 0; index_ < sentences_.size(); ++index_) {
            Sentence& sentence = sentences_[index_];
            if (sentence.section != Section::input || sentence.has(Cue::last_line)) continue;
            type_ = Cue::none;
            is_listing_ = false;
            count_.reset();
            for (Index at = 0; at < sentence.tokens.size(); ++at) {
                read_token(sentence, at);
                sentence.tokens[at].line = outline_.lines.size() - 1;
            }
        }
        place_mentions();
    }

private:
    Line& line() { return outline_.lines.back(); }

    void start_line() {
        if (outline_.lines.empty() || is_described_ || line().is_repeated) {
            outline_.lines.emplace_back();
            unnamed_.emplace_back();
        }
        unnamed_.back() = {.sentence = index_};
        is_described_ = false;
        type_ = Cue::none;
        count_.reset();
    }

    void read_token(Sentence& sentence, Index at) {
        Token& token = sentence.tokens[at];
        const Token& before = sentence.at(at - 1);
        if (token.is_any({Cue::next_line, Cue::lines, Cue::each_line}) && sentence.has(Cue::guarantee) &&
            !mentions_.empty())
            return;
        if (token.cue == Cue::next_line && !(before.is_name() && before.is_used)) {
            // "Then the second line" is no news on the line that was just begun.
            start_line();
            is_described_ = !sentence.at(at + 1).is_any({Cue::up_to});
            const auto is_of_datasets = [&](Index i) { return sentence.at(i).cue == Cue::datasets; };
            const bool opens_dataset = is_of_datasets(at + 2) || is_of_datasets(at + 3) ||
                                       is_of_datasets(at - 1) || is_of_datasets(at - 2);
            if (opens_dataset && outline_.first_of_dataset == none && outline_.lines.size() > 1)
                outline_.first_of_dataset = outline_.lines.size() - 1;
        } else if (token.cue == Cue::lines && before.is_term() && before.chain == none) {
            sentence.tokens[at - 1].is_used = true;
            const bool opens_section = outline_.lines.size() == 1 && !is_described_ && before.is_number();
            if ((before.term == line().repeats &&
                 (!is_described_ || sentence.at(at - 2).cue == Cue::those)) ||
                (opens_section && !sentence.at(at + 1).is_sign(",") && at + 3 > sentence.tokens.size()))
                return;
            start_line();
            line() = {{}, true, before.term};
        } else if (token.cue == Cue::each_line && !line().is_repeated &&
                   sentence.at(at + 1).cue != Cue::harmless) {
            if (at < 2) start_line();
            line().is_repeated = true;
        } else if (is_type(token)) {
            if (type_of(token) != Cue::none && !(type_ == Cue::text && is_listing_)) type_ = type_of(token);
            if (unnamed_.back().type == Cue::none) unnamed_.back().type = type_;
            is_described_ = true;
        } else if (token.is_term()) {
            read_term(sentence, at);
        } else if (token.type == Token::Type::quoted && token.inner.size() > 1 &&
                   std::ranges::all_of(token.inner, &Token::is_name)) {
            for (const Token& inner : token.inner) mention(inner.term, 4);
        }
        const bool keeps_list = token.is_name() || token.is_sign(",") || token.is_sign(":") ||
                                token.is_sign("—") || token.is_sign("(") || token.is_sign(")") ||
                                token.is_any({Cue::also, Cue::all, Cue::harmless}) || token.chain != none ||
                                (token.is_term() && token.term.type == Term::Type::tuple);
        is_listing_ = is_type(token) || (is_listing_ && keeps_list);
    }

    // As in "n distinct positive integers".
    static bool counts_values(const Sentence& sentence, Index at) {
        for (Index next = at + 1; next < at + 5; ++next) {
            const Token& token = sentence.at(next);
            if (is_type(token))
                return token.cue == Cue::pieces || token.text.ends_with('s') ||
                       (next == at + 1 && (token.text[0] & 0x80) == 0);
            const bool is_adjective =
                token.cue == Cue::harmless || (token.cue >= Cue::positive && token.cue <= Cue::binary) ||
                token.cue == Cue::distinct ||
                contains(Strings{"pairwise", "latin", "english"}, lowercase(token.text));
            if (!is_adjective) break;
        }
        return false;
    }

    void read_term(Sentence& sentence, Index at) {
        Token& token = sentence.tokens[at];
        const Token& after = sentence.at(at + 1);
        if (token.chain != none) {
            for (const Term* name : names_in(token.term)) mention(*name, 0);
        } else if (after.is_any({Cue::ordinal, Cue::lines, Cue::next_line})) {
            token.is_used = true;
        } else if (counts_values(sentence, at) &&
                   !(is_listing_ && token.is_name() && after.cue == Cue::characters)) {
            const bool is_bound = sentence.at(at - 1).cue >= Cue::at_most ||
                                  sentence.at(at - 1).is_any({Cue::to, Cue::also, Cue::filler});
            if (is_bound && token.term.type != Term::Type::name) return;
            token.is_used = true;
            if (interval_of(token.term).high > 12) count_ = token.term;
            if (!unnamed_.back().count) unnamed_.back().count = count_;
        } else {
            const bool is_list = token.is_name() || token.term.type == Term::Type::tuple;
            Index end = at + 1;
            while (sentence.at(end).is_name() || sentence.at(end).is_sign(",") ||
                   sentence.at(end).cue == Cue::also)
                ++end;
            const bool has_own_bound =
                sentence.at(end).is_sign("(") &&
                (sentence.at(end + 1).chain != none || sentence.at(end + 1).is_number()) &&
                !is_index(token.text);
            const bool is_introduced = is_listing_ || has_own_bound || token.term.type == Term::Type::run ||
                                       sentence.at(end).cue == Cue::subject;
            for (const Term* name : is_list ? names_in(token.term) : std::vector<const Term*>())
                mention(*name, is_introduced ? 3 : 1);
            if (token.is_name())
                mentions_.back().is_length = type_ == Cue::text && follows_length(sentence, at);
        }
    }

    void mention(const Term& name, int merit) {
        Mention mention{item_of(name, index_), outline_.lines.size() - 1, ++order_, merit};
        Item& item = mention.item;
        if (merit == 0) bounded_.emplace(item.label, mention.line);
        if (merit > 0 && !item.count && (item.is_indexed || type_ == Cue::characters || is_listing_))
            item.count = count_;
        if (is_listing_ && merit > 0) item.type = type_;
        if (merit > 1) count_.reset();
        mention.merit += item.count ? 1 : 0;
        is_described_ = true;
        mentions_.push_back(std::move(mention));
    }

    // An array may have the name of a number, and a later line that of an earlier one.
    std::vector<Mention> best_mentions() {
        constexpr int sure = 9;
        std::vector<Mention> best;
        for (Mention& mention : mentions_) {
            mention.merit =
                2 * mention.merit + (bounded_.contains({mention.item.label, mention.line}) ? 3 : 0);
            const auto known = std::ranges::find(best, mention.item.label,
                                                 [](const Mention& one) { return one.item.label; });
            const bool is_another =
                known != best.end() && known->merit >= sure && mention.merit >= sure &&
                known->line != mention.line && !mention.is_length &&
                (best.back().line != mention.line || best.back().item.label != mention.item.label);
            if (known == best.end() || is_another) {
                best.push_back(mention);
            } else if (mention.merit > known->merit &&
                       (mention.merit != 3 || mention.item.is_indexed != known->item.is_indexed) &&
                       (known->merit < 6 ||
                        (mention.item.count && !known->item.count && known->merit < sure))) {
                *known = mention;
            }
        }
        std::ranges::sort(best, {}, &Mention::order);
        return best;
    }

    bool has_bound(const std::string& label) const {
        return std::ranges::any_of(sentences_, [&](const Sentence& sentence) {
            const auto is_it = [&](const Token& token) {
                return token.chain != none && token.is_name() && label_of(token.term) == label;
            };
            return (sentence.section == Section::input || sentence.section == Section::constraints) &&
                   std::ranges::any_of(sentence.tokens, is_it);
        });
    }

    bool is_subscript(const std::string& letter) const {
        return letter == "i" &&
               std::ranges::any_of(mentions_, [](const Mention& mention) { return mention.item.is_indexed; });
    }

    void place_mentions() {
        std::vector<Mention> chosen = best_mentions();
        for (Mention& mention : chosen) {
            Item& item = mention.item;
            const auto is_its_array = [&](const Mention& other) {
                return other.item.label == item.family && other.item.is_indexed;
            };
            if (is_index(item.label) &&
                (mention.merit < 6 || (!has_bound(item.label) && is_subscript(item.label))))
                continue;
            if (mention.merit < 6 &&
                ((item.label != item.family && std::ranges::any_of(chosen, is_its_array))))
                continue;
            item.is_certain = (mention.merit >= 5 || has_bound(item.label)) && !mention.is_length;
            Line& line = outline_.lines[mention.line];
            const bool is_alone = std::ranges::count(chosen, mention.line, &Mention::line) == 1;
            if (!item.count && (line.is_repeated ? is_alone : item.is_indexed))
                item.count = unnamed_[mention.line].count;
            line.items.push_back(item);
        }
        for (Index i = 0; i < outline_.lines.size(); ++i) {
            std::vector<Item>& items = outline_.lines[i].items;
            unnamed_[i].is_certain = false;
            const bool lacks_array = unnamed_[i].count && std::ranges::none_of(items, [](const Item& item) {
                                         return item.count.has_value();
                                     });
            if (lacks_array || std::ranges::none_of(items, &Item::is_certain)) items.push_back(unnamed_[i]);
            const Index source = items[0].sentence;
            outline_.lines[i].has_spaces = items.size() == 1 && unnamed_[i].type != Cue::integer &&
                                           source != none && sentences_[source].has(Cue::spaces);
            if (items.size() == 1 && items[0].type == Cue::none && !has_bound(items[0].label))
                items[0].type = unnamed_[i].type;
        }
    }

    Sentences& sentences_;
    Outline& outline_;
    Index index_ = none;  // of the sentence
    Index order_ = 0;
    std::vector<Mention> mentions_;
    std::set<std::pair<std::string, Index>> bounded_;  // names, and the lines that have a bound on them
    std::vector<Item> unnamed_;                        // what each line holds, if it names nothing
    bool is_described_ = false;                        // the last line
    bool is_listing_ = false;                          // so that a name here is brought in
    Cue type_ = Cue::none;
    std::optional<Term> count_;
};

}  // namespace

void outline_from_prose(Sentences& sentences, Outline& outline) {
    ProseReader(sentences, outline).read();
}

}  // namespace grader::statement
