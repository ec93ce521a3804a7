// A description of a problem's input, from which inputs are generated, validated and shrunk.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::spec {

constexpr std::size_t max_spec_size = 32768;
constexpr std::size_t max_fields = 500;
constexpr std::size_t max_nesting = 32;  // of blocks, and of parentheses
constexpr std::size_t max_expression_size = 500;

struct Description;

// Never changes. Copies are cheap, and threads may share them.
class Spec {
public:
    explicit Spec(std::shared_ptr<const Description> description) : description_(std::move(description)) {}

    // Both parse back to the same spec, and include the conditions that where() added.
    const std::string& text() const;
    const std::string& one_line() const;

    // The sentences after "# unread:". A spec that has any is a draft: it may allow inputs that are not
    // legal.
    const Strings& unread() const;

    const Description& description() const { return *description_; }

private:
    std::shared_ptr<const Description> description_;
};

// `origin` is where the text starts. With line 0, the text is the whole file.
std::optional<Spec> parse(std::string_view text, const Place& origin, Diagnostics& diagnostics);

// The inputs of `spec` that also meet a condition, as if it ended with `require CONDITION`.
std::optional<Spec> where(const Spec& spec, std::string_view condition, const Place& origin,
                          Diagnostics& diagnostics);

}  // namespace grader::spec
