#include "statement/input/format.hpp"

#include <algorithm>

#include "spec/matcher.hpp"
#include "spec/reader.hpp"

namespace grader::statement {
namespace {

using spec::Column;
using Form = Variable::Form;

// A loop that is empty in every sample has columns too.
spec::Table table_of(const spec::Layout& layout, const Outline& outline,
                     const std::vector<spec::Sample>& samples) {
    spec::Table table =
        samples.empty() ? spec::Table{layout, {}, outline.last_line} : spec::gather_columns(layout, samples);
    for (Index index = 0; index < layout.steps.size(); ++index) {
        const spec::Step& step = layout.steps[index];
        const auto is_before = [&](const Column& column) { return column.step <= index; };
        for (auto token = static_cast<Index>(std::ranges::count(table.columns, index, &Column::step));
             token < step.singles + (step.array ? 1 : 0); ++token) {
            const bool is_array = token == step.singles;
            table.columns.insert(std::ranges::partition_point(table.columns, is_before),
                                 {"x", index, "", token, is_array, is_array || step.lines, true});
        }
    }
    spec::mark_counts(table);
    return table;
}

// Gives each query's values the names of its kind, and adds the kinds that no sample has.
void add_kinds(Format& format, const Aligner& aligner, const Outline& outline) {
    std::vector<Column>& columns = format.table.columns;
    for (Index step = 0; step < format.table.layout.steps.size(); ++step) {
        if (format.table.layout.steps[step].form != spec::Step::Form::keyed) continue;
        for (const QueryKind* kind : aligner.kinds_for(format.table, step)) {
            const auto is_after = [&](const Column& column) {
                return column.step > step || (column.step == step && column.key == kind->key);
            };
            const auto at = static_cast<Index>(std::ranges::find_if(columns, is_after) - columns.begin());
            const bool is_new = at == columns.size() || columns[at].step > step;
            const auto is_own = [&](const Column& column) {
                return column.step == step && column.key == kind->key;
            };
            const Index tokens =
                is_new ? kind->items.size() + 1 : static_cast<Index>(std::ranges::count_if(columns, is_own));
            for (Index token = 0; token < tokens; ++token) {
                const auto place = static_cast<std::ptrdiff_t>(at + token);
                if (is_new)
                    columns.insert(columns.begin() + place, {"x", step, kind->key, token, false, true, true});
                if (is_new) format.variables.emplace(format.variables.begin() + place);
                format.variables[at + token] = {
                    token > 0 ? kind->items[token - 1] : Item{.sentence = kind->sentence},
                    outline.lines.size() - 1};
            }
        }
    }
}

Form form_of(const Format& format, Index index, const Sentences& sentences) {
    const Column& column = format.column(index);
    const Item& item = format.variables[index].item;
    const auto all_cells = [&](const auto& holds) {
        return std::ranges::all_of(column.cells, holds, &spec::Cell::text);
    };
    if (!column.key.empty() && column.token == 0) return Form::key;
    if (column.is_count) return Form::integer;
    // A sentence that starts with it may say what it is.
    Cue type = item.type;
    bool has_bound = false;
    for (const Sentence& sentence : sentences) {
        const auto is_it = [&](const Token& token) {
            return token.is_name() && label_of(token.term) == item.label;
        };
        const auto first = std::ranges::find_if(sentence.tokens, &Token::is_name);
        if (sentence.section == Section::story || sentence.section > Section::constraints) continue;
        has_bound = has_bound || std::ranges::any_of(sentence.tokens, [&](const Token& token) {
                        return is_it(token) && token.chain != none;
                    });
        if (type != Cue::none || first == sentence.tokens.end() || first - sentence.tokens.begin() > 3 ||
            !is_it(*first) || sentence.has(Cue::next_line))
            continue;
        if (sentence.has(Cue::real)) type = Cue::real;
        if (sentence.has(Cue::text) || sentence.has(Cue::consists) ||
            (sentence.has(Cue::length) && column.cells.empty()))
            type = Cue::text;
    }
    const auto is_integer = [](std::string_view text) {
        return spec::read_value({}, text) || (is_number(text) && text[0] != '0');
    };
    if (!all_cells(is_integer)) {
        const auto is_real = [](std::string_view text) { return text.size() < 19 && parse_decimal(text); };
        const bool has_point = std::ranges::any_of(
            column.cells, [](const spec::Cell& cell) { return contains(cell.text, '.'); });
        return has_point && all_cells(is_real) && type != Cue::text ? Form::real : Form::word;
    }
    const bool has_digits_joined = item.count && !column.is_array && (!column.is_many || !column.is_number);
    if (has_digits_joined) return Form::word;
    if (type == Cue::real) return Form::real;
    if (has_bound) return Form::integer;
    if (type == Cue::text ||
        (type == Cue::characters && (column.cells.empty() || (!column.is_array && column.seen.high > 99))))
        return Form::word;
    // Digits that an earlier number counts are a word.
    const auto counts_digits = [&](const Column* other) {
        return !other->cells.empty() && std::ranges::all_of(column.cells, [&](const spec::Cell& cell) {
            return other->before(cell).value == std::ssize(cell.text);
        });
    };
    const bool is_counted = !column.is_array && column.seen.high > 9 &&
                            std::ranges::any_of(format.table.visible_from(column), counts_digits);
    return (column.is_number || type == Cue::integer) && !is_counted ? Form::integer : Form::word;
}

// "A string of length n", where no line has n.
void find_lengths(Format& format, const Sentences& sentences) {
    for (const Sentence& sentence : sentences) {
        for (Index at = 0; sentence.section <= Section::constraints && at < sentence.tokens.size(); ++at) {
            const Token& token = sentence.at(at);
            if (!token.is_name() || !follows_length(sentence, at) || !format.named(token.term).empty())
                continue;
            const std::vector<Index> words = indexes_where(format.variables.size(), [&](Index i) {
                const Variable& word = format.variables[i];
                return format.is_word(i) &&
                       (token.line != none ? word.line == token.line : sentence.mentions(word.item.label));
            });
            if (words.size() == 1) format.lengths.emplace(label_of(token.term), words[0]);
        }
    }
}

// Branches share their names. Others that the statement uses twice, or not at all, get a number.
void name_variables(Format& format) {
    std::vector<Column>& columns = format.table.columns;
    const auto is_labelled = [&](const std::string& name, Index self) {
        return std::ranges::count(format.variables, name, [](const Variable& one) {
                   return one.item.label;
               }) > (self != none && format.variables[self].item.label == name ? 1 : 0);
    };
    for (Index i = 0; i < columns.size(); ++i) {
        const Variable& variable = format.variables[i];
        std::string stem = variable.item.label;
        std::erase_if(stem, std::not_fn(is_identifier_letter));
        const bool is_named = !stem.empty() && !is_digit(stem[0]) && stem.size() < 30 &&
                              !contains(Strings{"and", "or", "not", "digits"}, stem);
        if (!is_named)
            stem = variable.form == Form::word ? "s" : columns[i].name.empty() ? "x" : columns[i].name;
        const auto is_taken = [&](const std::string& name) {
            const auto clashes = [&](const Column& other) {
                return other.name == name &&
                       (other.step != columns[i].step || other.key == columns[i].key ||
                        format.variables[static_cast<Index>(&other - columns.data())].form != variable.form);
            };
            return std::any_of(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(i), clashes) ||
                   (name != variable.item.label && is_labelled(name, none));
        };
        const bool is_shared = is_named && columns[i].key.empty() && is_labelled(stem, i);
        std::string name = is_shared ? stem + "1" : stem;
        for (int number = 2; is_taken(name); ++number) name = stem + std::to_string(number);
        columns[i].name = variable.form == Form::key ? "" : name;
    }
}

}  // namespace

std::vector<Index> Format::named(const Term& name) const {
    const auto those = [&](const auto& holds) {
        return indexes_where(variables.size(), [&](Index i) {
            return !variables[i].item.label.empty() && holds(variables[i].item, column(i));
        });
    };
    const std::string label = label_of(name);
    const bool is_general =
        name.type == Term::Type::run ||
        std::ranges::any_of(split(name.subscript, ','), [&](const std::string& part) {
            return is_index(part) ||
                   (part.size() == 1 && is_letter(part[0]) &&
                    !contains_by(
                        variables, [](const Variable& one) { return one.item.label; }, part));
        });
    std::vector<Index> found = those([&](const Item& item, const Column&) { return item.label == label; });
    const auto is_alike = [&](Index i) { return variables[i].item.is_indexed == is_general; };
    if (std::ranges::any_of(found, is_alike))
        found = filtered(found, [&](Index i) { return is_alike(i) || !column(i).key.empty(); });
    if (found.empty() && (is_general || name.subscript.empty()))
        found = those([&](const Item& item, const Column&) { return item.family == name.text; });
    if (found.empty())
        found =
            those([&](const Item& item, const Column&) { return lowercase(item.label) == lowercase(label); });
    return found;
}

std::optional<Format> find_format(const Outline& outline, const Sentences& sentences,
                                  const std::vector<spec::Sample>& small,
                                  const std::vector<spec::Sample>& samples) {
    const Aligner aligner(outline, sentences);
    spec::Guide guide{.cost = [&](const spec::Layout& layout) {
        return aligner.align(table_of(layout, outline, small)).cost;
    }};
    for (const bool are_letters_joined : {false, true}) {
        std::optional<spec::Layout> layout = layout_of(outline, are_letters_joined);
        if (!layout) continue;
        guide.layouts.push_back(*layout);
        if (outline.has_datasets && layout->ending == spec::Layout::Ending::once)
            guide.layouts.push_back({layout->steps, 0, spec::Layout::Ending::end_of_input});
        spec::Step& last = layout->steps.back();
        last = {spec::Step::Form::keyed, 0, std::nullopt, last.lines};
        if (last.lines && !outline.kinds.empty() && !samples.empty()) guide.layouts.push_back(*layout);
    }
    const auto has_names = [](const Line& line) {
        return !line.items[0].label.empty() || line.items[0].count || line.repeats;
    };
    if (samples.empty() && (guide.layouts.empty() || !std::ranges::all_of(outline.lines, has_names)))
        return std::nullopt;
    const std::optional<spec::Layout> layout =
        samples.empty() ? guide.layouts[0] : spec::find_layout(small, guide);
    spec::Matcher matcher;
    if (!layout || !std::ranges::all_of(samples, [&](const spec::Sample& sample) {
            return matcher.take_sample(*layout, sample);
        }))
        return std::nullopt;
    Format format{table_of(*layout, outline, samples)};
    format.variables = aligner.align(format.table).variables;
    add_kinds(format, aligner, outline);
    for (Index i = 0; i < format.variables.size(); ++i) {
        format.variables[i].form = form_of(format, i, sentences);
        if (format.is_word(i)) spec::read_as_words(format.table.columns[i]);
    }
    name_variables(format);
    find_lengths(format, sentences);
    return format;
}

}  // namespace grader::statement
