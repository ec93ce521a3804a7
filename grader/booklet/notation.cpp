#include "booklet/notation.hpp"

#include <algorithm>

namespace grader::booklet {
namespace {

using spec::Node;
using spec::Op;

bool is_constant(const Node& node, spec::Wide value) {
    return node.op == Op::constant && node.value == value;
}

bool is_negation(const Node& node) {
    return node.op == Op::subtract && is_constant(*node.left, 0);
}

// What binds tighter has the higher rank.
int rank_of(const Node& node) {
    switch (node.op) {
        case Op::either: return 1;
        case Op::both: return 2;
        case Op::at_most:
        case Op::equal:
        case Op::unequal:
        case Op::prime: return 3;
        case Op::add:
        case Op::subtract: return 4;
        case Op::multiply:
        case Op::remainder:
        case Op::total: return 5;
        case Op::power: return 6;
        case Op::constant: {
            const std::string text = number_tex(fmt::format("{}", node.value));
            return contains_any(text, {"+", "-"}) ? 4
                   : contains_any(text, {"cdot"}) ? 5
                   : contains(text, '^')          ? 6
                                                  : 7;
        }
        default: return 7;
    }
}

// Nothing unless it is a round number.
std::optional<std::string> as_power_of_ten(const std::string& digits) {
    const std::size_t figures = digits.find_last_not_of('0') + 1;
    if (digits.size() < (figures == 1 && digits[0] == '1' ? 5U : 6U) || figures > 2) return std::nullopt;
    const std::string power = fmt::format("10^{{{}}}", digits.size() - 1);
    if (figures == 2) return fmt::format("{}.{} \\cdot {}", digits[0], digits[1], power);
    return digits[0] == '1' ? power : fmt::format("{} \\cdot {}", digits[0], power);
}

}  // namespace

std::string number_tex(const std::string& digits) {
    if (digits.starts_with('-')) {
        const std::string size = number_tex(digits.substr(1));
        return "-" + (contains(size, '+') ? replace_all(size, "+", "-") : replace_all(size, "-", "+"));
    }
    if (!is_number(digits)) return digits;
    if (const auto round = as_power_of_ten(digits)) return *round;
    const std::size_t size = digits.size();
    if (size >= 9 && digits.find_first_not_of('9') == std::string::npos)
        return fmt::format("10^{{{}}} - 1", size);
    if (size >= 10 && digits[0] == '1' && digits.find_first_not_of('0', 1) == size - 1)
        return fmt::format("10^{{{}}} + {}", size - 1, digits.back());
    for (int exponent = 20; exponent < 120; ++exponent) {
        const spec::Wide power = spec::Wide{1} << exponent;
        if (digits == fmt::format("{}", power)) return fmt::format("2^{{{}}}", exponent);
        if (digits == fmt::format("{}", power - 1)) return fmt::format("2^{{{}}} - 1", exponent);
    }
    std::string grouped;
    for (std::size_t i = 0; i < size; ++i)
        grouped.append(size > 4 && i > 0 && (size - i) % 3 == 0 ? "\\," : "").push_back(digits[i]);
    return grouped;
}

// Letters go by their codes where Markdown or TeX would read them.
std::string word_tex(std::string_view word) {
    std::string text;
    for (const char letter : word) {
        const bool is_plain = is_letter(letter) || is_digit(letter) || letter < 0 ||
                              contains(std::string_view("+-.,:;=?/()"), letter);
        text += is_plain ? std::string(1, letter) : fmt::format("{{\\char{}}}", int{letter});
    }
    return "\\texttt{" + text + "}";
}

std::string Notation::letter(const spec::Field& field) {
    const std::string& name = field.name;
    if (field.kind == spec::Kind::literal) return word_tex(name);
    if (name.size() == 1) return name == "_" ? "\\_" : name;
    const std::string rest = name.substr(name[1] == '_' ? 2 : 1);
    if (is_letter(name[0]) && (is_number(rest) || (name[1] == '_' && rest.size() == 1 && is_letter(rest[0]))))
        return fmt::format(fmt::runtime(field.count ? "{{{}_{{{}}}}}" : "{}_{{{}}}"), name[0], rest);
    return "\\mathit{" + replace_all(name, "_", "\\_") + "}";
}

std::string Notation::item(const spec::Field& field) {
    return letter(field) + (field.count ? "_i" : "");
}

std::string Notation::measure(const spec::Field& field) {
    return field.is_word() ? "\\lvert " + item(field) + " \\rvert" : item(field);
}

const spec::Field& Notation::field_in(spec::Index slot) const {
    return description_.fields[description_.fields_of_slot[slot].front()];
}

std::string Notation::at_most(const spec::Expression& low, const spec::Expression& high) const {
    if (low->op == Op::add && is_constant(*low->right, 1)) return tex(*low->left, 4) + " < " + tex(*high, 4);
    if (high->op == Op::add && is_constant(*high->right, -1))
        return tex(*low, 4) + " < " + tex(*high->left, 4);
    return tex(*low, 4) + " \\le " + tex(*high, 4);
}

std::string Notation::tex(const Node& node, int outer_rank) const {
    return rank_of(node) < outer_rank ? "(" + bare(node) + ")" : bare(node);
}

std::string Notation::total(const spec::Total& stated) const {
    const spec::Field& field = description_.fields[stated.fields.front()];
    if (stated.letter != 0) return say_(Phrase::letters_in, letter(field), word_tex({&stated.letter, 1}));
    if (stated.text.starts_with("count")) return say_(Phrase::number_of, item(field));
    return (stated.op == Op::add   ? "\\sum "
            : stated.op == Op::min ? "\\min "
                                   : "\\max ") +
           tex(*stated.term, 5);
}

// The parser turns `not x` into x == 0, and a choice into its position.
std::string Notation::equality(const Node& node, const char* sign) const {
    if (node.op == Op::equal && node.left->op >= Op::at_most && is_constant(*node.right, 0))
        return node.left->op == Op::equal
                   ? equality({Op::unequal, 0, spec::none, node.left->left, node.left->right}, " \\ne ")
                   : "\\neg " + tex(*node.left, 7);
    const auto side = [&](const Node& own, const Node& other) {
        const Strings choices = other.op == Op::name ? field_in(other.slot).choices : Strings{};
        const bool is_choice = own.op == Op::constant && own.value >= 0 && own.value < std::ssize(choices);
        return is_choice ? word_tex(choices[static_cast<std::size_t>(own.value)]) : tex(own, 4);
    };
    return side(*node.left, *node.right) + sign + side(*node.right, *node.left);
}

std::string Notation::bare(const Node& node) const {
    if (node.op == Op::constant) return number_tex(fmt::format("{}", node.value));
    if (node.op == Op::name) return measure(field_in(node.slot));
    if (node.op == Op::total) return total(description_.total_in(node.slot));
    const Node& left = *node.left;
    const Node& right = *node.right;
    const auto call = [&](const char* name) {
        return fmt::format("\\{}({}, {})", name, bare(left), bare(right));
    };
    switch (node.op) {
        case Op::add:
            if (right.op == Op::constant && right.value < 0)
                return tex(left, 4) + " - " + tex({Op::constant, -right.value}, 5);
            return tex(left, 4) + " + " + tex(right, 4);
        case Op::subtract: return (is_negation(node) ? "-" : tex(left, 4) + " - ") + tex(right, 5);
        case Op::multiply: {
            const bool is_factor = left.op == Op::constant && rank_of(left) == 7 && right.op == Op::name;
            return tex(left, left.op == Op::multiply || left.op == Op::constant ? 5 : 6) +
                   (is_factor ? " " : " \\cdot ") + tex(right, right.op == Op::remainder ? 6 : 5);
        }
        case Op::divide:
            return "\\lfloor " + tex(left, left.op == Op::multiply ? 5 : 6) + " / " + tex(right, 6) +
                   " \\rfloor";
        case Op::remainder: return tex(left, 6) + " \\bmod " + tex(right, 6);
        case Op::power: return "{" + tex(left, 7) + "}^{" + bare(right) + "}";
        case Op::min: return call("min");
        case Op::max:
            return is_negation(right) && right.right == node.left ? "\\lvert " + bare(left) + " \\rvert"
                                                                  : call("max");
        case Op::gcd: return call("gcd");
        case Op::prime: return say_(Phrase::is_prime, tex(left, 4));
        case Op::at_most: return at_most(node.left, node.right);
        case Op::equal: return equality(node, " = ");
        case Op::unequal: return equality(node, " \\ne ");
        case Op::both: return say_(Phrase::both, tex(left, 2), tex(right, 2));
        default: return say_(Phrase::either, tex(left, left.op == Op::either ? 1 : 3), tex(right, 3));
    }
}

}  // namespace grader::booklet
