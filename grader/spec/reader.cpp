#include "spec/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::spec {
namespace {

// What the word must do and does not; or empty.
std::string flaw_of(const Field& field, std::string_view word) {
    for (const char letter : word) {
        if (!field.letters[static_cast<unsigned char>(letter)])
            return "consist of " + in_quotes(field.alphabet);
    }
    if (word.starts_with(' ') || word.ends_with(' ')) return "not start or end with a space";
    if (field.kind == Kind::digits && word.size() > 1 && word[0] == '0') return "not have a leading zero";
    if (!field.greatest.empty() && (is_below(word, field.least) || is_below(field.greatest, word)))
        return "be between " + field.least + " and " + clip(field.greatest, 40);
    return field.kind != Kind::brackets || is_balanced(word) ? std::string() : "be balanced";
}

std::string form_of(const Field& field) {
    if (field.kind == Kind::choice) return "one of " + clip(join(field.choices, ", "), 200);
    if (field.width > 0) return "a number of " + count_of(field.width, "digit");
    if (field.kind != Kind::real) return "a plain 64-bit integer";
    return (field.is_trimmed ? "a number with up to " : "a number with ") +
           count_of(static_cast<std::size_t>(field.decimals), "digit") + " after the point";
}

}  // namespace

bool is_balanced(std::string_view word) {
    Int depth = 0;
    for (std::size_t i = 0; i < word.size() && depth >= 0; ++i) depth += word[i] == '(' ? 1 : -1;
    return depth == 0 && word.find_first_not_of("()") == none;
}

std::optional<Int> read_value(const Field& field, std::string_view token) {
    if (field.kind == Kind::choice) {
        const auto found = std::ranges::find(field.choices, token);
        if (found == field.choices.end()) return std::nullopt;
        return found - field.choices.begin();
    }
    if (field.width > 0)
        return token.size() == field.width && is_number(token) ? parse_integer(token) : std::nullopt;
    const bool negative = token.starts_with('-');
    if (negative) token.remove_prefix(1);
    const std::size_t full = field.decimals == 0 ? 0 : static_cast<std::size_t>(field.decimals) + 1;
    const std::size_t fraction =
        field.is_trimmed ? std::min(token.size() - std::min(token.find('.'), token.size()), full) : full;
    if (fraction == 1) return std::nullopt;
    if (token.size() <= fraction || token.size() > 20) return std::nullopt;
    const std::size_t point = token.size() - fraction;
    if ((point > 1 && token[0] == '0') || (fraction > 0 && token[point] != '.')) return std::nullopt;
    Wide value = 0;
    for (std::size_t i = 0; i < token.size(); ++i) {
        if (i == point) continue;
        if (!is_digit(token[i])) return std::nullopt;
        value = value * 10 + (token[i] - '0');
    }
    for (std::size_t i = std::max<std::size_t>(fraction, 1); i < full; ++i) value *= 10;
    if (negative) value = -value;
    if ((negative && value == 0) || value != saturated(value)) return std::nullopt;
    return static_cast<Int>(value);
}

std::optional<Violation> InputReader::read() {
    try {
        walk(0);
        if (offset_ < input_.size()) throw_expected("the end of the input");
        return std::nullopt;
    } catch (const Broken& broken) {
        const std::string_view before = input_.substr(0, blamed_);
        const std::size_t line_start = before.rfind('\n') + 1;
        return Violation{std::ranges::count(before, '\n') + 1, static_cast<Int>(blamed_ - line_start) + 1,
                         printable(broken.rule)};
    }
}

void InputReader::throw_expected(const std::string& wanted) {
    blamed_ = offset_;
    std::string found = "the end of the input";
    if (offset_ < input_.size()) {
        found = in_quotes(input_.substr(offset_, std::max<std::size_t>(token_at(offset_, false).size(), 1)));
        if (input_[offset_] == ' ') found = "a space";
        if (input_[offset_] == '\n') found = "the end of the line";
    }
    throw Broken{{}, "expected " + wanted + ", found " + found};
}

std::string_view InputReader::token_at(std::size_t offset, bool with_spaces) const {
    const unsigned char lowest = with_spaces ? ' ' : '!';
    std::size_t end = offset;
    while (end < input_.size() && static_cast<unsigned char>(input_[end]) >= lowest) ++end;
    return {input_.data() + offset, end - offset};
}

// A field that has another joined to it takes as much of the token as it can.
std::string_view InputReader::token_of(const Field& field, std::size_t offset) const {
    const std::string_view token = token_at(offset, field.has_spaces());
    if (!field.is_prefix) return token;
    std::size_t length = 0;
    if (field.kind == Kind::literal) {
        length = field.name.size();
    } else if (field.is_word()) {
        length = std::min(token.find_first_not_of(field.alphabet), static_cast<Index>(range_of(field).high));
    } else if (field.kind == Kind::choice) {
        for (const std::string& choice : field.choices) {
            if (token.starts_with(choice)) length = std::max(length, choice.size());
        }
    } else {
        length = field.width > 0
                     ? field.width
                     : token.find_first_not_of(field.decimals > 0 ? "0123456789." : "0123456789", 1);
    }
    return token.substr(0, length);
}

std::string_view InputReader::take_token(const Field& field) {
    const std::string_view token = token_of(field, offset_);
    blamed_ = offset_;
    offset_ += token.size();
    return token;
}

void InputReader::separator(char letter) {
    if (offset_ == input_.size() || input_[offset_] != letter) {
        if (letter == '\n') throw_expected("the end of the line");
        if (frames.empty() || frames.back().array == nullptr) throw_expected("a space");
        throw_expected(fmt::format("a space and item {} of {} in {}", frames.back().index + 1,
                                   frames.back().count, frames.back().array->name));
    }
    ++offset_;
}

void InputReader::fixed_text(std::string_view text, bool is_prefix) {
    const std::string_view token = token_at(offset_, contains(text, ' '));
    if (is_prefix ? !token.starts_with(text) : token != text) throw_expected(in_quotes(text));
    blamed_ = offset_;
    offset_ += text.size();
}

Int InputReader::number(const Field& field, Range) {
    const std::string_view token = take_token(field);
    if (token.empty()) throw_expected(field.name);
    const std::optional<Int> value = read_value(field, token);
    if (!value)
        throw Broken{{},
                     fmt::format("{} must be {}, found {}", field.name, form_of(field), in_quotes(token))};
    if (field.kind == Kind::vertex) edge_ends_.push_back(*value);
    return *value;
}

std::string_view InputReader::word(const Field& field, Range length) {
    const std::string_view token = take_token(field);
    if (token.empty() && length.low > 0) throw_expected(field.name);
    if (const std::string flaw = flaw_of(field, token); !flaw.empty())
        throw Broken{{}, fmt::format("{} must {}, found {}", field.name, flaw, in_quotes(token))};
    return token;
}

// `none` if the next line has the form and the ranges of `line`; otherwise a measure of how much of it has.
std::size_t InputReader::fitting_length(const Statement& line) {
    std::size_t at = offset_;
    bool started = false;
    for (const Index id : line.fields) {
        const Field& field = description.fields[id];
        for (Wide left = field.count ? value_of(field.count) : 1; left > 0; --left) {
            if (started && !field.is_joined && (at == input_.size() || input_[at++] != ' '))
                return at - offset_;
            started = true;
            const std::string_view token = token_of(field, at);
            std::optional<Int> value;
            if (field.kind == Kind::literal) {
                if (token != field.name) return at - offset_;
            } else {
                if (!field.is_word()) value = read_value(field, token);
                if (field.is_word() && flaw_of(field, token).empty()) value = static_cast<Int>(token.size());
                if (!value) return at - offset_;
                const Range range = range_of(field);
                if (*value < range.low || *value > range.high) return at - offset_ + token.size();
                slots[field.slot] = *value;
            }
            at += token.size();
        }
    }
    return at < input_.size() && input_[at] == '\n' ? none : at - offset_;
}

Index InputReader::branch(const Statement& either) {
    Index nearest = 0;
    std::size_t longest = 0;
    for (Index i = 0; i < either.blocks.size(); ++i) {
        const Statement& line = description.blocks[either.blocks[i]].statements[0];
        const Field& first = description.fields[line.fields[0]];
        const bool keyword_decides = !description.ambiguous && token_at(offset_, false) == first.name;
        const std::size_t length = keyword_decides ? none : fitting_length(line);
        if (length == none && allows(either.blocks[i])) return i;
        if (length <= longest) continue;
        longest = length;
        nearest = i;
    }
    if (longest == 0) {
        Strings starts;
        for (const Index block : either.blocks) {
            const Field& first = description.fields[description.blocks[block].statements[0].fields[0]];
            starts.push_back(first.kind == Kind::literal ? in_quotes(first.name) : first.name);
        }
        throw_expected(join(starts, " or "));
    }
    if (allows(either.blocks[nearest])) return nearest;
    blamed_ = offset_;
    throw Broken{{},
                 fmt::format("{} needs {}", in_quotes(token_at(offset_, true)),
                             description.blocks[either.blocks[nearest]].guard.text)};
}

void InputReader::enter(Frame& frame) {
    if (frame.loop == nullptr || !frame.loop->graph) return;
    edge_ends_.clear();
    first_edge_offset_ = offset_;
}

bool InputReader::goes_on(const Frame& frame) {
    if (!frame.loop->least) return frame.index < frame.count;
    blamed_ = offset_;
    const std::string& sentinel = frame.loop->sentinel;
    return offset_ < input_.size() && (sentinel.empty() || token_at(offset_, true) != sentinel);
}

void InputReader::leave(const Frame& frame) {
    if (frame.loop == nullptr) return;
    const std::optional<Graph>& graph = frame.loop->graph;
    if (!graph) return;
    const std::optional<GraphFlaw> flaw =
        check_graph(*graph, saturated(value_of(graph->vertices)), edge_ends_);
    if (!flaw) return;
    blamed_ = first_edge_offset_;
    for (Index i = 0; i < flaw->edge; ++i) blamed_ = input_.find('\n', blamed_) + 1;
    throw Broken{{}, flaw->rule};
}

}  // namespace grader::spec
