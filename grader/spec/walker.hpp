// One pass through a spec. The walker keeps the names' values and enforces the rules; a subclass supplies
// the values, by reading them, drawing them or replaying them.
#pragma once

#include <functional>
#include <set>

#include "spec/description.hpp"
#include "spec/number_set.hpp"

namespace grader::spec {

// Thrown when the input breaks a rule.
struct Broken {
    Place place;  // in the spec
    std::string rule;
};

// A loop or an array in progress.
struct Frame {
    const Statement* loop = nullptr;
    const Field* array = nullptr;
    Range allowed;
    Int count = 0;
    Int index = 0;
};

class Walker {
public:
    explicit Walker(const Description& parsed);
    Walker(const Walker&) = delete;
    Walker& operator=(const Walker&) = delete;
    virtual ~Walker() = default;

protected:
    // What a sorted or distinct field has had so far in its array or loop.
    struct History {
        Int count = 0;
        Int last = 0;
        NumberSet numbers;
        NumberSet tuples;  // their hashes
        std::set<std::string, std::less<>> words;
    };

    virtual void separator(char letter) = 0;
    virtual void fixed_text(std::string_view text, bool is_prefix) = 0;
    virtual Int number(const Field& field, Range range) = 0;
    virtual std::string_view word(const Field& field, Range length) = 0;
    virtual Index branch(const Statement& either) = 0;
    virtual std::size_t offset() const = 0;

    // For a loop with `until`, enter() may set the count, or goes_on() may ignore it.
    virtual void enter(Frame&) {}
    virtual bool goes_on(const Frame& frame) { return frame.index < frame.count; }
    virtual void leave(const Frame&) {}
    virtual void passed(const Rule&) {}
    // Changes the word that was just written, this far from its last letter. False if it was read.
    virtual bool put_letter(Index /*from_last*/, char /*letter*/) { return false; }

    void walk(Index block);
    Wide value_of(const Expression& expression) const { return evaluate(expression, slots); }
    bool allows(Index branch) const;
    Range range_of(const Field& field) const;

    // The part of `range` that the field's order leaves.
    Range in_order(const Field& field, Range range) const;

    // What `range` holds of each of the field's parts. Just `range` if it has none, or none is left.
    std::vector<Range> parts_of(const Field& field, Range range) const;

    // Whether a number is in the field's parts, is new where it must be, and meets the field's rules.
    bool is_allowed(const Field& field, Int value);

    // Of the field's rules, the first that this value would break; or null.
    const Rule* rule_against(const Field& field, Int value);

    const Description& description;
    Slots slots;
    std::vector<Frame> frames;
    std::vector<History> histories;  // by field

private:
    void walk_line(const Statement& line);
    void walk_loop(const Statement& loop);
    void walk_array(const Field& field);
    void walk_value(const Field& field);
    void check_history(const Field& field, Range range, Int value, std::string_view text);
    bool is_at(const Pin& pin) const;
    Range pinned(const Field& field, Range range) const;
    void check_pins(const Field& field, Int value, std::string_view text);
    bool is_in_parts(const Field& field, Int value) const;
    Int tuple_of(const Field& field) const;
    void add_to_totals(const Field& field, std::string_view text);
    void start_token(const Field& field);
    void count_step();

    bool line_started_ = false;
    std::uint64_t steps_ = 0;
    std::uint64_t empty_passes_ = 0;
};

// A walker that writes the input.
class Printer : public Walker {
public:
    using Walker::Walker;

protected:
    void separator(char letter) override { output += letter; }
    void fixed_text(std::string_view text, bool /*is_prefix*/) override { output += text; }
    std::size_t offset() const override { return output.size(); }
    bool put_letter(Index from_last, char letter) override {
        output[output.size() - 1 - from_last] = letter;
        return true;
    }

    std::string output;
};

}  // namespace grader::spec
