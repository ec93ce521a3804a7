// Turns a spec's tokens into a Description. Every parse_ function may throw a Mistake.
#pragma once

#include "spec/description.hpp"
#include "spec/tokens.hpp"

namespace grader::spec {

constexpr const char* unnamed_vertex = "a vertex";

struct Decimal {
    Wide digits = 0;
    int decimals = 0;
};

class Parser {
public:
    Parser(Description& description, const Source& source, Diagnostics& diagnostics)
        : description_(description), tokens_(source), diagnostics_(diagnostics) {}

    // Both return the source on one line.
    std::string parse_spec();
    std::string parse_narrowing();

private:
    // parse_statements.cpp
    void parse_statements();
    void skip_statement();
    void parse_statement();
    void parse_line(Statement line);
    void parse_grid(Statement loop);
    void parse_repeat(Statement loop);
    void parse_either(Statement either);
    void parse_graph(Statement loop, bool is_tree);
    void parse_assignment(Statement assignment, bool declares);
    void parse_requirement();
    void parse_tuple();
    void parse_pin();
    Index open_block(bool is_loop, const Expression& count = {});
    void close_block();
    void add(Statement statement);

    // parse_fields.cpp
    std::vector<Index> parse_fields();
    std::pair<Index, Int> parse_positions(Expression& count);
    Field parse_head();
    void parse_tail(Field& field);
    void parse_values(Field& field);
    void parse_alternatives(Field& field);
    void parse_bounds(Field& field);
    bool parse_big_bound(Field& field);
    void parse_word(Field& field);
    void parse_alphabet(Field& field);
    void parse_reals(Field& field);
    void parse_qualities(Field& field);
    std::string parse_quoted_word();
    Int parse_first_number();
    Index declare(Field field);

    // parse_expressions.cpp
    Expression parse_amount();  // a number, from names that have one value here
    Rule parse_rule(bool stops_at_and);
    Expression parse_logic(bool is_disjunction);
    Expression parse_comparison();
    Expression parse_arithmetic(int precedence = 0);
    Expression parse_signed();
    Expression parse_primary();
    Expression parse_call();
    Expression parse_count(const Token& function, std::size_t start);
    Expression parse_total(const Token& function, const Expression& term, std::size_t start, char letter = 0);
    char parse_letter_of(const Field& field, const Token& subject);
    Index parse_name();
    Decimal parse_number();
    Expression checked(Expression expression) const;
    void require_known(const Expression& expression, const Token& start) const;
    Index slot_named(std::string_view name) const;

    Description& description_;
    Tokens tokens_;
    Diagnostics& diagnostics_;
    Index block_ = 0;
    std::size_t block_depth_ = 0;
    std::size_t expression_depth_ = 0;
    const Token* last_name_ = nullptr;
    Strings skipped_names_;  // of fields with mistakes: using them is no further mistake
};

}  // namespace grader::spec
