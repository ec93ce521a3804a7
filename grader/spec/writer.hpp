// Walks through a spec by drawing an input. One attempt, which throws Broken if it runs into a rule.
// Users' tests are drawn with it, so what it draws for a Strategy must not change between releases.
#pragma once

#include "spec/dice.hpp"
#include "spec/graphs.hpp"
#include "spec/patterns.hpp"
#include "spec/walker.hpp"

namespace grader::spec {

// How a volume is divided between an outer size and those within it.
enum class Split { few_large, balanced, many_small };

// How the branches of an `either` follow each other.
enum class Mix { any, even, in_phases };

// A number for each field, then for each block: a value, the length of a word, or the passes of a loop with
// `until`.
using Extents = std::vector<Int>;

// How one input is drawn: how large, and in which patterns.
struct Strategy {
    Int volume = 1;                  // about this many values at most
    Wide reach = 1;                  // values stay this near to zero, or to the bound that is nearest to it
    bool full = false;               // every size is as large as the volume allows
    Split split = Split::balanced;   // into datasets
    Split grid = Split::balanced;    // into rows
    std::optional<Pattern> pattern;  // for all fields; otherwise each draws its own
    std::vector<Pattern> patterns;   // by field, in place of that
    std::optional<TreeShape> backbone;
    Mix mix = Mix::any;
    Extents caps;  // hold where the spec allows; empty if there are none
};

class Writer final : public Printer {
public:
    Writer(const Description& parsed, const Strategy& strategy, Dice& dice);

    std::string write();

    // Grows with the time spent, whether or not the attempt succeeded.
    std::size_t effort() const { return output.size() + effort_; }

    // The greatest that were drawn.
    const Extents& peaks() const { return peaks_; }

private:
    struct FieldState {
        Series series;
        std::vector<Int> plan;
        bool shares_evenly = true;  // of a sum
    };

    Int number(const Field& field, Range range) override;
    std::string_view word(const Field& field, Range length) override;
    Index branch(const Statement& either) override;
    void enter(Frame& frame) override;
    bool goes_on(const Frame& frame) override;

    void restart(const Field& field);
    Int draw(const Field& field, Range range);
    Int draw_value(const Field& field, Range range);
    Int draw_size(const Field& field, Range range);
    Int draw_up_to(Range range, Int cap);
    Range capped(Index extent, Range range) const;
    Int next_end(const Field& field);
    void keep_in_bounds(const Field& field, std::size_t start);
    void meet_quotas(const Field& field, std::size_t start);
    Wide passes_after(const Total& total) const;
    Range aimed(const Field& field, Range range);
    Range within_budget(const Field& field, const Budget& budget, Range range);
    Range where_holds(const Field& field, Range range, const Expression& lower, const Expression& upper);
    bool is_affordable(Index branch) const;
    Int volume_here() const;
    Wide bytes_ahead() const;
    void check_room(Wide bytes, const Place& place) const;

    Strategy strategy_;
    Dice& dice_;
    std::vector<FieldState> states_;
    std::vector<Int> branch_weights_;  // by block
    bool branches_in_phases_;
    std::vector<Int> edge_ends_;
    std::size_t next_end_ = 0;
    std::size_t effort_ = 0;
    Extents peaks_;
};

}  // namespace grader::spec
