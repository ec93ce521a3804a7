// Reads a block that shows the input by its names, with dots for what repeats.
#include <algorithm>

#include "statement/input/outline.hpp"

namespace grader::statement {
namespace {

bool is_dots(const Token& token) {
    return token.is_sign(":") || token.is_sign(".") ||
           (token.is_term() && token.term.type == Term::Type::dots);
}

struct Row {
    Index sentence = none;
    std::vector<Term> names;  // none for a row of dots

    Strings stems() const { return transformed(names, &Term::text); }
};

// A remark in brackets may follow the names.
std::optional<Row> row_of(const Sentence& sentence, Index index) {
    Row row{index};
    if (sentence.kind != Passage::Kind::code &&
        (!sentence.starts_passage || sentence.kind == Passage::Kind::item))
        return std::nullopt;
    for (const Token& token : sentence.tokens) {
        const bool is_short = token.type == Token::Type::word && is_letter(token.text[0]) &&
                              sentence.kind == Passage::Kind::code;
        if (token.is_sign("(") && !row.names.empty() && sentence.kind == Passage::Kind::code) break;
        if (token.is_name() || is_short) {
            row.names.push_back(token.term);
        } else if ((!is_dots(token) && !(token.is_sign(",") && sentence.kind == Passage::Kind::code)) ||
                   (token.is_sign(":") && !row.names.empty())) {
            return std::nullopt;
        }
    }
    return row;
}

// The line that these rows repeat, from its first row to its last.
Line repeated_line(const Row& first, const Row& last) {
    Line line{.is_repeated = true};
    const auto start_of = [](const Term& name) {
        return name.type == Term::Type::run ? name.parts[0] : name;
    };
    if (&first != &last)
        line.repeats = length_between(start_of(first.names[0]), start_of(last.names[0]), false);
    const auto start = parse_integer(split(first.names[0].subscript + ",", ',')[0]).value_or(1);
    for (Term name : first.names) {
        if (name.type == Term::Type::name)
            name.subscript =
                "i" + name.subscript.substr(std::min(name.subscript.find(','), name.subscript.size()));
        line.items.push_back(item_of(name, first.sentence));
        if (start < 9 && name.type == Term::Type::name) line.items.back().first = static_cast<int>(start);
    }
    return line;
}

std::vector<Line> lines_of(const std::vector<Row>& rows) {
    std::vector<Line> lines;
    Strings looped;
    for (Index at = 0; at < rows.size(); ++at) {
        const Row& first = rows[at];
        if (first.names.empty() || contains(looped, first.names[0].text)) continue;
        Index last = at;
        bool has_dots = false;
        for (Index i = at + 1; i < rows.size() && (rows[i].names.empty() || rows[i].stems() == first.stems());
             ++i) {
            has_dots = has_dots || rows[i].names.empty();
            last = rows[i].names.empty() ? last : i;
        }
        // Several rows may repeat together, and so come again after the dots.
        const auto later = rows.begin() + static_cast<std::ptrdiff_t>(at);
        const auto dots = std::find_if(later, rows.end(), [](const Row& row) { return row.names.empty(); });
        const auto again =
            std::find_if(dots, rows.end(), [&](const Row& row) { return row.stems() == first.stems(); });
        const bool is_grouped = last == at && again != rows.end();
        if (has_dots || is_grouped) {
            lines.push_back(repeated_line(first, is_grouped ? *again : rows[last]));
            looped.push_back(first.names[0].text);
            at = last;
        } else {
            lines.push_back(
                {transformed(first.names, [&](const Term& name) { return item_of(name, first.sentence); })});
        }
    }
    return lines;
}

}  // namespace

void outline_from_block(Sentences& sentences, Outline& outline) {
    std::vector<std::vector<Row>> blocks(1);
    for (Index i = 0; i < sentences.size(); ++i) {
        const auto row = sentences[i].section == Section::input ? row_of(sentences[i], i) : std::nullopt;
        if (row) blocks.back().push_back(*row);
        if (!row && !blocks.back().empty()) blocks.emplace_back();
    }
    // Prose that names lines before the block describes more than the block does.
    const auto names_lines = [](const Sentence& sentence) {
        return sentence.section == Section::input && sentence.has(Cue::next_line);
    };
    const auto first_prose =
        static_cast<Index>(std::ranges::find_if(sentences, names_lines) - sentences.begin());
    if (blocks[0].empty() || first_prose < blocks[0][0].sentence) return;
    outline.lines = lines_of(blocks[0]);
    if (outline.lines.empty()) return;
    for (const Row& row : blocks[0]) sentences[row.sentence].is_format = true;

    // A loop of case_1 to case_T stands for the next block.
    const Line& last = outline.lines.back();
    const bool has_stand_in = last.is_repeated && last.items.size() == 1 && last.items[0].label.size() > 3;
    if (has_stand_in) outline.lines.back().items[0].is_certain = false;
    if (!has_stand_in || blocks.size() != 3 || lines_of(blocks[1]).empty()) return;
    const std::optional<Term> repeats = last.repeats;
    outline.lines.pop_back();
    std::vector<Line> inner = lines_of(blocks[1]);
    if (inner.size() == 1) inner[0] = {inner[0].items, true, repeats};
    if (inner.size() > 1) outline.first_of_dataset = outline.lines.size();
    append(outline.lines, inner);
    for (const Row& row : blocks[1]) sentences[row.sentence].is_format = true;
}

}  // namespace grader::statement
