// The samples' tokens, gathered by the field that each would belong to.
#pragma once

#include "spec/layout.hpp"

namespace grader::spec {

struct Cell {
    std::string_view text;
    Int value = 0;       // or a word's length
    Index position = 0;  // among all tokens of all samples
    Index group = 0;     // the same for the items of one array, or for the lines of one loop
};

struct Column {
    std::string name;
    Index step = 0;
    std::string_view key;  // of a keyed line
    Index token = 0;
    bool is_array = false;
    bool is_many = false;  // an array, or in a loop other than that of the datasets
    bool is_number = false;
    bool is_count = false;
    std::vector<Cell> cells;
    Range seen = no_range;

    // Its last cell before that one, which must exist.
    const Cell& before(const Cell& other) const;
};

struct Table {
    Layout layout;
    std::vector<Column> columns;  // each after those that it can see
    std::string sentinel;

    const Column& column_of(const Count& count) const;
    std::string text_of(const Count& count) const;

    // The single numbers that come before it, the nearest first.
    std::vector<const Column*> visible_from(const Column& column) const;
};

Table gather_columns(const Layout& layout, const std::vector<Sample>& samples);

// Two of its steps.
void mark_counts(Table& table);
void read_as_words(Column& column);

}  // namespace grader::spec
