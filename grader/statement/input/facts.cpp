#include "statement/input/facts.hpp"

#include <algorithm>
#include <utility>

namespace grader::statement {
namespace {

bool constrains_input(const Sentence& sentence) {
    return sentence.is_about_input() && !sentence.is_format && sentence.section != Section::subtasks;
}

bool joins_names(const Token& token) {
    return token.is_sign(",") || token.is_any({Cue::also}) || token.is_sign("(") || token.is_sign(")");
}

// "It starts with `A.`", or "the first and the last cell are `.`".
bool fixes_letters(const Sentence& sentence) {
    const auto quotes_edge = [](const Token& one, const Token& next) {
        return one.cue == Cue::edge && next.type == Token::Type::quoted && !next.is_used;
    };
    if (std::ranges::adjacent_find(sentence.tokens, quotes_edge) != sentence.tokens.end()) return true;
    return sentence.has(Cue::edge) && !sentence.has(Cue::next_line) && !sentence.has(Cue::lines) &&
           !sentence.has(Cue::explains) && std::ranges::any_of(sentence.tokens, [](const Token& token) {
               return !token.is_used && token.is_quoted_letter();
           });
}

// What names no variable is seldom the meaning of one, and may well be a property of the whole.
bool may_be_property(const Sentence& sentence) {
    const bool names_nothing = std::ranges::none_of(sentence.tokens, [](const Token& token) {
        return token.type == Token::Type::quoted ||
               token.is_any({Cue::explains, Cue::input, Cue::datasets, Cue::last_line}) ||
               (token.is_term() && !token.is_number());
    });
    // "All numbers are integers" says no more than the samples do.
    const bool is_of_kind = std::ranges::count(sentence.tokens, Cue::integer, &Token::cue) > 1 ||
                            (sentence.has(Cue::integer) && sentence.has(Cue::points));
    return names_nothing && !is_of_kind && sentence.section == Section::input && sentence.tokens.size() > 3;
}

}  // namespace

void FactReader::select(Index sentence) {
    index_ = sentence;
    last_subjects_.clear();
    key_.clear();
    const auto is_key_of = [&](Index i, Index source) {
        return format_.variables[i].form == Variable::Form::key &&
               format_.variables[i].item.sentence == source;
    };
    Index first = sentence;
    Variables keys;
    do {
        keys = indexes_where(format_.variables.size(), [&](Index i) { return is_key_of(i, first); });
    } while (keys.empty() && !sentences_[first].starts_passage && first-- > 0);
    if (keys.size() == 1) key_ = format_.column(keys[0]).key;
}

void FactReader::add(Fact fact) {
    constexpr std::size_t max_facts = 400;
    fact.sentence = index_;
    if (facts_.size() < max_facts) facts_.push_back(std::move(fact));
}

bool FactReader::has(Fact::Type type, Index variable) const {
    return std::ranges::any_of(facts_, [&](const Fact& fact) {
        return fact.variable == variable && !fact.is_weak &&
               (fact.type == type || fact.type == Fact::Type::values);
    });
}

void FactReader::use(Index first, Index end) {
    for (Index i = first; i < std::min(end, sentence().tokens.size()); ++i)
        sentence().tokens[i].is_used = true;
}

FactReader::Variables FactReader::named(const Term& name) const {
    const Variables found = filtered(format_.named(name), [&](Index i) {
        return key_.empty() || format_.column(i).key.empty() || format_.column(i).key == key_;
    });
    const Variables own = filtered(found, [&](Index i) {
        return format_.variables[i].item.sentence == index_ && format_.column(i).key.empty();
    });
    const auto is_namesake = [&](Index i) { return format_.variables[i].item.label == label_of(name); };
    return own.size() == 1 && std::ranges::all_of(found, is_namesake) ? own : found;
}

// The nearest list of them, unless the text has turned to another line since.
FactReader::Variables FactReader::names_before(Index at) {
    Variables found;
    for (Index i = at;
         i-- > 0 && sentence().at(i).line == sentence().at(at).line && !sentence().at(i).is_sign(";");) {
        const Token& token = sentence().at(i);
        const bool is_list = token.is_term() && (token.is_name() || token.term.type == Term::Type::tuple ||
                                                 token.term.text == "abs");
        Variables more;
        for (const Term* name : is_list && !token.is_used && token.chain == none ? names_in(token.term)
                                                                                 : std::vector<const Term*>())
            append(more, named(*name));
        if (!found.empty() && more.empty() && !joins_names(token)) break;
        found.insert(found.begin(), more.begin(), more.end());
    }
    return found;
}

// As in "positive integers a and b".
FactReader::Variables FactReader::names_after(Index at) {
    Variables found;
    for (Index i = at; i < sentence().tokens.size(); ++i) {
        const Token& token = sentence().at(i);
        const bool is_adjective =
            token.is_any({Cue::filler, Cue::integer, Cue::real, Cue::text, Cue::harmless, Cue::distinct,
                          Cue::positive, Cue::non_negative}) ||
            token.is_sign(":");
        if (token.is_name() && token.chain == none && !token.is_used) {
            append(found, named(token.term));
        } else if (found.empty() ? !is_adjective : !joins_names(token) && token.chain == none) {
            break;
        }
    }
    return found;
}

FactReader::Variables FactReader::unnamed_subjects(Index at, const Wanted& is_wanted, bool takes_all) {
    if (is_alone_ || !constrains_input(sentence())) return {};
    const Index line = sentence().at(at).line;
    const Variables so_far = indexes_where(format_.variables.size(), [&](Index i) {
        const Variable& variable = format_.variables[i];
        return variable.form != Variable::Form::key && (variable.line <= line || variable.line == none) &&
               is_wanted(i);
    });
    const Variables here = filtered(so_far, [&](Index i) { return format_.variables[i].line == line; });
    const bool brings_line = sentence().has(Cue::next_line) || sentence().has(Cue::lines);
    return here.empty() || (takes_all && sentence().has(Cue::all) && !brings_line) ? so_far : here;
}

// Formulas are surer than words, and the input's own section than the story. The surer comes first.
Facts FactReader::read_input() {
    for (const bool is_story : {false, true}) {
        for (const auto read :
             {&FactReader::read_chains, &FactReader::read_prose_bounds, &FactReader::read_qualities}) {
            for (Index i = 0; i < sentences_.size(); ++i) {
                const bool is_plain_story =
                    sentences_[i].section == Section::story && !constrains_input(sentences_[i]);
                if (is_story ? !is_plain_story || read == &FactReader::read_qualities
                             : !constrains_input(sentences_[i]))
                    continue;
                select(i);
                (this->*read)();
            }
        }
    }
    for (Index i = 0; i < sentences_.size(); ++i) {
        select(i);
        if (constrains_input(sentence())) read_weak_bounds();
    }
    key_.clear();
    read_graph();
    for (Index i = 0; i < format_.variables.size(); ++i) {
        if (format_.variables[i].form == Variable::Form::integer) read_flag(i);
        if (format_.is_word(i)) read_word(i);
    }
    for (Index i = 0; i < sentences_.size(); ++i) {
        select(i);
        for (Index at = 0; at < sentence().tokens.size() && constrains_input(sentence()); ++at) {
            if (read_count(at)) use(0, none);
            read_letter_pin(at);
        }
    }
    return std::exchange(facts_, {});
}

Facts FactReader::read_alone(Index sentence) {
    is_alone_ = true;
    select(sentence);
    read_chains();
    read_prose_bounds();
    read_qualities();
    return std::exchange(facts_, {});
}

bool FactReader::is_unread(Index index, const Facts& facts) const {
    const Sentence& sentence = sentences_[index];
    if (!constrains_input(sentence) && !is_alone_) return false;
    const auto has_fact = [&](Index source) { return contains_by(facts, &Fact::sentence, source); };
    if ((sentence.at(0).cue == Cue::restates && has_fact(index - 1) && sentence.chains.empty()) ||
        (sentence.has(Cue::numbering) && !sentence.has(Cue::next_line) && sentence.chains.empty()))
        return false;
    const auto any_unused = [&](const auto& holds) {
        return std::ranges::any_of(sentence.tokens,
                                   [&](const Token& token) { return !token.is_used && holds(token); });
    };
    const auto is_comparison = [](const Token& token) {
        return token.is_sign("<") || token.is_sign("<=") || token.is_sign(">=") || token.is_sign("!=");
    };
    if (any_unused([&](const Token& token) {
            return token.chain != none || is_comparison(token) ||
                   (token.cue >= Cue::at_most && token.cue <= Cue::warning);
        }))
        return true;
    if (fixes_letters(sentence)) return true;
    const bool has_hint = any_unused([](const Token& token) { return token.cue == Cue::hint; });
    const bool has_guarantee = any_unused([](const Token& token) { return token.cue == Cue::guarantee; });
    const bool is_read = has_fact(index) || std::ranges::any_of(sentence.tokens, [](const Token& token) {
                             return token.is_used && token.cue != Cue::none;
                         });
    if (has_guarantee) return has_hint || !is_read;
    if (is_read || sentence.has(Cue::time_limit) || sentence.has(Cue::memory_limit) ||
        sentence.text.ends_with(':'))
        return false;
    if (sentence.section == Section::constraints)
        return has_hint ||
               (!sentence.has(Cue::integer) && !sentence.has(Cue::harmless) && sentence.chains.empty());
    const bool describes = std::ranges::any_of(sentence.tokens, [](const Token& token) {
        return token.is_any(
                   {Cue::next_line, Cue::each_line, Cue::condition, Cue::condition_after, Cue::harmless}) ||
               (token.cue == Cue::lines && token.is_used);
    });
    return (has_hint || may_be_property(sentence)) && !describes &&
           !contains_by(
               format_.variables, [](const Variable& one) { return one.item.sentence; }, index);
}

}  // namespace grader::statement
