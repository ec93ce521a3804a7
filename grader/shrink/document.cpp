#include "shrink/document.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::shrink {

Document::Document(std::string text) : text_(std::move(text)), line_starts_{0} {
    for (std::size_t at = 0; at < text_.size(); ++at) {
        if (text_[at] == '\n' || at + 1 == text_.size()) line_starts_.push_back(at + 1);
    }
    constexpr std::size_t longest_header = 6;
    std::vector<bool> may_be_header;
    for (std::size_t line = 0; line < line_count(); ++line) {
        const std::vector<Span> words = tokens(line);
        std::uint32_t shape = 1;
        bool all_numbers = !words.empty() && words.size() <= longest_header;
        for (std::size_t i = 0; i < std::min(words.size(), longest_header + 1); ++i) {
            const bool is_number = number_at(words[i]).has_value();
            shape = 2 * shape + (is_number ? 1 : 0);
            all_numbers = all_numbers && is_number;
        }
        shapes_.push_back(shape);
        may_be_header.push_back(all_numbers);
    }
    // In a short text there is time to suspect every line.
    const bool is_short = line_count() <= 60;
    for (std::size_t line = 0; line + 1 < line_count(); ++line) {
        const bool stands_out =
            line < 3 || shapes_[line] != shapes_[line - 1] || shapes_[line] != shapes_[line + 1];
        if (line == 0 || (may_be_header[line] && (is_short || stands_out))) headers_.push_back(line);
    }
}

std::optional<std::int64_t> Document::number_at(Span token) const {
    const std::string_view word = at(token);
    return word.size() > 18 || (word.size() > 1 && word[0] == '0') ? std::nullopt : parse_integer(word);
}

std::vector<Span> Document::tokens(std::size_t line) const {
    std::vector<Span> found;
    for (std::size_t at = line_starts_[line]; at < line_starts_[line + 1]; ++at) {
        if (is_space(text_[at])) continue;
        if (found.empty() || found.back().end != at) found.push_back({at, at});
        ++found.back().end;
    }
    return found;
}

std::string Document::edited(Edits edits) const {
    std::stable_sort(edits.begin(), edits.end(),
                     [](const Edit& left, const Edit& right) { return left.span.begin < right.span.begin; });
    std::string result;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        if (edit.span.begin < copied) continue;
        result.append(at({copied, edit.span.begin})).append(edit.replacement);
        copied = edit.span.end;
    }
    return result.append(at({copied, text_.size()}));
}

}  // namespace grader::shrink
