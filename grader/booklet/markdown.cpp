#include "booklet/markdown.hpp"

#include <fmt/format.h>
#include <md4c-html.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::booklet {
namespace {

// md4c calls each of its callbacks without asking whether there is one.
MD_PARSER silent_parser(unsigned flags) {
    const auto ignore = [](auto /*type*/, void* /*detail*/, void* /*state*/) { return 0; };
    return {.flags = flags,
            .enter_block = ignore,
            .leave_block = ignore,
            .enter_span = ignore,
            .leave_span = ignore,
            .text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; }};
}

std::string fence_around(std::string_view text, std::size_t least) {
    std::string fence(least, '`');
    while (contains_text(text, fence)) fence += fence;
    return fence;
}

bool is_table_rule(std::string_view line) {
    return contains(line, '|') && contains(line, '-') &&
           line.find_first_not_of("|-: \t>") == std::string::npos;
}

struct TableRow {
    std::string text;
    std::size_t cells = 0;  // up to the last that is not empty
};

// Two prices, as in "| $5 | $6 |", look like a formula that ends with a space.
TableRow read_row(const std::string& line) {
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const std::vector<Context> contexts = contexts_of(std::string(indent, 'x') + line.substr(indent));
    TableRow row;
    std::size_t cell = 0;
    std::size_t end = 0;  // of the formula
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool is_escaped = i > 0 && line[i - 1] == '\\';
        if (line[i] == '|' && end < i) end = line.find('$', i);
        if (line[i] == '|' && contexts[i] == Context::formula && end != std::string::npos && end > 0 &&
            line[end - 1] != ' ') {
            row.text += is_escaped ? "vert{}" : "\\vert{}";
            continue;
        }
        const bool ends_cell = line[i] == '|' && !is_escaped && contexts[i] != Context::code;
        const bool is_content = !ends_cell && !is_space(line[i]) && line[i] != '>';
        if (ends_cell && cell > 0) ++cell;
        if (cell == 0 && (ends_cell || is_content)) cell = 1;
        if (is_content) row.cells = cell;
        row.text += line[i];
    }
    return row;
}

}  // namespace

unsigned markdown_flags() {
    return MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML;
}

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text))
        escaped.append(contains(std::string_view("\\`*_[]<>#$|&{!"), letter) ? "\\" : "").push_back(letter);
    return escaped;
}

std::string code_span(std::string_view text) {
    const std::string fence = fence_around(text, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, contains(text, '`') ? " " : "", printable(text));
}

std::string code_block(std::string_view text, std::string_view kind) {
    return fmt::format("{0}{1}\n{2}{3}{0}\n", fence_around(text, 3), kind, text,
                       text.empty() || text.ends_with('\n') ? "" : "\n");
}

std::vector<Context> contexts_of(const std::string& markdown) {
    struct State {
        const std::string& source;
        std::vector<Context> contexts;
    } state{markdown, std::vector(markdown.size(), Context::text)};
    MD_PARSER parser = silent_parser(markdown_flags() & ~unsigned{MD_FLAG_TABLES});
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* given) {
        auto& [source, contexts] = *static_cast<State*>(given);
        // Line ends and indents are not given from the source.
        const std::less<> before;
        if ((type == MD_TEXT_CODE || type == MD_TEXT_LATEXMATH) && !before(text, source.data()) &&
            before(text, source.data() + source.size()))
            std::fill_n(contexts.begin() + (text - source.data()), size,
                        type == MD_TEXT_CODE ? Context::code : Context::formula);
        return 0;
    };
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &state);
    return std::move(state.contexts);
}

std::string with_whole_cells(const std::string& markdown, const std::string& file, Diagnostics& errors) {
    const std::vector<Context> contexts = contexts_of(markdown);
    Strings lines = split(markdown, '\n');
    const std::vector<std::size_t> sizes = transformed(lines, &std::string::size);
    std::size_t columns = 0;
    for (std::size_t i = 0, end = 0; i < lines.size(); end += sizes[i++] + 1) {
        if (trim(lines[i]).empty() || lines[i].starts_with("# ") || lines[i].starts_with("##")) columns = 0;
        if (columns == 0 && i + 1 < lines.size() && is_table_rule(lines[i + 1]) &&
            contexts[end + sizes[i] + sizes[i + 1]] != Context::code)
            columns = read_row(lines[i + 1]).cells;
        if (columns == 0) continue;
        TableRow row = read_row(lines[i]);
        lines[i] = std::move(row.text);
        if (row.cells > columns)
            errors.push_back({{file, static_cast<int>(i + 1)},
                              fmt::format("this row has {} cells, and its table {}", row.cells,
                                          count_of(columns, "column")),
                              "Write \\| for a bar that ends no cell."});
    }
    return join(lines, "\n");
}

Strings picture_addresses(const std::string& markdown) {
    Strings addresses;
    MD_PARSER parser = silent_parser(markdown_flags());
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* found) {
        if (type != MD_SPAN_IMG) return 0;
        const MD_ATTRIBUTE& source = static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src;
        static_cast<Strings*>(found)->emplace_back(source.size == 0 ? ""
                                                                    : std::string(source.text, source.size));
        return 0;
    };
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &addresses);
    return addresses;
}

std::string html_from_markdown(const std::string& markdown) {
    std::string html;
    const auto add = [](const MD_CHAR* text, MD_SIZE size, void* whole) {
        static_cast<std::string*>(whole)->append(text, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), add, &html, markdown_flags(), 0);
    return html;
}

}  // namespace grader::booklet
