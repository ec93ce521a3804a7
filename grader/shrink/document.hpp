// An input seen as lines of tokens, and edits to it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/shrinking.hpp"

namespace grader::shrink {

struct Edit {
    Span span;
    std::string replacement;
};
using Edits = std::vector<Edit>;

class Document {
public:
    explicit Document(std::string text);

    const std::string& text() const { return text_; }
    std::string_view at(Span span) const { return std::string_view(text_).substr(span.begin, span.size()); }
    std::optional<std::int64_t> number_at(Span token) const;

    std::size_t line_count() const { return line_starts_.size() - 1; }

    // The bytes of lines [first, end), with their newlines.
    Span lines(std::size_t first, std::size_t end) const { return {line_starts_[first], line_starts_[end]}; }
    std::vector<Span> tokens(std::size_t line) const;

    // Lines of one shape have as many tokens, with numbers in the same places.
    std::uint32_t shape(std::size_t line) const { return shapes_[line]; }

    // Short lines of numbers that are unlike their neighbours, and so may describe what follows.
    const std::vector<std::size_t>& headers() const { return headers_; }

    // Edits that overlap an earlier one are dropped.
    std::string edited(Edits edits) const;

private:
    std::string text_;
    std::vector<std::size_t> line_starts_;
    std::vector<std::uint32_t> shapes_;
    std::vector<std::size_t> headers_;
};

}  // namespace grader::shrink
