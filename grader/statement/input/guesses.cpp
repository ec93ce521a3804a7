// What a sentence that was not understood may mean, by its names and cues. The sentence stays unread, but a
// guess that holds in the samples keeps a search from most inputs that it forbids.
#include <fmt/format.h>

#include <algorithm>

#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

Fact rule_on(Index variable, std::string text) {
    return {Fact::Type::rule, variable, std::move(text)};
}

Strings letters_quoted(const Sentence& sentence) {
    Strings letters;
    for (const Token& token : sentence.tokens) {
        if (token.is_quoted_letter()) add_new(letters, spec::as_literal(token.text));
    }
    return letters;
}

Facts prefixes_quoted(const Sentence& sentence, Index variable, const std::string& name) {
    constexpr std::size_t longest = 12;
    Facts prefixes;
    for (const Token& token : sentence.tokens) {
        if (token.type != Token::Type::quoted || token.text.size() < 2 || token.text.size() > longest)
            continue;
        Strings pins;
        for (const char letter : token.text)
            pins.push_back(
                fmt::format("{}[{}] == {}", name, pins.size() + 1, spec::as_literal({&letter, 1})));
        prefixes.push_back({Fact::Type::pin, variable, join(pins, " and ")});
    }
    return prefixes;
}

}  // namespace

// Those that the sentence names, or else all.
FactReader::Variables FactReader::mentioned(const Wanted& is_wanted) {
    Variables found;
    for (const Token& token : sentence().tokens) {
        for (const Term* name : token.is_term() ? names_in(token.term) : std::vector<const Term*>()) {
            for (const Index variable : filtered(named(*name), is_wanted)) add_new(found, variable);
        }
    }
    return found.empty() ? indexes_where(format_.variables.size(), is_wanted) : found;
}

// Constants, and the names of single numbers, that no fact has used.
Strings FactReader::numbers_mentioned() {
    Strings numbers;
    for (const Token& token : sentence().tokens) {
        const auto number = token.is_term() && !token.is_used ? resolved(token.term, none) : std::nullopt;
        const auto is_many = [&](const Term* name) { return format_.column(name->variable).is_many; };
        if (number && std::ranges::none_of(names_in(*number), is_many)) add_new(numbers, text_of(*number));
    }
    return numbers;
}

// A kind of query that the sentence names needs an earlier one of another kind.
Facts FactReader::guess_balances(const Facts& known) {
    Facts balances;
    if (contains_by(known, &Fact::type, Fact::Type::balance)) return balances;
    const auto is_key = [&](Index i) { return format_.variables[i].form == Variable::Form::key; };
    const Variables keys = indexes_where(format_.variables.size(), is_key);
    for (const Index key : keys) {
        const spec::Column& column = format_.column(key);
        if (is_number(column.key) || !sentence().mentions(std::string(column.key)) || column.cells.size() < 2)
            continue;
        for (const Index other : keys) {
            if (other != key && format_.column(other).step == column.step)
                balances.push_back({Fact::Type::balance, key, std::string(format_.column(other).key)});
        }
    }
    for (const Fact& fact : known) {
        if (fact.type == Fact::Type::keyword && sentence().mentions(fact.text))
            balances.push_back({Fact::Type::balance, fact.variable});
    }
    return balances;
}

// The first or last item, a grid's corners, or a diagonal.
void FactReader::guess_pins(std::vector<Facts>& guesses) {
    const Tokens& tokens = sentence().tokens;
    const bool has_corner = std::ranges::any_of(tokens, [](const Token& token) {
        return token.cue == Cue::corner || (token.term.type == Term::Type::tuple &&
                                            transformed(token.term.parts, text_of) == Strings{"1", "1"});
    });
    const bool has_item = std::ranges::any_of(tokens, [&](const Token& token) {
        return token.is_name() && !token.is_used && position_of(token.term);
    });
    const bool has_diagonal =
        sentence().has(Cue::diagonal) ||
        (sentence().has(Cue::guarantee) && std::ranges::count(tokens, Cue::ordinal, &Token::cue) > 1);
    const auto may_be_meant = [&](Index i) {
        return format_.is_word(i) ? has_item || has_diagonal || has_corner || sentence().has(Cue::edge)
                                  : format_.column(i).is_many && (has_item || has_diagonal);
    };
    for (const Index variable : mentioned(may_be_meant)) {
        const spec::Column& column = format_.column(variable);
        const std::optional<spec::Count>& lines = format_.step_of(variable).lines;
        const std::string last = "[" + last_position(variable) + "]";
        Strings values = format_.is_word(variable) ? letters_quoted(sentence()) : numbers_mentioned();
        if (has_corner && format_.is_word(variable) && !column.cells.empty())
            add_new(values, spec::as_literal(column.cells[0].text.substr(0, 1)));
        Strings positions{"[1]", last};
        if (lines && (column.is_array || format_.is_word(variable))) {
            const std::string last_row = "[" + format_.table.text_of(*lines) + "]";
            positions = {"[1][1]", last_row + last};
            if (!has_corner) append(positions, {"[1]" + last, last_row + "[1]"});
            if (has_diagonal) positions = {"[i]"};
        } else if (format_.is_word(variable)) {
            guesses.push_back(prefixes_quoted(sentence(), variable, column.name));
        }
        for (const std::string& position : positions) {
            guesses.push_back(transformed(values, [&](const std::string& value) {
                return pin_on({variable, position}, value);
            }));
        }
    }
}

// "There are at least n seats in total".
Facts FactReader::guess_sums() {
    Facts sums;
    const bool is_upper = sentence().has(Cue::at_most) || sentence().has(Cue::or_less);
    const bool is_lower = sentence().has(Cue::at_least) || sentence().has(Cue::or_more);
    const char* sign = is_upper ? "<=" : is_lower ? ">=" : "==";
    for (const std::string& bound : sentence().has(Cue::sum) ? numbers_mentioned() : Strings{}) {
        for (const Index variable : mentioned([&](Index i) { return format_.is_series(i); }))
            sums.push_back(
                rule_on(variable, fmt::format("sum({}) {} {}", format_.column(variable).name, sign, bound)));
    }
    return sums;
}

// "No two queens stand on the same square", and "the start and the goal are different".
void FactReader::guess_differences(std::vector<Facts>& guesses) {
    const auto is_open = [](const Token& token) { return !token.is_used && token.cue == Cue::distinct; };
    const bool denies_same = sentence().has(Cue::same) && sentence().has(Cue::hint);
    if (!denies_same && std::ranges::none_of(sentence().tokens, is_open)) return;
    const auto name = [&](Index i) { return format_.column(i).name; };
    const auto is_on_axis = [&](Index i, char axis) { return contains(lowercase(name(i)), axis); };
    const auto is_beside = [&](Index i, Index next) {
        return next < format_.variables.size() && format_.column(next).step == format_.column(i).step &&
               format_.variables[next].form == Variable::Form::integer && !format_.column(next).is_array &&
               !format_.column(next).is_count && format_.column(next).key.empty();
    };
    const Variables pairs = indexes_where(format_.variables.size(),
                                          [&](Index i) { return is_beside(i, i) && is_beside(i, i + 1); });
    const Variables points = filtered(pairs, [&](Index i) {
        return !format_.column(i).is_many && is_on_axis(i, 'x') && is_on_axis(i + 1, 'y');
    });
    if (points.size() == 2)
        guesses.push_back(
            {rule_on(points[1] + 1, fmt::format("{} != {} or {} != {}", name(points[0]), name(points[1]),
                                                name(points[0] + 1), name(points[1] + 1)))});
    for (const Index first : points.empty() ? pairs : Variables{}) {
        if (!format_.column(first).is_many || format_.column(first).token != 0) continue;
        const Index last = is_beside(first, first + 2) && is_on_axis(first + 2, 'z') ? first + 2 : first + 1;
        guesses.push_back({rule_on(last, fmt::format("distinct({}, {}{})", name(first), name(first + 1),
                                                     last > first + 1 ? ", " + name(last) : ""))});
    }
}

// "At least one a_i is positive", and "the map has exactly three `*`".
void FactReader::guess_counts(std::vector<Facts>& guesses) {
    const bool has_any = sentence().has(Cue::at_least_one);
    const bool is_exact = sentence().has(Cue::exactly_one) || sentence().has(Cue::warning);
    if (!has_any && !is_exact) return;
    for (const Index variable :
         mentioned([&](Index i) { return format_.is_word(i) || format_.column(i).is_many; })) {
        const spec::Column& column = format_.column(variable);
        if (has_any && !format_.is_word(variable) &&
            (sentence().has(Cue::positive) || sentence().has(Cue::above)))
            guesses.push_back({rule_on(variable, "sum(" + column.name + ") > 0")});
        if (!format_.is_word(variable)) continue;
        std::set<char> seen;
        for (const spec::Cell& cell : column.cells) seen.insert(cell.text.begin(), cell.text.end());
        // A dot is a grid's empty square, and the others are what is counted.
        const Strings quoted = letters_quoted(sentence());
        const bool is_plain_grid = quoted.empty() && seen.erase('.') > 0 && seen.size() <= 2;
        for (const char letter : seen) {
            const std::string literal = spec::as_literal({&letter, 1});
            if (!is_plain_grid && !contains(quoted, literal)) continue;
            const std::string count = "count(" + column.name + ", " + literal + ")";
            Facts& choices = guesses.emplace_back();
            for (int exact = 1; is_exact && exact <= 3; ++exact)
                choices.push_back(rule_on(variable, fmt::format("{} == {}", count, exact)));
            if (has_any) choices.push_back(rule_on(variable, count + " >= 1"));
        }
    }
}

std::vector<Facts> FactReader::guess_meanings(Index sentence, const Facts& known) {
    select(sentence);
    std::vector<Facts> guesses{guess_balances(known), guess_sums()};
    guess_pins(guesses);
    guess_differences(guesses);
    guess_counts(guesses);
    for (Facts& choices : guesses) {
        for (Fact& fact : choices) {
            fact.is_weak = true;
            fact.sentence = sentence;
        }
    }
    return guesses;
}

}  // namespace grader::statement
