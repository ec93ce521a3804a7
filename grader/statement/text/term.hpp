// A formula without comparisons, as a statement writes it.
#pragma once

#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "spec/expression.hpp"

namespace grader::statement {

using spec::Index;
using spec::none;

struct Term {
    enum class Type : std::uint8_t {
        number,
        name,
        operation,  // one of + - * / ^
        call,       // min, max, gcd, abs or sum
        tuple,      // its text is the opening bracket
        run,        // a_1, ..., a_n: its parts are the two ends
        dots,
        position,  // the i of a_i, once resolved
    };

    Type type = Type::number;
    std::string text;
    std::string subscript;
    std::vector<Term> parts;
    Index variable = none;  // once a name is resolved

    bool is(Type wanted, std::string_view wanted_text) const { return type == wanted && text == wanted_text; }
    bool is_name() const { return type == Type::name || type == Type::run; }
    bool operator==(const Term&) const = default;
};

Term number_term(long double value);
Term operation(std::string sign, Term left, Term right);
Term plus(Term term, long double amount);

std::vector<const Term*> names_in(const Term& term);

bool has_position(const Term& term);

// i or j, or an expression with one.
bool is_index(std::string_view subscript);

// The name without its running indexes: a for a_i, x1 for x_{i,1}, n_a for n_a.
std::string label_of(const Term& name);

// As a spec would have it.
std::string text_of(const Term& term);

struct Interval {
    long double low = -HUGE_VALL;
    long double high = HUGE_VALL;

    bool is_point() const { return low == high; }
};

// Names may be anything unless `range_of` says.
Interval interval_of(const Term& term, const std::function<Interval(const Term& name)>& range_of = {});

}  // namespace grader::statement
