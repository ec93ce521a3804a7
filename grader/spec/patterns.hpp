// The patterns in which a run of numbers or a word is drawn.
#pragma once

#include "spec/description.hpp"
#include "spec/dice.hpp"

namespace grader::spec {

enum class Pattern {
    uniform,
    highest,
    lowest,
    extremes,
    near_extremes,
    equal,
    few,
    rising,
    falling,
    runs,
    any_magnitude,
    steps,
    outliers,
    count,  // of those above, from which draw_pattern() chooses

    // Only a Shape asks for these.
    middle,
    organ_pipe,
    thue_morse,
    same_bucket,
    same_reserved_bucket,
    long_probe,
};

Pattern draw_pattern(Dice& dice);

// The values of one field, in one pattern.
class Series {
public:
    Series() = default;
    Series(Pattern pattern, Dice& dice);

    // Item `index` of `count`. The range is not empty.
    Int next(Range range, Int index, Int count, Dice& dice);

    // All items at once, for a field that is sorted or distinct. Fewer, if the range has too few.
    std::vector<Int> plan(const Field& field, Range range, Int count, Dice& dice);

    // Appends a word of the field's kind.
    void append_word(std::string& text, const Field& field, std::size_t length, Dice& dice);

private:
    void append_letters(std::string& text, const Field& field, std::size_t length, Dice& dice);
    void append_brackets(std::string& text, std::size_t length, Dice& dice) const;

    Pattern pattern_ = Pattern::uniform;
    std::uint64_t pool_ = 0;  // decides the few values
    Int variety_ = 2;
    Int previous_ = 0;
    std::vector<Int> keys_;  // that collide
    Index keys_used_ = 0;
};

}  // namespace grader::spec
