// Writes a spec for the samples' columns: their ranges, and the relations that hold in every sample.
#pragma once

#include <string>
#include <string_view>

#include "spec/columns.hpp"

namespace grader::spec {

// How far a spec goes beyond what the samples show. Each allows all that the ones before it allow.
enum class Width {
    seen,
    down_to_one,
    rounded,  // up to the next power of ten
    wide,     // and without the relations that may be chance
    count,
};

std::string describe(const Table& table, Width width);

// What follows the colon of a column that is not of integers.
std::string describe_words(const Table& table, const Column& column, Width width);

// Whether its words have a form that no alphabet expresses, such as "12:30".
bool has_inner_form(const Column& column);

// The next of 10, 100, 1000 and so on, unless the value is itself round enough to be a limit.
Int rounded_up(Int value);

std::string as_literal(std::string_view word);

}  // namespace grader::spec
