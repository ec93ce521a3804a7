// Facts from phrases such as "does not exceed 100" and "1 이상 9 이하".
#include <algorithm>

#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

std::string sign_of(Cue cue) {
    switch (cue) {
        case Cue::at_most:
        case Cue::or_less: return "<=";
        case Cue::below:
        case Cue::under: return "<";
        case Cue::at_least:
        case Cue::or_more: return ">=";
        case Cue::above:
        case Cue::over: return ">";
        default: return "";
    }
}

bool is_bound(const Token& token) {
    return token.is_term() && token.chain == none && token.term.type != Term::Type::tuple &&
           token.term.type != Term::Type::dots;
}

// The first token from `at` on that is no filler.
Index skip_fillers(const Sentence& sentence, Index at) {
    while (sentence.at(at).is_filler() || sentence.at(at).cue == Cue::length) ++at;
    return at;
}

Index last_cue_before(const Sentence& sentence, Index at, Cue cue) {
    while (at-- > 0 && !sentence.at(at).is_sign(";")) {
        if (sentence.at(at).cue == cue) return at;
    }
    return none;
}

}  // namespace

// "The sum of n over all test cases", or "n의 합".
bool FactReader::apply_to_sum(Index at, const std::string& sign, const Term& bound) {
    const Index cue = last_cue_before(sentence(), at, Cue::sum);
    const bool is_of_lengths = sentence().has(Cue::length) || sentence().has(Cue::characters);
    std::vector<Term> terms;
    for (Index i = cue + 1; i < at && (terms.empty() || sentence().at(i).is_term() ||
                                       sentence().at(i).is_sign(",") || sentence().at(i).cue == Cue::also);
         ++i) {
        const Token& token = sentence().at(i);
        if (token.is_term() && !token.is_used && token.chain == none && !names_in(token.term).empty())
            terms.push_back(token.term);
    }
    if (terms.empty() && sentence().at(cue - 1).is_filler() && sentence().at(cue - 2).is_term())
        terms = {sentence().at(cue - 2).term};
    const auto is_word = [&](Index i) { return format_.is_word(i); };
    if (is_of_lengths && (terms.empty() || !resolved(terms[0], none, true)))
        terms = transformed(unnamed_subjects(at, is_word), [&](Index i) { return term_of(i); });
    // "The sum of n and m" may be one sum or two. One allows less.
    std::optional<Term> sum;
    for (const Term& term : terms) {
        const std::optional<Term> part = resolved(term, none, is_of_lengths);
        if (!part) return false;
        sum = sum ? operation("+", *sum, *part) : part;
    }
    if (!sum || names_in(*sum).empty()) return false;
    const Index last = names_in(*sum).back()->variable;
    const bool is_single =
        !format_.column(last).is_many && (!format_.is_in_dataset(last) || !sentence().has(Cue::datasets));
    return (!is_single || terms.size() > 1) &&
           relate(is_single ? *sum : Term{Term::Type::call, "sum", "", {*sum}}, sign, bound);
}

// The phrase is from `first` up to `end`.
bool FactReader::apply_bound(Index first, Index end, const std::string& sign, const Term& bound) {
    const Token& after = sentence().at(end);
    if (after.cue == Cue::decimals || sentence().at(first - 1).cue == Cue::decimals ||
        sentence().has(Cue::condition_after))
        return after.cue == Cue::decimals;
    if (last_cue_before(sentence(), first, Cue::sum) != none) return apply_to_sum(first, sign, bound);
    const Fact::Type side = sign[0] == '<' ? Fact::Type::high : Fact::Type::low;
    const Index next = skip_fillers(sentence(), end);
    bool has_unit = sentence().at(next).is_any(
        {Cue::characters, Cue::letters, Cue::digits, Cue::lowercase, Cue::uppercase});
    for (Index i = first; i < end; ++i)
        has_unit = has_unit || sentence().at(i).is_any({Cue::characters, Cue::length});
    const bool is_length = has_unit || last_cue_before(sentence(), first, Cue::length) != none;
    const auto is_open = [&](Index i) { return !has(side, i); };
    const auto fits = [&](Index i) { return is_open(i) && format_.is_word(i) == is_length; };

    const bool is_of_datasets = sentence().has(Cue::datasets) &&
                                format_.table.layout.ending > spec::Layout::Ending::counted &&
                                names_before(first).empty() && !sentence().has(Cue::each_line) && !is_length;
    if (is_of_datasets && side == Fact::Type::high && names_in(bound).empty())
        add({Fact::Type::datasets, none, "", bound});
    if (is_of_datasets) return true;
    // "A+B is at most 16".
    Index before = first - 1;
    while (sentence().at(before).is_filler()) --before;
    if (const Token& sum = sentence().at(before); sum.is_term() && sum.term.type == Term::Type::operation &&
                                                  !sum.is_used && sum.chain == none &&
                                                  !names_in(sum.term).empty())
        return relate(sum.term, sign, bound);
    Variables subjects = after.is_filler() || after.cue == Cue::integer ? names_after(end) : Variables{};
    if (subjects.empty()) subjects = names_before(first);
    if (subjects.empty() || (!last_subjects_.empty() && std::ranges::all_of(last_subjects_, is_open) &&
                             subjects != last_subjects_ && sentence().at(first - 2).is_used))
        subjects = std::ranges::all_of(last_subjects_, is_open) ? last_subjects_ : Variables{};
    if (has_unit) subjects = filtered(subjects, [&](Index i) { return format_.is_word(i); });
    if (is_length && std::ranges::any_of(subjects, fits)) subjects = filtered(subjects, fits);
    // Words that repeat a formula say nothing new.
    const auto says_it = [&](const Fact& fact) {
        return fact.type == side && contains(subjects, fact.variable) && text_of(fact.term) == text_of(bound);
    };
    if (std::ranges::any_of(facts_, says_it)) return true;
    subjects = filtered(subjects, is_open);
    // A guarantee without a name or a noun for the values may well be about something else, such as the
    // answer.
    const bool is_doubtful = subjects.empty() && sentence().has(Cue::guarantee) && !is_length &&
                             std::ranges::none_of(sentence().tokens, [](const Token& token) {
                                 return token.is_any({Cue::all, Cue::integer, Cue::points});
                             });
    if (is_doubtful) return false;
    if (subjects.empty()) subjects = unnamed_subjects(first, fits, true);
    const bool counts_digits =
        subjects.empty() && is_length && bound.type == Term::Type::number && sign == "<=";
    if (counts_digits) subjects = unnamed_subjects(first, is_open);
    if (subjects.empty() && is_length && !has_unit) subjects = unnamed_subjects(first, is_open);
    const bool is_absolute = sentence().has(Cue::absolute);
    bool is_applied = false;
    for (const Index subject : subjects) {
        const Term own =
            is_absolute ? Term{Term::Type::call, "abs", "", {term_of(subject)}} : term_of(subject);
        const std::optional<Term> limit =
            counts_digits && has_unit
                ? plus(operation("^", number_term(10), bound), -1)
                : resolved(bound, subject, is_length && bound.is_name() && resolved(bound, subject, true));
        is_applied = (limit && limit->variable != subject && relate(own, sign, *limit)) || is_applied;
    }
    last_subjects_ = subjects;
    return is_applied;
}

void FactReader::read_prose_bounds() {
    const Sentence& text = sentence();
    for (Index at = 0; at < text.tokens.size(); ++at) {
        const Token& token = text.at(at);
        if (token.is_used || (text.section != Section::story && read_alternatives(at))) continue;
        const auto apply = [&](Index first, Index end,
                               std::initializer_list<std::pair<std::string, Term>> bounds) {
            Tokens& tokens = sentence().tokens;
            for (Index i = first; i < end; ++i) tokens[i].is_used = tokens[i].is_used || tokens[i].is_term();
            bool is_whole = true;
            for (const auto& [sign, bound] : bounds)
                is_whole = apply_bound(first, end, sign, bound) && is_whole;
            if (is_whole) use(first, end);
        };
        const Index next = skip_fillers(text, at + 1);
        const Index unit = text.at(at - 1).cue == Cue::characters ? 1 : 0;
        if (token.cue >= Cue::at_most && token.cue <= Cue::above && is_bound(text.at(next))) {
            // "At most 3 apples" is no bound on a number.
            const Token& noun = text.at(next + 1);
            const bool counts_things =
                noun.is_any({Cue::ordinal, Cue::lines, Cue::integer, Cue::text, Cue::points, Cue::pieces}) ||
                text.at(next).is_spelled || (noun.type == Token::Type::word && noun.text.ends_with('s'));
            if (!counts_things || text.has(Cue::datasets) || text.at(next + 1).cue == Cue::decimals)
                apply(at, next + 1, {{sign_of(token.cue), text.at(next).term}});
        } else if (token.cue >= Cue::or_less && token.cue <= Cue::over && is_bound(text.at(at - 1 - unit))) {
            apply(at - 1 - unit, at + 1, {{sign_of(token.cue), text.at(at - 1 - unit).term}});
        } else if (token.cue >= Cue::or_less && token.cue <= Cue::over &&
                   text.at(at - 1).cue == Cue::pieces && text.has(Cue::datasets) &&
                   is_bound(text.at(at - 2))) {
            apply(at - 2, at + 1, {{sign_of(token.cue), text.at(at - 2).term}});
        } else if (token.cue == Cue::range && text.at(next).is_term() &&
                   text.at(next).term.is(Term::Type::tuple, "[")) {
            apply(at, next + 1, {{">=", text.at(next).term.parts[0]}, {"<=", text.at(next).term.parts[1]}});
        } else if (is_bound(text.at(at - 1)) && is_bound(text.at(at + 1)) &&
                   !text.at(at + 2).is_any({Cue::ordinal, Cue::lines, Cue::next_line}) &&
                   !text.at(at - 1).is_name() && text.section != Section::story &&
                   (token.cue == Cue::up_to || token.is_sign("~") ||
                    (token.is_any({Cue::to, Cue::also}) && text.at(at - 2).cue == Cue::range))) {
            // Things are also numbered from 1 to n, so this may well be about nothing that is read.
            const Term low = text.at(at - 1).term;
            const Term high = text.at(at + 1).term;
            apply(at - 1, at + 2, {{"<=", high}, {">=", low}});
        }
    }
}

// A number without bounds that is 0 or 1, or 1, 2 or 3, in the samples, where its own text speaks of just
// those.
void FactReader::read_flag(Index variable) {
    const spec::Column& column = format_.column(variable);
    if (has(Fact::Type::high, variable) || column.is_count || !column.key.empty() ||
        column.cells.size() < 3 || column.seen.count() < 2 || column.seen.count() > 3)
        return;
    const auto is_own = [&](const Token& token) {
        return token.line != none ? token.line == format_.variables[variable].line
                                  : token.is_name() && contains(named(token.term), variable);
    };
    std::set<spec::Int> said;
    for (index_ = 0; index_ < sentences_.size(); ++index_) {
        const bool is_about_it =
            sentence().section <= Section::constraints && std::ranges::any_of(sentence().tokens, is_own);
        for (const Token& token : is_about_it ? sentence().tokens : Tokens{}) {
            const auto value = token.is_number() && token.chain != none && !token.is_used
                                   ? std::nullopt
                                   : parse_integer(token.text);
            if (value && *value >= -1 && *value <= column.seen.low + 2) said.insert(*value);
        }
    }
    index_ = format_.variables[variable].item.sentence;
    for (spec::Int value = column.seen.low; value <= column.seen.high; ++value) {
        if (!said.contains(value)) return;
    }
    add({Fact::Type::values,
         variable,
         std::to_string(column.seen.low) + ".." + std::to_string(column.seen.high),
         {},
         true});
}

// "A string of length n", "the length of s is 4", and "n lowercase letters".
void FactReader::read_length(Index at) {
    const Sentence& text = sentence();
    const Token& token = text.at(at);
    const bool counts_letters = text.at(at + 1).is_any({Cue::characters, Cue::letters, Cue::lowercase,
                                                        Cue::uppercase, Cue::digits}) &&
                                sign_of(text.at(at + 2).cue).empty() &&
                                sign_of(text.at(at - 1).cue).empty() && !names_in(token.term).empty();
    const auto is_word = [&](Index i) { return format_.is_word(i); };
    Index start = at;
    while (text.at(start - 1).is_filler() || text.at(start - 1).cue == Cue::also ||
           (text.at(start - 1).is_name() && std::ranges::any_of(named(text.at(start - 1).term), is_word)))
        --start;
    const bool is_length = counts_letters || (text.at(start - 1).cue == Cue::length &&
                                              sign_of(text.at(at + 1).cue).empty() && !token.is_used);
    const auto length = is_bound(token) && is_length ? resolved(token.term, none) : std::nullopt;
    if (!length) return;
    const auto is_open = [&](Index i) {
        return format_.is_word(i) && !has(Fact::Type::high, i) && length->variable != i;
    };
    const Variables subjects = filtered(names_before(at), is_open);
    for (const Index subject : subjects.empty() ? unnamed_subjects(at, is_open) : subjects) {
        for (const Fact::Type side : {Fact::Type::low, Fact::Type::high})
            add({side, subject, "", *length, true});
    }
}

void FactReader::read_weak_bounds() {
    const Sentence& text = sentence();
    for (Index at = 0; at < text.tokens.size(); ++at) {
        const Token& token = text.at(at);
        if (token.is_any({Cue::positive, Cue::non_negative, Cue::non_empty})) {
            const auto is_open = [&](Index i) {
                return !has(Fact::Type::low, i) && format_.is_word(i) == (token.cue == Cue::non_empty);
            };
            Variables subjects = names_after(at + 1);
            if (subjects.empty()) subjects = filtered(names_before(at), is_open);
            if (subjects.empty()) subjects = unnamed_subjects(at, is_open);
            for (const Index subject : subjects)
                add({Fact::Type::low, subject, "", number_term(token.cue == Cue::non_negative ? 0 : 1),
                     true});
        }
        read_length(at);
        const Token& number = text.at(at - 1).is_number() ? text.at(at - 1) : text.at(at + 1);
        const auto is_real = [&](Index i) { return format_.variables[i].form == Variable::Form::real; };
        for (const Index subject :
             token.cue == Cue::decimals && number.is_number() ? unnamed_subjects(at, is_real) : Variables{})
            add({Fact::Type::decimals,
                 subject,
                 number.term.text + (text.has(Cue::at_most) || text.has(Cue::or_less) ? " trimmed" : ""),
                 {},
                 true});
    }
}

}  // namespace grader::statement
