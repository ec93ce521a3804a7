#include "shrink/repairs.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/text.hpp"

namespace grader::shrink {
namespace {

struct Count {
    Span token;
    std::int64_t value = 0;
    int likelihood = 0;
};

Edit lowered(const Count& count, std::int64_t by) {
    return {count.token, std::to_string(count.value - by)};
}

// Numbers that were within 1..N, such as ids or vertices, may not be once N is lower.
enum class Renumbering { none, each_column, widest_column, all_columns_together };

using Column = std::vector<std::pair<std::int64_t, Span>>;

std::vector<Column> columns_beyond(const Document& document, std::size_t after, std::int64_t old_bound,
                                   std::int64_t new_bound, bool with_siblings) {
    constexpr std::size_t widest_record = 4;  // a longer line is one list
    std::map<std::pair<std::size_t, std::size_t>, Column> columns;
    for (std::size_t line = 0; line < document.line_count(); ++line) {
        if (document.lines(line, line + 1).begin <= after) continue;
        const std::vector<Span> tokens = document.tokens(line);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const auto key = tokens.size() > widest_record ? std::pair(std::size_t{0}, line)
                                                           : std::pair(std::size_t{document.shape(line)}, i);
            if (const auto value = document.number_at(tokens[i]))
                columns[key].emplace_back(*value, tokens[i]);
        }
    }
    std::vector<Column> beyond;
    for (auto& [key, column] : columns) {
        std::sort(column.begin(), column.end(),
                  [](const auto& left, const auto& right) { return left.first < right.first; });
        const std::int64_t highest = column.back().first;
        if (column.front().first >= 0 && highest <= old_bound && (with_siblings || highest > new_bound))
            beyond.push_back(std::move(column));
    }
    return beyond;
}

// Keeps the numbers' order and equalities.
void replace_by_ranks(Column column, Edits& edits) {
    std::sort(column.begin(), column.end(),
              [](const auto& left, const auto& right) { return left.first < right.first; });
    std::int64_t rank = 0;
    std::int64_t previous = 0;
    for (const auto& [value, token] : column) {
        rank += value != previous ? 1 : 0;
        previous = value;
        edits.push_back({token, std::to_string(rank)});
    }
}

std::string renumbered(std::string text, const Count& count, std::int64_t by, Renumbering how) {
    if (how == Renumbering::none) return text;
    const Document document(std::move(text));
    std::vector<Column> columns = columns_beyond(document, count.token.begin, count.value, count.value - by,
                                                 how == Renumbering::all_columns_together);
    if (columns.empty()) return document.text();
    if (how == Renumbering::widest_column) {
        const auto distinct = [](const Column& column) {
            std::size_t changes = 0;
            for (std::size_t i = 1; i < column.size(); ++i)
                changes += column[i].first != column[i - 1].first ? 1U : 0U;
            return changes;
        };
        columns = {*std::max_element(
            columns.begin(), columns.end(),
            [&](const Column& left, const Column& right) { return distinct(left) < distinct(right); })};
    }
    for (; how == Renumbering::all_columns_together && columns.size() > 1; columns.pop_back())
        append(columns.front(), columns.back());
    Edits edits;
    for (const Column& column : columns) replace_by_ranks(column, edits);
    return document.edited(std::move(edits));
}

void add_plain(Variants& variants, const Document& document, const Edits& edits) {
    variants.emplace_back([&document, edits] { return document.edited(edits); });
}

void add_lowered(Variants& variants, const Document& document, Edits edits, const Count& count,
                 std::int64_t by, bool may_renumber) {
    if (by <= 0 || by > count.value) return;
    edits.push_back(lowered(count, by));
    for (const Renumbering how : {Renumbering::none, Renumbering::widest_column, Renumbering::each_column,
                                  Renumbering::all_columns_together}) {
        if (how != Renumbering::none && !may_renumber) break;
        variants.emplace_back([&document, edits, count, by, how] {
            return renumbered(document.edited(edits), count, by, how);
        });
    }
}

std::vector<Count> numbers_on(const Document& document, std::size_t line) {
    std::vector<Count> numbers;
    for (const Span token : document.tokens(line)) {
        const auto value = document.number_at(token);
        if (value && *value > 0 && numbers.size() < 8) numbers.push_back({token, *value});
    }
    return numbers;
}

// The nearest first, and always the file's first line.
std::vector<std::size_t> headers_before(const Document& document, std::size_t line) {
    constexpr std::size_t considered = 24;
    const std::vector<std::size_t>& all = document.headers();
    std::vector<std::size_t> found;
    for (auto at = std::lower_bound(all.begin(), all.end(), line);
         at != all.begin() && found.size() < considered;)
        found.push_back(*--at);
    for (std::size_t i = 0; i < std::min<std::size_t>(all.size(), 2); ++i) {
        if (all[i] < line && !contains(found, all[i])) found.push_back(all[i]);
    }
    return found;
}

// A number is likely to count lines if that many lines later the file ends, or its lines change shape.
std::vector<Count> line_counts_over(const Document& document, Span range) {
    const std::size_t total = document.line_count();
    std::vector<Count> counts;
    for (const std::size_t line : headers_before(document, range.begin)) {
        for (Count count : numbers_on(document, line)) {
            const std::size_t end = line + 1 + static_cast<std::size_t>(count.value);
            const bool is_first_line = line == 0;
            if (end > total + 1 || (end + 2 < range.end && !is_first_line)) continue;
            const bool at_boundary = end < total && document.shape(end) != document.shape(end - 1);
            const bool covers = end >= range.end;
            count.likelihood = (end == total            ? 6
                                : at_boundary && covers ? 4
                                : end + 2 >= total      ? 2
                                                        : 0) +
                               (is_first_line ? 1 : 0);
            counts.push_back(count);
        }
    }
    std::stable_sort(counts.begin(), counts.end(), [](const Count& left, const Count& right) {
        return left.likelihood > right.likelihood;
    });
    counts.resize(std::min<std::size_t>(counts.size(), 3));
    return counts;
}

Edit cut_cells(const std::vector<Span>& cells, Span range) {
    // One separator goes with the cells: the one after them, or at the line's end the one before.
    if (range.end < cells.size()) return {{cells[range.begin].begin, cells[range.end].begin}, ""};
    return {{cells[range.begin - 1].end, cells.back().end}, ""};
}

}  // namespace

Variants without_lines(const Document& document, const std::vector<Span>& ranges) {
    Edits cuts;
    std::int64_t removed = 0;
    for (const Span range : ranges) {
        cuts.push_back({document.lines(range.begin, range.end), ""});
        removed += static_cast<std::int64_t>(range.size());
    }
    const std::vector<Count> counts = line_counts_over(document, {ranges.front().begin, ranges.back().end});
    Variants variants;
    for (const Count& count : counts)
        add_lowered(variants, document, cuts, count, removed, &count == counts.data());
    add_plain(variants, document, cuts);
    if (ranges.front().begin == 0) return variants;

    // Two counts may fall together, as the vertices and edges of a tree do; or one item may be several lines.
    const std::vector<Count> leading = numbers_on(document, 0);
    if (leading.size() >= 2 && leading[1].value >= removed &&
        std::abs(leading[0].value - leading[1].value) <= 1) {
        Edits both = cuts;
        both.push_back(lowered(leading[1], removed));
        add_lowered(variants, document, both, leading[0], removed, true);
    }
    if (!leading.empty() && static_cast<std::size_t>(leading[0].value) * 2 < document.line_count()) {
        for (const std::int64_t lines_each : {std::int64_t{2}, std::int64_t{3}, removed}) {
            if (removed % lines_each == 0)
                add_lowered(variants, document, cuts, leading[0], removed / lines_each, false);
        }
    }
    return variants;
}

Variants without_sections(const Document& document, Span range, std::size_t sections) {
    const Edits cut{{document.lines(range.begin, range.end), ""}};
    Variants variants;
    for (const Count& count : range.begin > 0 ? numbers_on(document, 0) : std::vector<Count>{}) {
        add_lowered(variants, document, cut, count, static_cast<std::int64_t>(sections), false);
    }
    add_plain(variants, document, cut);
    return variants;
}

std::vector<Span> cells_of(const Document& document, std::size_t line) {
    std::vector<Span> tokens = document.tokens(line);
    if (tokens.size() != 1) return tokens;
    std::vector<Span> letters;
    for (std::size_t at = tokens[0].begin; at < tokens[0].end; ++at) letters.push_back({at, at + 1});
    return letters;
}

Variants without_cells(const Document& document, std::size_t line, Span range) {
    const std::vector<Span> cells = cells_of(document, line);
    const auto width = static_cast<std::int64_t>(cells.size());
    const auto removed = static_cast<std::int64_t>(range.size());
    const Edits alone{cut_cells(cells, range)};
    Variants variants;
    if (range.begin > 0 && cells[0].end < cells[1].begin && document.number_at(cells[0]) == width - 1) {
        add_lowered(variants, document, alone, {cells[0], width - 1}, removed, false);
    }
    for (const std::size_t header : headers_before(document, line)) {
        for (const Count& count : numbers_on(document, header)) {
            // A list of parents has one entry fewer than there are vertices.
            if ((count.value != width && count.value != width + 1) || variants.size() > 12) continue;
            add_lowered(variants, document, alone, count, removed, true);
            Edits columns;
            for (std::size_t other = header + 1; other < document.line_count(); ++other) {
                const std::vector<Span> row = cells_of(document, other);
                if (row.size() != cells.size() && other > line) break;
                if (row.size() == cells.size()) columns.push_back(cut_cells(row, range));
            }
            if (columns.size() < 2) continue;
            add_lowered(variants, document, columns, count, removed, false);
            if (columns.size() != cells.size()) continue;
            // A square matrix loses the same rows. That cut comes first, to win over those within its lines.
            columns.insert(columns.begin(),
                           {document.lines(header + 1 + range.begin, header + 1 + range.end), ""});
            add_lowered(variants, document, columns, count, removed, false);
        }
    }
    add_plain(variants, document, alone);
    return variants;
}

Variants with_number(const Document& document, Span token, std::int64_t value) {
    const Count count{token, document.number_at(token).value_or(0)};
    Variants variants;
    add_lowered(variants, document, {}, count, count.value - value, true);
    return variants;
}

}  // namespace grader::shrink
