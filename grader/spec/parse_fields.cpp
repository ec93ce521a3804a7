#include <fmt/format.h>

#include <algorithm>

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

Index Parser::parse_field() {
    Field field{.place = tokens_.place()};
    if (tokens_.at(Token::Type::quoted)) {
        field.kind = Kind::literal;
        field.name = parse_quoted_word();
        return declare(std::move(field));
    }
    field.name = tokens_.take().text;
    if (tokens_.accept("[")) {
        field.count = parse_amount();
        tokens_.expect("]");
    }
    tokens_.expect(":");
    parse_values(field);
    if (field.low->op == Op::constant && field.high->op == Op::constant &&
        field.low->value > field.high->value)
        throw Mistake{field.place, "the range of " + subject_of(field) + " is empty"};
    parse_qualities(field);
    return declare(std::move(field));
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
    } else if (tokens_.at("(") && tokens_.peek(1).type == Token::Type::quoted) {
        field.kind = Kind::choice;
        do {
            tokens_.take();
            field.choices.push_back(parse_quoted_word());
        } while (tokens_.at("|"));
        tokens_.expect(")");
        field.low = constant(0);
        field.high = constant(field.choices.size() - 1);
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

void Parser::parse_bounds(Field& field) {
    field.low = parse_amount();
    field.high = tokens_.accept("..") ? parse_amount() : field.low;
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
    if (field.kind != Kind::literal && field.kind != Kind::vertex) field.slot = slot_named(field.name);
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
