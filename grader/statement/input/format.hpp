// The arrangement of the input that fits both the outline and every sample, with the statement's names.
#pragma once

#include "spec/columns.hpp"
#include "statement/input/outline.hpp"

namespace grader::statement {

// What the statement adds to a column of the samples.
struct Variable {
    enum class Form : std::uint8_t { integer, real, word, key };

    Item item;
    Index line = none;  // of the outline
    Form form = Form::integer;
};

struct Format {
    spec::Table table;                     // a column that no sample has is without cells
    std::vector<Variable> variables;       // one for each column
    std::map<std::string, Index> lengths;  // names that stand for the length of a word

    const spec::Column& column(Index variable) const { return table.columns[variable]; }
    const spec::Step& step_of(Index variable) const { return table.layout.steps[column(variable).step]; }
    bool is_word(Index variable) const { return variables[variable].form == Variable::Form::word; }
    bool is_series(Index variable) const {
        return column(variable).is_many && variables[variable].form == Variable::Form::integer;
    }
    bool is_in_dataset(Index variable) const {
        return column(variable).step >= table.layout.first_of_dataset;
    }

    // Those that a name in the text stands for: one in each kind of query, or x1 and x2 for x_i.
    std::vector<Index> named(const Term& name) const;
};

// It is sought on the `small` ones among the samples, and refers to their text. Without any, it is the
// outline's own, if that is complete.
std::optional<Format> find_format(const Outline& outline, const Sentences& sentences,
                                  const std::vector<spec::Sample>& small,
                                  const std::vector<spec::Sample>& samples);

// The steps of that.

// With each name where the outline has it. Nothing if a count is not known.
std::optional<spec::Layout> layout_of(const Outline& outline, bool are_letters_joined);

// Nothing unless all of its names are among the single values so far.
std::optional<spec::Count> count_from(const Term& term,
                                      const std::function<std::optional<spec::Count>(const Term&)>& place_of);

struct Alignment {
    std::vector<Variable> variables;
    int cost = 0;  // of all that the outline and the table disagree on
};

class Aligner {
public:
    Aligner(const Outline& outline, const Sentences& sentences);

    Alignment align(const spec::Table& table) const;

    // Those that the samples have, and the others in the same list. Empty if they leave a key unexplained.
    std::vector<const QueryKind*> kinds_for(const spec::Table& table, Index step) const;

private:
    struct Placed {
        const Item* item;
        Index line;
        Interval stated;
    };

    int cost_of(const spec::Table& table, const spec::Column& column, Index item) const;
    int cost_of_counts(const spec::Table& table, const std::vector<Variable>& variables) const;

    const Outline& outline_;
    const Sentences& sentences_;
    std::vector<Placed> items_;
};

}  // namespace grader::statement
