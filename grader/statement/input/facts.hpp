// What the sentences say about the format's variables.
#pragma once

#include <set>

#include "statement/input/format.hpp"

namespace grader::statement {

struct Fact {
    enum class Type : std::uint8_t {
        low,  // these two have a term; of a word, they bound its length
        high,
        values,    // "(0|1|5)"
        quality,   // "distinct"
        letters,   // "[a-z]"
        keyword,   // that may stand in place of the word
        decimals,  // "2", or "2 trimmed"
        graph,     // of its first end: "tree" or "connected", with the number of vertices as the term
        rule,      // a condition, of the last variable in it
        pin,       // "a[1] == 0"; on a diagonal, its term is the row's position
        total,     // the same, over all datasets
        datasets,  // how many at most, if nothing counts them
        balance,   // this kind of query needs an earlier one with the text as its key
    };

    Type type = Type::rule;
    Index variable = none;
    std::string text;
    Term term;
    bool is_weak = false;  // a bound that counts only without another; nothing is lost if it is dropped
    Index sentence = none;
};
using Facts = std::vector<Fact>;

// The sign with its sides swapped.
std::string mirrored(std::string sign);

// Its files read one kind of fact each, and mark the tokens that they have understood as used.
class FactReader {
public:
    FactReader(const Format& format, Sentences& sentences) : format_(format), sentences_(sentences) {}

    // facts.cpp
    Facts read_input();
    // Nothing is taken for granted here: a bound must name its subject.
    Facts read_alone(Index sentence);

    // Whether the sentence may constrain the input in a way that these facts do not.
    bool is_unread(Index sentence, const Facts& facts) const;

    // guesses.cpp. What a sentence that was not understood may mean. Of each list, the first counts that
    // holds in the samples.
    std::vector<Facts> guess_meanings(Index sentence, const Facts& known);

private:
    using Variables = std::vector<Index>;
    using Wanted = std::function<bool(Index variable)>;

    // facts.cpp
    Sentence& sentence() { return sentences_[index_]; }
    bool is_plain_story() { return !sentence().is_about_input(); }
    void select(Index sentence);
    void add(Fact fact);
    bool has(Fact::Type type, Index variable) const;
    void use(Index first, Index end);
    Variables named(const Term& name) const;
    Variables names_before(Index at);
    Variables names_after(Index at);
    // Those on the line that the text is about, or else any before it. `takes_all` heeds a word such as
    // "all".
    Variables unnamed_subjects(Index at, const Wanted& is_wanted, bool takes_all = false);

    // chains.cpp
    void read_chains();
    bool read_chain(Chain chain);
    bool read_alternatives(Index at);
    bool compare_neighbours(const Term& left, const std::string& sign, const Term& right);
    bool compare_tuples(const std::vector<Term>& left, const std::vector<Term>& right);
    bool read_either_differs(Index chain);

    // relations.cpp
    bool relate(const Term& left, const std::string& sign, const Term& right, bool only_bounds = false);
    bool relate_resolved(const Term& left, const std::string& sign, const Term& right, bool only_bounds);
    std::optional<Term> resolved(const Term& term, Index beside, bool is_length = false) const;
    Term term_of(Index variable) const;
    void add_rule(const std::string& text, const std::vector<Term>& terms);

    // prose_bounds.cpp
    void read_prose_bounds();
    bool apply_bound(Index first, Index end, const std::string& sign, const Term& bound);
    bool apply_to_sum(Index at, const std::string& sign, const Term& bound);
    void read_weak_bounds();
    void read_length(Index at);
    void read_flag(Index variable);

    // qualities.cpp
    void read_qualities();
    bool read_distinct(Index at);
    bool read_arithmetic(Index at);
    bool read_count(Index at);
    void read_graph();
    Variables subjects_of(Index at, const Wanted& is_wanted);

    // guesses.cpp
    Variables mentioned(const Wanted& is_wanted);
    Strings numbers_mentioned();
    Facts guess_balances(const Facts& known);
    void guess_pins(std::vector<Facts>& guesses);
    Facts guess_sums();
    void guess_differences(std::vector<Facts>& guesses);
    void guess_counts(std::vector<Facts>& guesses);

    // items.cpp
    struct Position {
        Index variable = none;
        std::string indexes;  // "[1]"
    };
    std::optional<Position> position_of(const Term& name) const;
    std::string last_position(Index variable) const;
    bool read_pin(const Term& item, const Term& value);
    Fact pin_on(const Position& position, const std::string& value) const;
    void read_letter_pin(Index at);

    // alphabets.cpp
    void read_word(Index variable);

    const Format& format_;
    Sentences& sentences_;
    Facts facts_;
    Index index_ = 0;
    std::string key_;  // of the kind of query that the sentence is about
    bool is_alone_ = false;
    Variables last_subjects_;  // of a bound in this sentence
};

struct WrittenSpec {
    std::string text;
    Strings guesses;  // of what no fact says
};

// With the sentences as comments, if `sentences` has them.
WrittenSpec write_spec(const Format& format, const Facts& facts, const Sentences& sentences);

// The values of one variable, as they follow its colon.
class FieldWriter {
public:
    FieldWriter(const Format& format, const Facts& facts);

    std::string values_of(Index variable, Strings& guesses) const;
    std::vector<const Fact*> facts_on(Index variable, Fact::Type type) const;

    // Those that say more than the others do.
    std::vector<Term> bounds_of(Index variable, Fact::Type side) const;

private:
    Interval interval(const Term& term) const;
    std::string bound_text(Index variable, Fact::Type side) const;
    std::string guessed_high(Index variable, long double seen) const;
    std::string numbers_of(Index variable, Strings& guesses) const;
    std::string reals_of(Index variable, Strings& guesses) const;
    std::string words_of(Index variable, Strings& guesses) const;

    const Format& format_;
    const Facts& facts_;
    std::vector<Interval> intervals_;  // by variable
};

}  // namespace grader::statement
