// Writes a spec for the samples' columns: their ranges, and the relations that hold in every sample.
#pragma once

#include "spec/columns.hpp"

namespace grader::spec {

// How far a spec goes beyond what the samples show. Each allows all that the ones before it allow.
enum class Width {
    seen,
    rounded,  // up to the next power of ten; single numbers go down to 2, which fewer problems forbid
    down_to_one,
    wide,  // ten times as far, with 0, and without the relations that may be chance
    count,
};

std::string describe(const Table& table, Width width);

// What follows the colon, for a column of integers and for any other.
std::string describe_range(const Table& table, const Column& column, Width width);
std::string describe_words(const Table& table, const Column& column, Width width);

// Two parts of the latter, as in "[a-z]" and "1..n".
std::string alphabet_of(const Table& table, const Column& column, Width width);
std::string length_of(const Table& table, const Column& column, Width width);

// "; require ..." for values that the column's range allows but the samples avoid.
std::string describe_exclusions(const Table& table, const Column& column, Width width);

// The range of its values less those of an earlier column.
Range differences(const Column& column, const Column& earlier);

// Whether its words have a form that no alphabet expresses, such as "12:30".
bool has_inner_form(const Column& column);

// 10 for a tiny value, and otherwise the next of 100, 1000 and so on, unless it is itself round like a limit.
Int rounded_up(Int value);

std::string number_text(Int value);
std::string as_literal(std::string_view word);

}  // namespace grader::spec
