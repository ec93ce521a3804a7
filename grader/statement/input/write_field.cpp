#include <fmt/format.h>

#include <algorithm>

#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

long double rounded_away(long double value) {
    const long double size = std::abs(value) < 1e18L
                                 ? spec::rounded_up(static_cast<spec::Int>(std::ceil(std::abs(value))))
                                 : std::abs(value);
    return value < 0 ? -size : size;
}

Interval seen_in(const spec::Column& column) {
    Interval seen{HUGE_VALL, -HUGE_VALL};
    for (const spec::Cell& cell : column.cells) {
        const long double value = parse_decimal(cell.text).value_or(0);
        seen = {std::min(seen.low, value), std::max(seen.high, value)};
    }
    return column.cells.empty() ? Interval{1, 1} : seen;
}

// Hours, minutes and perhaps seconds, if every word is a time of day. Empty otherwise.
std::string as_time_of_day(const spec::Column& column) {
    const std::size_t size = column.cells.empty() ? 0 : column.cells[0].text.size();
    const auto is_time = [&](const spec::Cell& cell) {
        return cell.text.size() == size && cell.text < "24" &&
               (glob_matches("[0-2][0-9]:[0-5][0-9]", std::string(cell.text)) ||
                glob_matches("[0-2][0-9]:[0-5][0-9]:[0-5][0-9]", std::string(cell.text)));
    };
    if (size == 0 || column.is_array || !std::ranges::all_of(column.cells, is_time)) return "";
    return fmt::format(R"(00..23~":"~{}_minutes:00..59)", column.name) +
           (size > 5 ? fmt::format(R"(~":"~{}_seconds:00..59)", column.name) : "");
}

// A name and what is added to it, or else the term and 0.
std::pair<std::string, long double> split_offset(const Term& term) {
    const bool has_offset = (term.text == "+" || term.text == "-") && term.type == Term::Type::operation &&
                            term.parts[1].type == Term::Type::number;
    if (!has_offset) return {text_of(term), 0};
    return {text_of(term.parts[0]), interval_of(term.parts[1]).low * (term.text == "+" ? 1 : -1)};
}

}  // namespace

// A bound of one name on another passes the first one's range on, in either direction.
FieldWriter::FieldWriter(const Format& format, const Facts& facts)
    : format_(format), facts_(facts), intervals_(format.variables.size()) {
    for (int round = 0; round < 4; ++round) {
        for (const Fact& fact : facts) {
            if ((fact.type != Fact::Type::low && fact.type != Fact::Type::high) ||
                (fact.is_weak && round < 2))
                continue;
            Interval& own = intervals_[fact.variable];
            long double& end = fact.type == Fact::Type::low ? own.low : own.high;
            const Interval bound = interval(fact.term);
            if (!fact.is_weak || std::isinf(end))
                end = fact.type == Fact::Type::low ? std::max(end, bound.low) : std::min(end, bound.high);
            const std::vector<const Term*> names = names_in(fact.term);
            const auto [name, offset] = split_offset(fact.term);
            if (names.size() != 1 || names[0]->text != name) continue;
            Interval& other = intervals_[names[0]->variable];
            if (fact.type == Fact::Type::low && std::isinf(other.high)) other.high = own.high - offset;
            if (fact.type == Fact::Type::high && std::isinf(other.low) &&
                !format.column(fact.variable).is_many)
                other.low = own.low - offset;
        }
    }
}

Interval FieldWriter::interval(const Term& term) const {
    return interval_of(term, [&](const Term& name) { return intervals_[name.variable]; });
}

std::vector<const Fact*> FieldWriter::facts_on(Index variable, Fact::Type type) const {
    std::vector<const Fact*> found;
    for (const Fact& fact : facts_) {
        if (fact.variable == variable && fact.type == type) found.push_back(&fact);
    }
    return found;
}

std::vector<Term> FieldWriter::bounds_of(Index variable, Fact::Type side) const {
    std::vector<const Fact*> facts = facts_on(variable, side);
    if (!std::ranges::all_of(facts, &Fact::is_weak))
        std::erase_if(facts, [](const Fact* fact) { return fact->is_weak; });
    std::vector<Term> bounds = transformed(facts, &Fact::term);
    const long double sign = side == Fact::Type::high ? 1 : -1;
    const auto implies = [&](const Term& tight, const Term& loose) {
        const auto [name, offset] = split_offset(tight);
        const auto [other_name, other_offset] = split_offset(loose);
        if (name == other_name) return sign * offset <= sign * other_offset;
        const std::vector<const Term*> names = names_in(tight);
        for (const Fact* fact : names.size() == 1 && names[0]->text == name
                                    ? facts_on(names[0]->variable, side)
                                    : std::vector<const Fact*>()) {
            const auto [outer_name, outer_offset] = split_offset(fact->term);
            if (outer_name == other_name && sign * (outer_offset + offset) <= sign * other_offset)
                return true;
        }
        return side == Fact::Type::high ? interval(tight).high <= interval(loose).low
                                        : interval(tight).low >= interval(loose).high;
    };
    for (Index i = bounds.size(); i-- > 0;) {
        const auto is_tighter = [&](const Term& other) {
            return &other != &bounds[i] && implies(other, bounds[i]);
        };
        if (std::ranges::any_of(bounds, is_tighter))
            bounds.erase(bounds.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return bounds;
}

// Empty if there is none.
std::string FieldWriter::bound_text(Index variable, Fact::Type side) const {
    const Strings bounds = transformed(bounds_of(variable, side), text_of);
    const long double end = side == Fact::Type::low ? intervals_[variable].low : intervals_[variable].high;
    if (bounds.empty()) return std::isfinite(end) ? number_term(end).text : "";
    return bounds.size() == 1 ? bounds[0]
                              : (side == Fact::Type::low ? "max(" : "min(") + join(bounds, ", ") + ")";
}

// Many small values are likely to be places among what an earlier number counts.
std::string FieldWriter::guessed_high(Index variable, long double seen) const {
    const spec::Column& column = format_.column(variable);
    const std::vector<const spec::Column*> earlier = format_.table.visible_from(column);
    for (auto other = earlier.rbegin();
         column.is_number && column.is_many && !column.cells.empty() && other != earlier.rend(); ++other) {
        const bool is_dataset_count =
            format_.is_in_dataset(variable) && (*other)->step < format_.table.layout.first_of_dataset;
        const spec::Int excess = (*other)->is_many || (*other)->cells.empty() || is_dataset_count
                                     ? 1
                                     : spec::differences(column, **other).high;
        if (excess <= 0 && excess >= -1 && column.seen.low >= 0)
            return (*other)->name + (excess < 0 && column.seen.low == 0 ? "-1" : "");
    }
    return seen < 9e18L ? number_term(rounded_away(seen)).text
                        : fmt::format("10^{:.0f}", std::min(std::ceil(std::log10(seen)) + 1, 5000.0L));
}

std::string FieldWriter::numbers_of(Index variable, Strings& guesses) const {
    const spec::Column& column = format_.column(variable);
    const Interval seen = seen_in(column);
    std::string low = bound_text(variable, Fact::Type::low);
    std::string high = bound_text(variable, Fact::Type::high);
    if (low.empty() || high.empty()) {
        const bool is_natural = low.empty() && !high.empty() && column.is_count;
        const std::string missing = high.empty() ? (low.empty() ? "bounds" : "upper bound") : "lower bound";
        const long double widest = std::min(intervals_[variable].high, rounded_away(seen.high));
        if (low.empty())
            low = number_term(seen.low < 0 ? std::min(rounded_away(seen.low), -widest)
                                           : std::min(seen.low, 1.0L))
                      .text;
        if (high.empty())
            high = guessed_high(variable, std::max({seen.high, intervals_[variable].low, 1.0L}));
        if (!is_natural)
            guesses.push_back(
                fmt::format("found no {} for {}, and guessed {}..{}", missing, column.name, low, high));
    }
    return low == high ? low : low + ".." + high;
}

std::string FieldWriter::reals_of(Index variable, Strings& guesses) const {
    const spec::Column& column = format_.column(variable);
    std::set<int> seen_decimals;
    for (const spec::Cell& cell : column.cells)
        seen_decimals.insert(
            static_cast<int>(cell.text.size() - std::min(cell.text.find('.'), cell.text.size() - 1) - 1));
    const std::vector<const Fact*> stated = facts_on(variable, Fact::Type::decimals);
    const bool is_fixed = seen_decimals.size() == 1 && *seen_decimals.begin() > 0 &&
                          (stated.empty() ? column.cells.size() > 2 : is_number(stated[0]->text));
    int decimals = std::max(seen_decimals.empty() ? 0 : *seen_decimals.rbegin(), is_fixed ? 0 : 6);
    if (!stated.empty())
        decimals = static_cast<int>(
            std::clamp<std::int64_t>(parse_integer(split_words(stated[0]->text)[0]).value_or(1), 1, 18));
    Interval range = intervals_[variable];
    const long double step = std::pow(10.0L, -decimals);
    if (contains_by(facts_on(variable, Fact::Type::low), &Fact::text, "<")) range.low += step;
    if (contains_by(facts_on(variable, Fact::Type::high), &Fact::text, "<")) range.high -= step;
    const bool is_bounded = std::isfinite(range.low) && std::isfinite(range.high);
    if (std::isinf(range.low)) range.low = std::min(seen_in(column).low, 0.0L);
    if (std::isinf(range.high)) range.high = std::max(seen_in(column).high, range.low);
    std::string values = fmt::format("{:.{}f}..{:.{}f}{}", range.low, decimals, range.high, decimals,
                                     is_fixed ? "" : " trimmed");
    const auto has_name = [](const Fact* fact) { return !names_in(fact->term).empty(); };
    if (!is_bounded || std::ranges::any_of(facts_on(variable, Fact::Type::low), has_name) ||
        std::ranges::any_of(facts_on(variable, Fact::Type::high), has_name))
        guesses.push_back(fmt::format("found no plain bounds for {}, and guessed {}", column.name, values));
    return values;
}

std::string FieldWriter::words_of(Index variable, Strings& guesses) const {
    const spec::Column& column = format_.column(variable);
    if (std::string time = as_time_of_day(column); !time.empty()) {
        guesses.push_back("guessed that " + column.name + " is a time of day, as in the samples");
        return time;
    }
    const std::vector<const Fact*> stated = facts_on(variable, Fact::Type::letters);
    const std::string guess = column.cells.empty()
                                  ? "[a-z]{1..10}"
                                  : spec::describe_words(format_.table, column, spec::Width::rounded);
    std::string letters = !stated.empty() ? stated[0]->text
                          : column.cells.empty()
                              ? "[a-z]"
                              : spec::alphabet_of(format_.table, column, spec::Width::rounded);
    const std::string low = bound_text(variable, Fact::Type::low);
    const std::string high = bound_text(variable, Fact::Type::high);
    std::string length = low == high ? high : (low.empty() ? "1" : low) + ".." + high;
    if (high.empty())
        length =
            column.cells.empty() ? "1..10" : spec::length_of(format_.table, column, spec::Width::rounded);
    for (Index other = 0; high.empty() && contains_text(length, "..") && other < intervals_.size(); ++other) {
        const long double longest = format_.is_word(other) ? intervals_[other].high : 0;
        if (std::isfinite(longest) && longest > column.seen.high) length = "1.." + number_term(longest).text;
    }
    // A length that every sample takes from a number is no guess, nor is that of single characters.
    const bool has_length =
        !high.empty() || (!contains_text(length, "..") &&
                          (!is_number(length) || column.seen.high == 1 || column.cells.size() > 2));
    std::string values = stated.empty() && !has_length ? guess
                         : length == "1"               ? letters
                                                       : letters + "{" + length + "}";
    if (stated.empty() || !has_length)
        guesses.push_back(fmt::format("found no {} for {}, and guessed {}",
                                      stated.empty() ? "alphabet" : "length", column.name, values));
    if (!column.cells.empty() && (stated.empty() || contains_text(length, "..")) &&
        spec::has_inner_form(column))
        guesses.push_back(
            column.name +
            " has a form of its own in the samples, which stress only varies; `~` joins the parts of a word");
    return values;
}

std::string FieldWriter::values_of(Index variable, Strings& guesses) const {
    const Strings qualities = transformed(facts_on(variable, Fact::Type::quality), &Fact::text);
    for (const std::string& quality : qualities) {
        if (quality.starts_with('p')) return quality;
    }
    const std::vector<const Fact*> listed = facts_on(variable, Fact::Type::values);
    const Variable::Form form = format_.variables[variable].form;
    std::string values = !listed.empty()                ? listed[0]->text
                         : form == Variable::Form::word ? words_of(variable, guesses)
                         : form == Variable::Form::real ? reals_of(variable, guesses)
                                                        : numbers_of(variable, guesses);
    for (const char* quality : {"sorted", "descending", "increasing", "decreasing", "distinct"}) {
        if (contains(qualities, quality)) values += std::string(" ") + quality;
    }
    return values;
}

}  // namespace grader::statement
