// Holds an input against the bounds of a spec that it need not obey, and two specs against each other.
#pragma once

#include <map>

#include "spec/description.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

// A field's name or a total's text, and whether it is the upper bound.
using Side = std::pair<std::string, bool>;

struct Excess {
    std::string subject;  // "n", or "the length of s"
    std::string value;
    std::string limit;
};

struct Survey {
    std::map<Side, Excess> excesses;  // the first beyond each bound
    std::vector<Side> reached;
    std::map<std::size_t, Index> fields;  // by the offset of their first value
};

// Nothing if the input does not have the spec's lines and kinds of values.
std::optional<Survey> survey(const Spec& spec, std::string_view input);

// The numeric bounds of `spec` that `other` has otherwise; `limit` is its own. The input, which must have the
// form of both, tells which of their fields are the same.
std::map<Side, Excess> different_bounds(const Spec& spec, const Spec& other, std::string_view input);

// A rule narrows a range by min() or max(). These are its separate limits, and the first is the tightest
// number if there is one.
std::vector<Expression> limits_in(const Expression& bound, Op op);

// The tightest number that bounds the field on that side, if any does.
std::optional<Int> numeric_bound(const Field& field, bool is_upper);

}  // namespace grader::spec
