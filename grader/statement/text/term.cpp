#include "statement/text/term.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::statement {
namespace {

int precedence_of(const Term& term) {
    if (term.type == Term::Type::number && term.text.starts_with('-')) return 0;
    if (term.type != Term::Type::operation) return 3;
    return term.text == "^" ? 2 : term.text == "*" || term.text == "/" ? 1 : 0;
}

long double apply(char sign, long double left, long double right) {
    switch (sign) {
        case '+': return left + right;
        case '-': return left - right;
        case '*': return left == 0 || right == 0 ? 0 : left * right;
        case '/': return left / right;
        default: return std::pow(left, right);
    }
}

Interval combined(char sign, Interval left, Interval right) {
    Interval result{HUGE_VALL, -HUGE_VALL};
    for (const long double one : {left.low, left.high}) {
        for (const long double other : {right.low, right.high}) {
            const long double value = apply(sign, one, other);
            if (std::isnan(value)) return {};
            result = {std::min(result.low, value), std::max(result.high, value)};
        }
    }
    return result;
}

}  // namespace

Term number_term(long double value) {
    return {.text = value == std::floor(value) ? fmt::format("{:.0f}", value) : fmt::format("{:f}", value)};
}

Term operation(std::string sign, Term left, Term right) {
    return {
        .type = Term::Type::operation, .text = std::move(sign), .parts = {std::move(left), std::move(right)}};
}

Term plus(Term term, long double amount) {
    const bool has_offset = (term.is(Term::Type::operation, "+") || term.is(Term::Type::operation, "-")) &&
                            term.parts[1].type == Term::Type::number;
    if (amount == 0) return term;
    if (term.type == Term::Type::number) return number_term(interval_of(term).low + amount);
    if (has_offset)
        return plus(term.parts[0], amount + apply(term.text[0], 0, interval_of(term.parts[1]).low));
    return operation(amount > 0 ? "+" : "-", std::move(term), number_term(std::abs(amount)));
}

std::vector<const Term*> names_in(const Term& term) {
    if (term.is_name()) return {&term};
    std::vector<const Term*> names;
    for (const Term& part : term.parts) append(names, names_in(part));
    return names;
}

bool has_position(const Term& term) {
    return term.type == Term::Type::position || std::ranges::any_of(term.parts, has_position);
}

bool is_index(std::string_view subscript) {
    return contains_any(subscript, {"i", "j"}) && subscript.find_first_not_of("ij0123456789+-") == none;
}

std::string label_of(const Term& name) {
    std::string label = name.text;
    for (const std::string& part : name.type == Term::Type::run ? Strings{} : split(name.subscript, ',')) {
        if (!part.empty() && !is_index(part)) label += (is_number(part) ? "" : "_") + part;
    }
    return label;
}

std::string text_of(const Term& term) {
    if (term.type == Term::Type::call)
        return term.text + "(" + join(transformed(term.parts, text_of), ", ") + ")";
    if (term.type != Term::Type::operation) return term.text;
    const Interval value = interval_of(term);
    const auto side = [&](const Term& part, int lowest) {
        return precedence_of(part) < lowest ? "(" + text_of(part) + ")" : text_of(part);
    };
    const int own = precedence_of(term);
    const bool is_negation = term.text == "-" && term.parts[0].is(Term::Type::number, "0");
    std::string text = (is_negation ? "" : side(term.parts[0], own == 2 ? 3 : own)) + term.text +
                       side(term.parts[1], own + 1);
    // A spec has no 2.5*10^5.
    return contains(text, '.') && value.is_point() && std::isfinite(value.low)
               ? number_term(std::round(value.low)).text
               : text;
}

Interval interval_of(const Term& term, const std::function<Interval(const Term&)>& range_of) {
    if (term.is_name()) return range_of ? range_of(term) : Interval{};
    if (term.type == Term::Type::number) {
        const long double value = parse_decimal(term.text).value_or(HUGE_VALL);
        return {value, value};
    }
    const std::vector<Interval> parts =
        transformed(term.parts, [&](const Term& part) { return interval_of(part, range_of); });
    if (term.type == Term::Type::operation) return combined(term.text[0], parts[0], parts[1]);
    if (term.text != "min" && term.text != "max") return {};
    Interval result = parts[0];
    for (const Interval& part : parts) {
        const auto pick = [&](long double one, long double other) {
            return term.text == "min" ? std::min(one, other) : std::max(one, other);
        };
        result = {pick(result.low, part.low), pick(result.high, part.high)};
    }
    return result;
}

}  // namespace grader::statement
