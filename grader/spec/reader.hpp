// Walks through a spec by reading an input.
#pragma once

#include "spec/graphs.hpp"
#include "spec/validate.hpp"
#include "spec/walker.hpp"

namespace grader::spec {

class InputReader : public Walker {
public:
    InputReader(const Description& parsed, std::string_view input) : Walker(parsed), input_(input) {}

    std::optional<Violation> read();

protected:
    void separator(char letter) override;
    void fixed_text(std::string_view text, bool is_prefix) override;
    Int number(const Field& field, Range range) override;
    std::string_view word(const Field& field, Range length) override;
    Index branch(const Statement& either) override;
    std::size_t offset() const override { return offset_; }
    void enter(Frame& frame) override;
    bool goes_on(const Frame& frame) override;
    void leave(const Frame& frame) override;

private:
    std::string_view token_at(std::size_t offset, bool with_spaces) const;
    std::string_view token_of(const Field& field, std::size_t offset) const;
    std::string_view take_token(const Field& field);
    std::size_t fitting_length(const Statement& line);
    [[noreturn]] void throw_expected(const std::string& wanted);

    std::string_view input_;
    std::size_t offset_ = 0;
    std::size_t blamed_ = 0;  // where a broken rule points
    std::vector<Int> edge_ends_;
    std::size_t first_edge_offset_ = 0;
};

// Whether it is made of round brackets that match.
bool is_balanced(std::string_view word);

// The value of a number, real or choice, if the token is written as the field demands.
std::optional<Int> read_value(const Field& field, std::string_view token);

}  // namespace grader::spec
