// From one comparison of two terms to bounds and rules on the format's variables.
#include <algorithm>

#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

// Whether it only grows with each of its names, if those are not negative.
bool only_grows(const Term& term) {
    const bool is_growing = term.is_name() || term.type == Term::Type::number ||
                            contains(Strings{"+", "*", "sum", "max"}, term.text);
    return is_growing && (term.is_name() || std::ranges::all_of(term.parts, only_grows));
}

bool has_total(const Term& term) {
    return term.is(Term::Type::call, "sum") || std::ranges::any_of(term.parts, has_total);
}

std::string suffix_of(const Item& item) {
    return item.label.substr(std::min(item.family.size(), item.label.size()));
}

}  // namespace

std::string mirrored(std::string sign) {
    if (sign[0] == '<' || sign[0] == '>') sign[0] = sign[0] == '<' ? '>' : '<';
    return sign;
}

Term FactReader::term_of(Index variable) const {
    const std::string& name = format_.column(variable).name;
    return {Term::Type::name, format_.is_word(variable) ? "len(" + name + ")" : name, "", {}, variable};
}

// Where a name stands for several variables, it is the one that goes with `beside`.
std::optional<Term> FactReader::resolved(const Term& term, Index beside, bool is_length) const {
    if (term.variable != none || term.type == Term::Type::number) return term;
    if (term.type == Term::Type::dots || term.type == Term::Type::tuple) return std::nullopt;
    if (term.is_name()) {
        Variables found = named(term);
        if (found.empty() && format_.lengths.contains(label_of(term)))
            return term_of(format_.lengths.at(label_of(term)));
        if (found.empty() && term.text == "i" && beside != none && format_.column(beside).is_many &&
            format_.column(beside).key.empty())
            return Term{Term::Type::position, "i"};
        if (found.empty() && term.text.size() == 2 && term.subscript.empty())
            return resolved(operation("*", term_in(term.text.substr(0, 1)), term_in(term.text.substr(1))),
                            beside);
        std::erase_if(found, [&, is_ambiguous = found.size() > 1](Index i) {
            const bool is_apart = beside != none && !format_.column(i).key.empty() &&
                                  format_.column(i).key != format_.column(beside).key;
            return is_apart ||
                   (is_ambiguous && (beside == none || suffix_of(format_.variables[i].item) !=
                                                           suffix_of(format_.variables[beside].item)));
        });
        if (contains(found, beside)) found = {beside};
        return found.size() == 1 && format_.is_word(found[0]) == is_length ? std::optional(term_of(found[0]))
                                                                           : std::nullopt;
    }
    if (auto length = term.is(Term::Type::call, "abs") ? resolved(term.parts[0], beside, true) : std::nullopt;
        length && length->is_name() && format_.is_word(length->variable))
        return length;
    if (const Variables all =
            term.is(Term::Type::call, "sum") && term.parts[0].is_name() ? named(term.parts[0]) : Variables{};
        all.size() > 1) {
        Term sum = term_of(all[0]);
        for (Index i = 1; i < all.size(); ++i) sum = operation("+", sum, term_of(all[i]));
        return sum;
    }
    Term result = term;
    for (Term& part : result.parts) {
        const std::optional<Term> one = resolved(part, beside, is_length);
        if (!one) return std::nullopt;
        part = *one;
    }
    return result;
}

void FactReader::add_rule(const std::string& text, const std::vector<Term>& terms) {
    Index last = 0;
    for (const Term& term : terms) {
        for (const Term* name : names_in(term)) last = std::max(last, name->variable);
    }
    const bool is_total = std::ranges::any_of(terms, has_total) &&
                          (sentence().has(Cue::datasets) || !format_.column(last).is_many);
    const auto positional = std::ranges::find_if(terms, has_position);
    add({is_total ? Fact::Type::total : Fact::Type::rule, last, text,
         positional != terms.end() ? *positional : Term{}});
}

bool FactReader::relate_resolved(const Term& left, const std::string& sign, const Term& right,
                                 bool only_bounds) {
    if (sign[0] == '>') return relate_resolved(right, mirrored(sign), left, only_bounds);
    if (left.is(Term::Type::call, "abs") && left.parts[0].is_name() && sign[0] == '<') {
        const Term negated = right.type == Term::Type::number ? number_term(-interval_of(right).low)
                                                              : operation("-", number_term(0), right);
        return relate_resolved(negated, sign, left.parts[0], only_bounds) &&
               relate_resolved(left.parts[0], sign, right, only_bounds);
    }
    if (names_in(left).empty() && names_in(right).empty()) return true;
    const bool is_positional = has_position(left) || has_position(right);
    const auto comes_last = [&](const Term& name, const Term& other) {
        return name.is_name() && !has_total(other) &&
               std::ranges::all_of(names_in(other),
                                   [&](const Term* one) { return one->variable < name.variable; });
    };
    const auto add_bound = [&](Fact::Type side, Index variable, const Term& bound, bool is_weak) {
        const bool is_real = format_.variables[variable].form == Variable::Form::real;
        const int gap = sign == "<" && !is_real ? (side == Fact::Type::low ? 1 : -1) : 0;
        if (!is_plain_story() || !has(side, variable))
            add({side, variable, is_real ? sign : "", plus(bound, gap),
                 is_weak || (is_plain_story() && side == Fact::Type::low)});
    };
    const bool bounds_left = sign != "!=" && comes_last(left, right);
    const bool bounds_right = sign != "!=" && comes_last(right, left);
    if (bounds_left) add_bound(Fact::Type::high, left.variable, right, false);
    if (bounds_right) add_bound(Fact::Type::low, right.variable, left, false);
    if (sign == "=" && bounds_left) add_bound(Fact::Type::low, left.variable, right, false);
    if (sign == "=" && bounds_right) add_bound(Fact::Type::high, right.variable, left, false);
    if (bounds_left || bounds_right || is_plain_story()) return true;

    if (is_positional && sign != "!=") return false;

    // a + b <= n bounds each of them, and so do 1 <= h*w and 0 < 2k.
    for (const auto& [lower, upper] : {std::pair{&left, &right}, {&right, &left}}) {
        if (sign == "!=" || (lower == &right && sign != "=")) break;
        for (const Term* name :
             only_grows(*lower) && !lower->is_name() ? names_in(*lower) : std::vector<const Term*>()) {
            if (comes_last(*name, *upper)) add_bound(Fact::Type::high, name->variable, *upper, true);
        }
    }
    const bool is_positive = interval_of(left).low >= (sign == "<" ? 0 : 1);
    for (const Term* name :
         right.is(Term::Type::operation, "*") && is_positive ? names_in(right) : std::vector<const Term*>())
        add({Fact::Type::low, name->variable, "", number_term(1), true});
    if (!only_bounds)
        add_rule(text_of(left) + (sign == "=" ? " == " : " " + sign + " ") + text_of(right), {left, right});
    return true;
}

// Once for each variable that a name may stand for.
bool FactReader::relate(const Term& left, const std::string& sign, const Term& right, bool only_bounds) {
    const Term both = operation("", left, right);
    Variables drivers{none};
    std::set<std::string> indexes;
    for (const Term* name : names_in(both)) {
        const Variables found = name->variable == none ? named(*name) : Variables{name->variable};
        if (found.size() > (drivers[0] == none ? 0 : drivers.size()) ||
            (found.size() == 1 && !format_.column(found[0]).key.empty() && drivers.size() == 1))
            drivers = found;
        if (const Strings parts = split(name->subscript, ','); !parts.empty() && is_index(parts[0]))
            indexes.insert(parts[0]);
    }
    if (has_total(both) && drivers.size() > 1) drivers = {none};
    bool is_related = false;
    for (const Index driver : indexes.size() > 1 ? Variables{} : drivers) {
        const std::optional<Term> one = resolved(left, driver);
        const std::optional<Term> other = resolved(right, driver);
        if (one && other && relate_resolved(*one, sign, *other, only_bounds)) is_related = true;
    }
    return is_related;
}

}  // namespace grader::statement
