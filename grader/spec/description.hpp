// A parsed spec. Fields of one name, which no line can see together, share a slot.
#pragma once

#include <bitset>

#include "base/error.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"

namespace grader::spec {

struct Range {
    Int low = 0;
    Int high = 0;

    Wide count() const { return Wide{high} - low + 1; }
    void include(Int value) { *this = {value < low ? value : low, value > high ? value : high}; }
    Int nearest(Wide value) const { return value < low ? low : saturated(value > high ? high : value); }
};

constexpr Range no_range{INT64_MAX, INT64_MIN};

struct Rule {
    Expression condition;
    std::string text;
    Place place;
};

// sum(), count(), min() or max(), over one pass through the block `scope`.
struct Total {
    Op op = Op::add;
    Index slot = none;
    Expression term;
    std::vector<Index> fields;  // the term is taken after each value of these
    Index scope = 0;
    std::string text;
    char letter = 0;  // if set, the term is how often a word has it
};

// What a limit on a sum means for one field, so that generating can share it out.
struct Budget {
    Index total = none;
    Expression limit;
    bool is_minimum = false;
    Expression cost;     // of this term, with the fields after this one at their lowest
    Expression reserve;  // the least that each later term needs
};

// `require a[1] == 0`, or `require row[h][w] == "."`.
struct Pin {
    std::vector<Expression> positions;  // in the loops around the field and in its array, the innermost last
    Expression value;                   // or the place of the letter, from 1
    char letter = 0;
    std::string text;
    Place place;
};

// The value of a real is its digits, that of a choice its position, and that of a word its length.
enum class Kind { literal, counter, integer, vertex, real, choice, word, digits, brackets };
enum class Order { any, sorted, increasing, descending, decreasing };
constexpr const char* order_names[] = {"", "sorted", "increasing", "descending", "decreasing"};

struct Field {
    Index id = 0;
    std::string name;  // or a literal's text
    Place place;
    Kind kind = Kind::integer;
    Index slot = none;
    Index block = 0;
    Expression count;  // of an array
    Expression low;
    Expression high;
    std::vector<std::pair<Expression, Expression>> parts;  // of the range, if it has gaps
    int decimals = 0;
    bool is_trimmed = false;  // so a real may have fewer
    std::size_t width = 0;    // to which a number is padded with zeros
    std::string least;        // the bounds of a big integer, if it has any
    std::string greatest;
    Strings choices;
    std::string alphabet;
    std::bitset<256> letters;
    Order order = Order::any;
    bool distinct = false;
    bool parents = false;  // the item at position i is at most first + i
    Int first = 1;
    Index position = none;  // the slot that numbers an array's items, from `first_position` on
    Int first_position = 1;
    std::vector<Index> tuple;  // the slots whose values, with this one's, are distinct together
    bool is_joined = false;    // to the field before it, without a space
    bool is_prefix = false;    // the next field is joined to it

    std::vector<Rule> rules;  // hold for each value
    std::vector<Pin> pins;
    std::vector<Index> totals;
    std::vector<Expression> aims;  // comparisons without which no valid input can follow
    std::vector<Budget> budgets;

    bool is_size = false;
    Int highest = 0;             // an estimate
    bool is_exponent = false;    // of a size
    bool counts_sizes = false;   // counts a loop that has sizes of its own
    std::vector<Index> factors;  // the slots of sizes that multiply this one, as a grid's rows and columns do

    bool is_word() const { return kind >= Kind::word; }
    bool has_spaces() const { return letters[' ']; }
};

struct Graph {
    Expression vertices;
    Int first = 1;
    bool tree = false;
    bool connected = false;
    bool simple = false;
    bool directed = false;
    bool acyclic = false;
};

struct Statement {
    enum class Type { line, repeat, either, require, assign };

    Type type = Type::line;
    Place place;
    std::vector<Index> fields;   // of a line, or the counter that is assigned
    std::vector<Index> blocks;   // a loop's body, or the branches
    Expression value;            // a loop's count, at most, or what is assigned
    Expression least;            // only for a loop with `until`
    std::string sentinel;        // empty: until the end of the input
    std::optional<Graph> graph;  // each pass of the loop is an edge
    Index position = none;       // the slot that numbers the passes, from `first_position` on
    Int first_position = 1;
    Rule rule;
};

struct Block {
    Index parent = none;
    bool is_loop = false;
    Expression count;  // of a loop without `until`
    std::size_t loop_depth = 0;
    Rule guard;  // of a branch; may have no condition
    std::vector<Statement> statements;
    std::vector<Index> totals;   // start afresh with each pass
    std::vector<Index> columns;  // single fields that are sorted or distinct across this loop's passes
};

struct Source {
    std::string text;
    Place origin;
};

struct Description {
    std::vector<Source> sources;  // the spec, then each condition
    std::string text;
    std::string one_line;
    std::vector<Field> fields;
    std::vector<Block> blocks;  // the first is the whole input
    std::vector<Total> totals;
    std::vector<std::vector<Index>> fields_of_slot;
    bool ambiguous = false;  // what is written may be read as another branch, a sentinel or other fields
    Strings unread;
    int top_level = 0;

    bool is_within(Index block, Index outer) const;
    Index loop_around(Index block) const;
    const Total& total_in(Index slot) const;

    // The field of this slot that comes before field `before`, in `block` or around it; or null.
    const Field* visible(Index slot, Index block, Index before = none) const;

    // Whether each of the slots then has one value.
    bool knows(const std::vector<Index>& slots, Index block, Index before = none) const;

    // The fields within `block` that are the last of the slots to get a value.
    std::vector<Index> last_of(const std::vector<Index>& slots, Index block) const;
};

// Thrown while a spec is parsed. Without a message, it only follows from an earlier one.
struct Mistake {
    Place place;
    std::string message;
};

// "n", or "the length of s".
std::string subject_of(const Field& field);

// Of integers without a sign or leading zeros.
inline bool is_below(std::string_view digits, std::string_view than) {
    return std::pair(digits.size(), digits) < std::pair(than.size(), than);
}

// A number, real or choice as an input holds it.
void append_value(std::string& text, const Field& field, Int value);

}  // namespace grader::spec
