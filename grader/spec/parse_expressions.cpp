#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "spec/parser.hpp"
#include "spec/spec.hpp"

namespace grader::spec {
namespace {

// A strict comparison moves its 1 away from a bare name or total.
Expression compared(std::string_view sign, const Expression& left, const Expression& right) {
    if (sign == "==") return combine(Op::equal, left, right);
    if (sign == "!=") return combine(Op::unequal, left, right);
    const Expression& lower = sign[0] == '<' ? left : right;
    const Expression& upper = sign[0] == '<' ? right : left;
    if (sign.size() == 2) return combine(Op::at_most, lower, upper);
    if (lower->slot == none || (upper->slot != none && upper->slot > lower->slot))
        return combine(Op::at_most, plus(lower, 1), upper);
    return combine(Op::at_most, lower, plus(upper, -1));
}

std::optional<Op> arithmetic_op(std::string_view sign, int precedence) {
    if (precedence == 0 && sign == "+") return Op::add;
    if (precedence == 0 && sign == "-") return Op::subtract;
    if (precedence == 1 && sign == "*") return Op::multiply;
    if (precedence == 1 && sign == "/") return Op::divide;
    if (precedence == 1 && sign == "%") return Op::remainder;
    return std::nullopt;
}

}  // namespace

Expression Parser::checked(Expression expression) const {
    if (expression->size > max_expression_size)
        tokens_.fail(tokens_.peek(),
                     fmt::format("an expression may have {} parts at most", max_expression_size));
    return expression;
}

void Parser::require_known(const Expression& expression, const Token& start) const {
    for (const Index slot : slots_in(expression)) {
        if (description_.knows({slot}, block_)) continue;
        const std::string& name = description_.fields[description_.fields_of_slot[slot][0]].name;
        tokens_.fail(start,
                     fmt::format("{0} has no single value here; use sum({0}), min({0}) or max({0})", name));
    }
}

Expression Parser::parse_amount() {
    const Token& start = tokens_.peek();
    Expression amount = parse_arithmetic();
    require_known(amount, start);
    if (amount->value != saturated(amount->value))
        tokens_.fail(start,
                     "this does not fit in 64 bits; describe a big integer as 0..10^100, or digits{1..100}");
    return amount;
}

Rule Parser::parse_rule(bool stops_at_and) {
    const std::size_t start = tokens_.position();
    Rule rule{{}, {}, tokens_.place()};
    rule.condition = stops_at_and ? parse_comparison() : parse_logic(true);
    if (rule.condition->op != Op::constant && rule.condition->op < Op::at_most)
        tokens_.fail_expecting("a comparison such as <= or ==");
    rule.text = tokens_.text_from(start);
    return rule;
}

Expression Parser::parse_logic(bool is_disjunction) {
    Expression result;
    do {
        const Expression part = is_disjunction ? parse_logic(false) : parse_comparison();
        result = result ? checked(combine(is_disjunction ? Op::either : Op::both, result, part)) : part;
    } while (tokens_.accept(is_disjunction ? "or" : "and"));
    return result;
}

Expression Parser::parse_comparison() {
    bool negated = false;
    while (tokens_.accept("not")) negated = !negated;
    Expression left = parse_arithmetic();
    Expression result;
    while (tokens_.at("<") || tokens_.at("<=") || tokens_.at(">") || tokens_.at(">=") || tokens_.at("==") ||
           tokens_.at("!=")) {
        const std::string_view sign = tokens_.take().text;
        const Expression right = parse_arithmetic();
        const Expression link = compared(sign, left, right);
        result = checked(result ? combine(Op::both, result, link) : link);
        left = right;
    }
    if (!result) result = left;
    return negated ? combine(Op::equal, result, constant(0)) : result;
}

Expression Parser::parse_arithmetic(int precedence) {
    if (precedence == 2) return parse_signed();
    Expression result = parse_arithmetic(precedence + 1);
    while (const std::optional<Op> op = arithmetic_op(tokens_.peek().text, precedence)) {
        const Token& sign = tokens_.take();
        const Expression right = parse_arithmetic(precedence + 1);
        if (*op >= Op::divide && right->op == Op::constant && right->value == 0)
            tokens_.fail(sign, "this divides by zero");
        result = checked(combine(*op, result, right));
    }
    return result;
}

Expression Parser::parse_signed() {
    if (++expression_depth_ > max_nesting)
        tokens_.fail(tokens_.peek(), fmt::format("an expression may nest {} deep at most", max_nesting));
    Expression result;
    if (tokens_.accept("-")) {
        result = combine(Op::subtract, constant(0), parse_signed());
    } else {
        const bool is_number = tokens_.at(Token::Type::number);
        result = parse_primary();
        const bool has_factor =
            !tokens_.peek().after_space && (tokens_.at(Token::Type::name) || tokens_.at("("));
        if (is_number && has_factor) {
            result = combine(Op::multiply, result, parse_signed());
        } else if (tokens_.accept("^")) {
            result = combine(Op::power, result, parse_signed());
        }
    }
    --expression_depth_;
    return checked(result);
}

Expression Parser::parse_primary() {
    const Token& token = tokens_.peek();
    if (tokens_.accept("(")) {
        Expression inner = parse_logic(true);
        tokens_.expect(")");
        return inner;
    }
    if (token.type == Token::Type::number) {
        const Decimal number = parse_number();
        if (number.decimals > 0) tokens_.fail(token, "a real can only be a plain bound, as in x:0.00..1.50");
        return constant(number.digits);
    }
    if (token.type == Token::Type::quoted && last_name_ != nullptr) {
        const Index slot = slot_named(last_name_->text);
        const Strings& choices = description_.fields[description_.fields_of_slot[slot].back()].choices;
        const auto found = std::ranges::find(choices, unquoted(tokens_.take()));
        if (found != choices.end()) return constant(found - choices.begin());
        tokens_.fail(token, fmt::format("{} is not a choice of {}", printable(token.text), last_name_->text));
    }
    if (token.type != Token::Type::name || tokens_.at_field()) tokens_.fail_expecting("a number or a name");
    if (tokens_.peek(1).text == "(" && !tokens_.peek(1).after_space) return parse_call();
    const Index slot = parse_name();
    for (const Index id : description_.fields_of_slot[slot]) {
        const Field& field = description_.fields[id];
        if (field.is_word()) tokens_.fail(token, fmt::format("{0} is a word; use len({0})", field.name));
        if (field.kind == Kind::real)
            tokens_.fail(token, field.name + " is a real, and expressions take integers");
    }
    return slot_value(Op::name, slot);
}

Expression Parser::parse_call() {
    const std::size_t start = tokens_.position();
    const Token& function = tokens_.take();
    const std::string_view name = function.text;
    const Strings known{"abs", "count", "gcd", "len", "max", "min", "prime", "sum"};
    if (!contains(known, name))
        tokens_.fail(function, "unknown function " + in_quotes(name) + did_you_mean(name, known));
    tokens_.expect("(");
    if (name == "count") return parse_count(function, start);
    Expression result = name == "len" ? slot_value(Op::name, parse_name()) : parse_logic(true);
    const bool is_total = name == "sum" || (name.starts_with('m') && !tokens_.at(","));
    if (name == "gcd" && !tokens_.at(",")) tokens_.fail_expecting("a second number");
    for (const auto& [many, op] : {std::pair{"min", Op::min}, {"max", Op::max}, {"gcd", Op::gcd}}) {
        while (name == many && tokens_.accept(",")) result = checked(combine(op, result, parse_arithmetic()));
    }
    tokens_.expect(")");
    if (name == "prime") return combine(Op::prime, result, constant(0));
    if (name == "len" && !description_.fields[description_.fields_of_slot[result->slot].back()].is_word())
        tokens_.fail(function, "len() takes a word; count() counts the items of an array");
    if (name == "abs") return combine(Op::max, result, combine(Op::subtract, constant(0), result));
    return is_total ? parse_total(function, result, start) : result;
}

// The values of a name, the lines with a fixed word, or one letter in the words of a name.
Expression Parser::parse_count(const Token& function, std::size_t start) {
    const Token& subject = tokens_.peek();
    Index slot = none;
    if (subject.type == Token::Type::quoted) {
        const std::string word = parse_quoted_word();
        for (const Field& field : description_.fields) {
            if (field.kind != Kind::literal || field.name != word) continue;
            if (std::exchange(slot, field.slot) != none)
                tokens_.fail(subject, "several lines have this word; count one of their fields");
        }
        if (slot == none) tokens_.fail(subject, "no earlier line has this word");
    } else {
        slot = parse_name();
    }
    const char letter =
        tokens_.accept(",")
            ? parse_letter_of(description_.fields[description_.fields_of_slot[slot].back()], subject)
            : '\0';
    tokens_.expect(")");
    return parse_total(function, slot_value(Op::name, slot), start, letter);
}

char Parser::parse_letter_of(const Field& field, const Token& subject) {
    const std::string letter = parse_quoted_word();
    if (letter.size() != 1 || !contains(field.alphabet, letter[0]))
        tokens_.fail(subject, in_quotes(letter) + " is not a letter of " + field.name);
    return letter[0];
}

// A total covers the nearest block around it in which its term has many values.
Expression Parser::parse_total(const Token& function, const Expression& term, std::size_t start,
                               char letter) {
    Total total{Op::add, description_.fields_of_slot.size(), function.text == "count" ? constant(1) : term};
    if (function.text == "min") total.op = Op::min;
    if (function.text == "max") total.op = Op::max;
    total.text = tokens_.text_from(start);
    total.letter = letter;
    for (total.scope = block_;; total.scope = description_.blocks[total.scope].parent) {
        total.fields = description_.last_of(slots_in(term), total.scope);
        const auto has_many = [&](Index id) {
            const Field& field = description_.fields[id];
            return field.count || letter != 0 ||
                   description_.blocks[field.block].loop_depth > description_.blocks[total.scope].loop_depth;
        };
        if (total.scope == 0 || std::ranges::any_of(total.fields, has_many)) break;
    }
    if (total.fields.empty() || !slots_in(term, Op::total).empty())
        tokens_.fail(function, total.text + " needs names that are read together, with one array at most");
    if (description_.totals.size() == max_fields)
        tokens_.fail(function, fmt::format("a spec may have {} totals at most", max_fields));
    description_.fields_of_slot.emplace_back();
    description_.totals.push_back(total);
    return slot_value(Op::total, total.slot);
}

Index Parser::slot_named(std::string_view name) const {
    for (const Field& field : description_.fields) {
        if (field.kind != Kind::literal && field.name == name) return field.slot;
    }
    return none;
}

Index Parser::parse_name() {
    if (!tokens_.at(Token::Type::name)) tokens_.fail_expecting("a name");
    const Token& token = tokens_.take();
    const Index slot = slot_named(token.text);
    if (slot != none) {
        last_name_ = &token;
        return slot;
    }
    if (contains(skipped_names_, token.text)) tokens_.fail(token, "");
    Strings names;
    for (const Field& field : description_.fields) {
        if (field.kind != Kind::literal && field.name != unnamed_vertex) names.push_back(field.name);
    }
    tokens_.fail(token,
                 "no earlier field is named " + in_quotes(token.text) + did_you_mean(token.text, names));
}

Decimal Parser::parse_number() {
    if (!tokens_.at(Token::Type::number)) tokens_.fail_expecting("a number");
    const Token& token = tokens_.take();
    const std::string text = substitute(lowercase(token.text), {{"_", ""}, {",", ""}});
    const std::size_t mark = std::min(text.find('e'), text.size());
    const std::size_t point = std::min(text.find('.'), mark);
    const std::optional<Int> exponent = mark < text.size() ? parse_integer(text.substr(mark + 1)) : 0;
    Decimal number;
    for (std::size_t i = 0; i < mark; ++i) {
        if (i == point) continue;
        if (!is_digit(text[i])) tokens_.fail(token, in_quotes(token.text) + " is not a number");
        number.digits = calculate(Op::multiply, number.digits, 10) + (text[i] - '0');
        if (i > point) ++number.decimals;
    }
    if (!exponent) tokens_.fail(token, in_quotes(token.text) + " is not a number");
    const Int shift = std::min<Int>(*exponent, number.decimals);
    number.decimals -= static_cast<int>(shift);
    number.digits = calculate(Op::multiply, number.digits, calculate(Op::power, 10, *exponent - shift));
    return number;
}

}  // namespace grader::spec
