// Facts about one item of a series: a_1 = 0, g_{i,i} = 0, "S_1 is `U`".
#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {

// Of the word's letters, or else of the array or the loop. Empty if nothing counts them.
std::string FactReader::last_position(Index variable) const {
    const spec::Step& step = format_.step_of(variable);
    const std::optional<spec::Count>& count = format_.column(variable).is_array ? step.array : step.lines;
    if (format_.is_word(variable)) return term_of(variable).text;
    return count ? format_.table.text_of(*count) : "";
}

std::optional<FactReader::Position> FactReader::position_of(const Term& name) const {
    if (name.type != Term::Type::name || name.subscript.empty()) return std::nullopt;
    const Variables found = named({Term::Type::name, name.text, "i"});
    if (found.size() != 1 || (format_.variables[found[0]].item.label == label_of(name) &&
                              !is_index(name.subscript) && name.subscript != "i,i"))
        return std::nullopt;
    const Index variable = found[0];
    const spec::Column& column = format_.column(variable);
    const bool is_row = column.is_array || format_.is_word(variable);
    const bool is_grid = is_row && format_.step_of(variable).lines;
    if (is_grid && contains(Strings{"ii", "i,i"}, name.subscript)) return Position{variable, "[i]"};
    if (is_grid || (!is_row && !column.is_many)) return std::nullopt;
    // The spec counts from 1, whatever the statement does.
    const int first = name.subscript == "0" ? 0 : format_.variables[variable].item.first;
    const std::string last = last_position(variable);
    const bool is_last = !last.empty() && (text_of(plus(term_in(name.subscript), 1 - first)) == last ||
                                           name.subscript == "|" + name.text + "|");
    if (!is_last && name.subscript != std::to_string(first)) return std::nullopt;
    return Position{variable, "[" + (is_last ? last : "1") + "]"};
}

Fact FactReader::pin_on(const Position& position, const std::string& value) const {
    return {Fact::Type::pin,
            position.variable,
            format_.column(position.variable).name + position.indexes + " == " + value,
            {position.indexes == "[i]" ? Term::Type::position : Term::Type::number}};
}

bool FactReader::read_pin(const Term& item, const Term& value) {
    const std::optional<Position> position = position_of(item);
    const std::optional<Term> amount = position ? resolved(value, none) : std::nullopt;
    if (!amount) return false;
    const std::string text = text_of(*amount);
    add(pin_on(*position, format_.is_word(position->variable) ? spec::as_literal(text) : text));
    return true;
}

void FactReader::read_letter_pin(Index at) {
    const Sentence& text = sentence();
    const bool is_stated = text.at(at).is_name() &&
                           (text.at(at + 1).is_filler() || text.at(at + 1).is_sign("=")) &&
                           text.at(at + 2).is_quoted_letter();
    if (is_stated && !text.has(Cue::condition) && !text.has(Cue::either) &&
        read_pin(text.at(at).term, {.text = text.at(at + 2).text}))
        use(at, at + 3);
}

}  // namespace grader::statement
