#include "classwork/name_pattern.hpp"

#include <algorithm>
#include <set>

#include "base/printable.hpp"
#include "model/moment.hpp"

namespace grader::classwork {
namespace {

// A placeholder with its braces, or else one character.
std::string_view first_piece(std::string_view pattern) {
    return pattern.substr(0, pattern.starts_with('{') ? std::min(pattern.find('}'), pattern.size()) + 1 : 1);
}

struct NameMatcher {
    std::size_t shortest_student = 0;
    Captures captures;
    std::set<std::pair<std::size_t, std::size_t>> tried;  // so that many placeholders stay quick

    bool can_hold(std::string_view piece, std::string_view text) const {
        if (piece == "{student}") return text.size() >= shortest_student;
        if (piece != "{time}") return piece == "*" || !text.empty();
        const auto time = parse_moment(text);
        return time && time->precision < seconds_per_day;
    }

    bool matches(std::string_view pattern, std::string_view name) {
        if (pattern.empty()) return name.empty();
        const std::string_view piece = first_piece(pattern);
        const std::string_view rest = pattern.substr(piece.size());
        if (piece.size() == 1 && piece != "*" && piece != "#")
            return !name.empty() && to_lower(name[0]) == to_lower(piece[0]) && matches(rest, name.substr(1));
        if (!tried.emplace(pattern.size(), name.size()).second) return false;
        const bool takes_digits = piece == "#" || piece == "{number}";
        for (std::size_t size = rest.empty() ? name.size() : 0; size <= name.size(); ++size) {
            const std::string_view text = name.substr(0, size);
            if (takes_digits && size > 0 && !is_number(text)) break;
            if (!can_hold(piece, text) || !matches(rest, name.substr(size))) continue;
            if (piece.size() > 1)
                captures[piece == "{number}" ? "id" : std::string(piece.substr(1, piece.size() - 2))] = text;
            return true;
        }
        return false;
    }
};

}  // namespace

std::optional<Captures> match_name(std::string_view pattern, const std::string& name,
                                   std::size_t shortest_student) {
    NameMatcher matcher{shortest_student};
    return matcher.matches(pattern, name) ? std::optional(matcher.captures) : std::nullopt;
}

std::optional<std::string> why_not_a_layout(const std::string& pattern) {
    const Strings known{"{student}", "{id}", "{number}", "{time}", "{file}"};
    Strings found;
    for (std::string_view rest = pattern; !rest.empty(); rest.remove_prefix(first_piece(rest).size())) {
        const std::string piece(first_piece(rest));
        if (!piece.starts_with('{')) continue;
        if (!contains(known, piece)) return in_quotes(piece) + " is not one of " + join(known, ", ");
        if (contains(found, piece)) return piece + " is there twice";
        found.push_back(piece);
    }
    if (!contains_any(pattern, {"{student}", "{id}", "{number}"})) return "it needs {student} or {id}";
    if (contains_text(pattern, "}{")) return "two placeholders need something between them";
    const Strings levels = split(pattern, '/');
    if (contains_text(pattern, "{file}") ? !contains_text(levels.back(), "{file}") : !pattern.ends_with('/'))
        return "it must end with a slash, for a folder of work, or have {file} in its last part";
    if (pattern.starts_with('/') || contains_text(pattern, "//")) return "it has a folder without a name";
    return std::nullopt;
}

}  // namespace grader::classwork
