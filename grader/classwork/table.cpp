#include "classwork/table.hpp"

#include <csv.h>

#include <algorithm>
#include <map>

#include "base/data.hpp"
#include "base/encoding.hpp"
#include "formats/syntax/node.hpp"

namespace grader::classwork {
namespace {

// The file as it reads with one separator.
struct Reading {
    Table table;
    TableRow open_row;
    std::map<std::size_t, std::size_t> rows_by_width;  // with empty cells at their ends
    std::size_t width = 0;                             // without those
    std::string error;                                 // at the open row's line

    // How many rows have the commonest width, if that is more than one cell.
    std::size_t regularity() const {
        std::size_t most = 0;
        for (const auto& [cells, rows] : rows_by_width) most = std::max(most, cells > 1 ? rows : 0);
        return most;
    }
};

void end_cell(void* bytes, std::size_t size, void* data) {
    Reading& reading = *static_cast<Reading*>(data);
    if (reading.open_row.cells.size() == max_table_columns) {
        reading.error = formats::over_limit(max_table_columns, "column");
    } else {
        reading.open_row.cells.push_back(size == 0 ? "" : std::string(static_cast<const char*>(bytes), size));
    }
}

void end_row(int /*terminator*/, void* data) {
    Reading& reading = *static_cast<Reading*>(data);
    Strings cells = std::exchange(reading.open_row.cells, {});
    if (trim(join(cells, "")).empty()) return;
    ++reading.rows_by_width[cells.size()];
    while (cells.back().empty()) cells.pop_back();
    cells.shrink_to_fit();
    reading.width = std::max(reading.width, cells.size());
    reading.table.rows.push_back({std::move(cells), reading.open_row.line});
    if (reading.table.rows.size() * reading.width > max_table_cells)
        reading.error = formats::over_limit(max_table_cells, "cell") + "; delete some columns";
    if (reading.table.rows.size() > max_table_rows)
        reading.error = formats::over_limit(max_table_rows, "row");
}

Reading read_with(std::string_view text, char separator) {
    Reading reading{.table = {.separator = separator}};
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, 64 * kib);
    const std::string bad_quote =
        R"(a quotation mark is out of place, or one before it is not closed; within a quoted cell, write "")";
    while (!text.empty() && reading.error.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        ++reading.open_row.line;
        if (csv_parse(&parser, text.data(), length, end_cell, end_row, &reading) != length)
            reading.error = bad_quote;
        text.remove_prefix(length);
    }
    if (reading.error.empty() && csv_fini(&parser, end_cell, end_row, &reading) != 0) {
        reading.error = "a quotation mark is not closed";
        reading.open_row.line = reading.table.rows.empty() ? 1 : reading.table.rows.back().line + 1;
    }
    csv_free(&parser);
    return reading;
}

}  // namespace

Table read_table(const std::string& file, const std::string& encoding, Strings& notes, Diagnostics& errors) {
    if (!why_unreadable(file, max_table_size) &&
        contains(Strings{"PK\x03\x04", "\xd0\xcf\x11\xe0"}, Data::from_file(file).read(0, 4))) {
        errors.push_back({{file}, "this is a spreadsheet's own format; save it as CSV"});
        return {};
    }
    auto text = formats::read_settings_text(absolute_path(file), errors, max_table_size);
    if (!text) return {};
    const DecodedText decoded = decode_text(*text, encoding);
    if (decoded.is_guess) notes.push_back(note_on_guess(file, decoded.encoding));
    text = decoded.text;
    // Excel's way to state the separator. The line stays, empty, so that the others keep their numbers.
    if (text->starts_with("sep=")) text->erase(0, text->find('\n'));
    Reading best = read_with(*text, ',');
    // Commas are common within cells, and the others are not.
    for (const char separator : {'|', ';', '\t'}) {
        Reading other = read_with(*text, separator);
        if (other.regularity() >= std::max<std::size_t>(best.regularity(), 1)) best = std::move(other);
    }
    if (!best.error.empty()) {
        errors.push_back({{file, best.open_row.line}, best.error});
        return {};
    }
    for (TableRow& row : best.table.rows) row.cells.resize(best.width);
    return std::move(best.table);
}

}  // namespace grader::classwork
