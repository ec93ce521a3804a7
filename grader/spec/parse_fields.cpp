#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "spec/parser.hpp"
#include "spec/spec.hpp"

namespace grader::spec {
namespace {

void add_letters(Field& field, unsigned first, unsigned last) {
    for (unsigned letter = first; letter <= last; ++letter) {
        if (!field.letters[letter]) field.alphabet += static_cast<char>(letter);
        field.letters.set(letter);
    }
}

}  // namespace

// A literal, or one or more names with the same values.
std::vector<Index> Parser::parse_fields() {
    if (tokens_.at(Token::Type::quoted)) {
        const Place place = tokens_.place();
        return {declare({.name = parse_quoted_word(), .place = place, .kind = Kind::literal})};
    }
    std::vector<Field> heads;
    do {
        heads.push_back(parse_head());
    } while (tokens_.accept(","));
    const std::size_t tail = tokens_.position();
    std::vector<Index> ids;
    for (Field& field : heads) {
        tokens_.go_back(tail);
        parse_tail(field);
        ids.push_back(declare(std::move(field)));
    }
    return ids;
}

// A count, or i=2..n. Returns the slot of i, if there is one, and its first value.
std::pair<Index, Int> Parser::parse_positions(Expression& count) {
    if (!tokens_.at(Token::Type::name) || tokens_.peek(1).text != "=") {
        count = parse_amount();
        return {none, 1};
    }
    const Token& name = tokens_.take();
    tokens_.take();
    const Expression first = parse_amount();
    if (first->op != Op::constant) tokens_.fail(name, "positions start at a plain number, as in i=1..n");
    tokens_.expect("..");
    count = plus(parse_amount(), 1 - first->value);
    const Index slot = slot_named(name.text);
    const Field* known = slot == none ? nullptr : description_.visible(slot, block_);
    if (known == nullptr || known->kind != Kind::counter)
        known = &description_.fields[declare(
            {.name = std::string(name.text), .place = tokens_.place_of(name), .kind = Kind::counter})];
    return {known->slot, saturated(first->value)};
}

Field Parser::parse_head() {
    if (!tokens_.at(Token::Type::name)) tokens_.fail_expecting("a name");
    Field field{.place = tokens_.place()};
    field.name = tokens_.take().text;
    if (tokens_.accept("[")) {
        std::tie(field.position, field.first_position) = parse_positions(field.count);
        tokens_.expect("]");
    }
    return field;
}

void Parser::parse_tail(Field& field) {
    if (tokens_.at("[")) tokens_.fail(tokens_.peek(), "a grid has two sizes, and its line to itself");
    tokens_.expect(":");
    parse_values(field);
    if (field.low->op == Op::constant && field.high->op == Op::constant &&
        field.low->value > field.high->value)
        throw Mistake{field.place, "the range of " + subject_of(field) + " is empty"};
    parse_qualities(field);
}

void Parser::parse_values(Field& field) {
    const Token& start = tokens_.peek();
    const auto is_real_at = [&](std::size_t ahead) {
        const Token& token = tokens_.peek(ahead);
        return token.type == Token::Type::number && contains(token.text, '.') && !contains(token.text, 'e');
    };
    const std::size_t low_at = tokens_.at("-") ? 1 : 0;
    const std::size_t high_at = low_at + (tokens_.peek(low_at + 2).text == "-" ? 3 : 2);
    if (tokens_.at(Token::Type::alphabet) || tokens_.at("digits") || tokens_.at("brackets")) {
        parse_word(field);
    } else if (tokens_.at("(") && (tokens_.peek(1).type == Token::Type::quoted ||
                                   std::ranges::count(tokens_.enclosed(0, ")"), "|", &Token::text) > 0)) {
        parse_alternatives(field);
    } else if (tokens_.at("permutation") || tokens_.at("parents")) {
        if (!field.count) tokens_.fail(start, fmt::format("this needs an array, as in p[n]:{}", start.text));
        field.parents = tokens_.take().text == "parents";
        field.distinct = !field.parents;
        field.first = parse_first_number();
        field.low = constant(field.first);
        field.high = plus(field.count, field.first - 1);
    } else if (is_real_at(low_at) || (tokens_.peek(low_at + 1).text == ".." && is_real_at(high_at))) {
        parse_reals(field);
    } else {
        parse_bounds(field);
    }
}

// Words, or numbers and ranges of them.
void Parser::parse_alternatives(Field& field) {
    const bool are_words = std::ranges::any_of(tokens_.enclosed(0, ")"), [&](const Token& token) {
        return token.type == Token::Type::quoted ||
               (token.type == Token::Type::name && slot_named(token.text) == none &&
                (&token + 1)->text != "(");
    });
    do {
        tokens_.take();
        if (are_words) {
            const bool is_bare = tokens_.at(Token::Type::name) || tokens_.at(Token::Type::number);
            field.choices.push_back(is_bare ? std::string(tokens_.take().text) : parse_quoted_word());
            continue;
        }
        const Expression low = parse_amount();
        const Expression high = tokens_.accept("..") ? parse_amount() : low;
        field.low = field.low ? checked(combine(Op::min, field.low, low)) : low;
        field.high = field.high ? checked(combine(Op::max, field.high, high)) : high;
        field.parts.emplace_back(low, high);
    } while (tokens_.at("|"));
    tokens_.expect(")");
    if (!are_words) return;
    field.kind = Kind::choice;
    field.low = constant(0);
    field.high = constant(field.choices.size() - 1);
}

void Parser::parse_bounds(Field& field) {
    if (const std::string_view low = tokens_.peek().text; low.starts_with('0') && is_number(low))
        field.width = low.size() > 1 && !field.is_word() ? low.size() : 0;
    field.high = field.low = parse_amount();
    if (tokens_.accept("..") && !parse_big_bound(field)) field.high = parse_amount();
}

// An upper bound beyond 64 bits, such as 10^100, makes a big integer. Otherwise nothing is taken.
bool Parser::parse_big_bound(Field& field) {
    constexpr Int max_digits = 10'000'000;
    const std::size_t start = tokens_.position();
    if (field.is_word() || field.low->op != Op::constant || field.low->value < 0) return false;
    const std::size_t totals = description_.totals.size();
    const Expression high = parse_arithmetic();
    std::string text = replace_all(replace_all(tokens_.text_from(start), " ", ""), "10^", "1e");
    const bool is_one_less = text.ends_with("-1");
    text.resize(text.size() - (is_one_less ? 2 : 0));
    const Int zeros = text.starts_with("1e") ? parse_integer(text.substr(2)).value_or(0) : 0;
    if (zeros > 18 && zeros <= max_digits) {
        field.greatest =
            (is_one_less ? "" : "1") + std::string(static_cast<Index>(zeros), is_one_less ? '9' : '0');
    } else if (high->value > INT64_MAX && high->value < infinite / 2) {
        field.greatest = fmt::format("{}", high->value);
    } else {
        tokens_.go_back(start);
        description_.totals.resize(totals);
        return false;
    }
    field.kind = Kind::digits;
    add_letters(field, '0', '9');
    field.least = std::to_string(saturated(field.low->value));
    field.low = constant(field.least.size());
    field.high = constant(field.greatest.size());
    return true;
}

void Parser::parse_word(Field& field) {
    if (tokens_.accept("digits")) {
        field.kind = Kind::digits;
        add_letters(field, '0', '9');
    } else if (tokens_.accept("brackets")) {
        field.kind = Kind::brackets;
        add_letters(field, '(', ')');
    } else {
        field.kind = Kind::word;
        parse_alphabet(field);
    }
    field.low = field.high = constant(1);
    if (field.kind == Kind::word && !tokens_.at("{")) return;
    tokens_.expect("{");
    parse_bounds(field);
    tokens_.expect("}");
}

void Parser::parse_alphabet(Field& field) {
    const Token& token = tokens_.take();
    std::string_view rest = token.text.substr(1, token.text.size() - 2);
    const auto take_letter = [&] {
        if (rest[0] == '\\') rest.remove_prefix(1);
        const auto letter = static_cast<unsigned char>(rest[0]);
        if (letter > '~') tokens_.fail(token, "an alphabet holds only ASCII characters");
        rest.remove_prefix(1);
        return letter;
    };
    while (!rest.empty()) {
        const unsigned first = take_letter();
        unsigned last = first;
        if (rest.size() > 1 && rest[0] == '-') {
            rest.remove_prefix(1);
            last = take_letter();
        }
        if (last < first) tokens_.fail(token, "a range of letters runs backwards; write \\- for a hyphen");
        add_letters(field, first, last);
    }
    // The first letter is the simplest, and may start a word.
    if (std::erase(field.alphabet, ' ') > 0 && !field.alphabet.empty()) field.alphabet += ' ';
    if (field.alphabet.empty()) tokens_.fail(token, "this alphabet has no letters");
}

void Parser::parse_reals(Field& field) {
    const auto parse_bound = [&] {
        const bool negative = tokens_.accept("-");
        Decimal bound = parse_number();
        if (negative) bound.digits = -bound.digits;
        return bound;
    };
    const Decimal low = parse_bound();
    tokens_.expect("..");
    const Decimal high = parse_bound();
    field.kind = Kind::real;
    field.decimals = std::max(low.decimals, high.decimals);
    const auto scaled = [&](const Decimal& bound) {
        const Wide scale = calculate(Op::power, 10, field.decimals - bound.decimals);
        const Wide digits = calculate(Op::multiply, bound.digits, scale);
        if (digits != saturated(digits) || field.decimals > 18)
            throw Mistake{field.place, "a real may have 18 digits at most"};
        return constant(digits);
    };
    field.low = scaled(low);
    field.high = scaled(high);
    field.is_trimmed = tokens_.accept("trimmed");
}

void Parser::parse_qualities(Field& field) {
    for (;;) {
        const Token& token = tokens_.peek();
        const auto order = std::find(order_names + 1, std::end(order_names), token.text);
        const bool is_order = order != std::end(order_names);
        if (!tokens_.accept(is_order ? token.text : "distinct")) break;
        if (is_order) field.order = static_cast<Order>(order - order_names);
        field.distinct = field.distinct || !is_order;
        if (!field.count && description_.loop_around(block_) == none)
            tokens_.fail(token, fmt::format("{} needs an array, or a field within a repeat", token.text));
        if (field.order != Order::any && (field.is_word() || field.kind == Kind::choice))
            tokens_.fail(token, fmt::format("only numbers can be {}", token.text));
    }
    if (field.distinct && field.order == Order::sorted) field.order = Order::increasing;
    if (field.distinct && field.order == Order::descending) field.order = Order::decreasing;
    if (field.order != Order::any) field.distinct = false;
}

std::string Parser::parse_quoted_word() {
    if (!tokens_.at(Token::Type::quoted)) tokens_.fail_expecting("a word in quotes");
    const Token& token = tokens_.take();
    std::string word = unquoted(token);
    if (word.empty() || contains(word, ' '))
        tokens_.fail(token, "quotes hold one word; give each word its own");
    return word;
}

Int Parser::parse_first_number() {
    if (!tokens_.accept("from")) return 1;
    if (!tokens_.at("0") && !tokens_.at("1")) tokens_.fail_expecting("0 or 1");
    return tokens_.take().text == "0" ? 0 : 1;
}

Index Parser::declare(Field field) {
    if (description_.fields.size() == max_fields)
        throw Mistake{field.place, fmt::format("a spec may have {} fields at most", max_fields)};
    field.id = description_.fields.size();
    field.block = block_;
    if (field.kind != Kind::literal && field.name != unnamed_vertex) field.slot = slot_named(field.name);
    if (field.slot == none) {
        field.slot = description_.fields_of_slot.size();
        description_.fields_of_slot.emplace_back();
    } else if (description_.visible(field.slot, block_) != nullptr) {
        throw Mistake{field.place, "the name " + field.name + " is taken"};
    }
    description_.fields_of_slot[field.slot].push_back(field.id);
    if (!field.count && (field.distinct || field.order != Order::any))
        description_.blocks[description_.loop_around(block_)].columns.push_back(field.id);
    description_.fields.push_back(std::move(field));
    return description_.fields.size() - 1;
}

}  // namespace grader::spec
