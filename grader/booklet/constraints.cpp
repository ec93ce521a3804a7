#include "booklet/constraints.hpp"

#include <algorithm>

#include "booklet/markdown.hpp"
#include "booklet/notation.hpp"
#include "spec/parser.hpp"
#include "spec/survey.hpp"

namespace grader::booklet {
namespace {

using spec::Expression;
using spec::Field;
using spec::Kind;

Bound bound_from(const Notation& notation, const Field& field, const Expression& limit, bool is_upper) {
    std::string plain = is_upper ? field.greatest : field.least;
    if (plain.empty() && limit->op != spec::Op::constant) return {notation.tex(limit), ""};
    if (plain.empty()) append_value(plain, field, spec::saturated(limit->value));
    if (field.decimals > 0 && contains(plain, '.')) plain.erase(plain.find_last_not_of('0') + 1);
    if (plain.ends_with('.')) plain.pop_back();
    return {field.width > 0 ? plain : number_tex(plain), plain};
}

// "a–z, 0–9, #"
std::string alphabet_text(const Field& field) {
    Strings parts;
    const std::string& all = field.alphabet;
    for (std::size_t first = 0, last = 0; first < all.size(); first = ++last) {
        while (last + 1 < all.size() && all[last + 1] == all[last] + 1 && is_identifier_letter(all[last]) &&
               is_identifier_letter(all[last + 1]))
            ++last;
        if (last < first + 3) last = first;
        parts.push_back(code_span(all[first] == ' ' ? "␣" : all.substr(first, 1)) +
                        (last > first ? "–" + code_span(all.substr(last, 1)) : ""));
    }
    return join(parts, ", ");
}

std::string formula(const std::string& tex) {
    return "$" + tex + "$";
}

// Lines that differ only in their subject become one, as in 1 <= u, v <= n.
struct Line {
    std::string before;
    std::string subject;
    std::string after;

    bool operator==(const Line&) const = default;
};

class Lister {
public:
    Lister(const spec::Spec& spec, const Wording& say)
        : description_(spec.description()), say_(say), notation_(description_, say) {
        add_block(0);
    }

    std::vector<Line> lines;

private:
    void add(Line line) {
        if (!keyword_.empty()) line.after = say_(Phrase::in_lines, line.after, code_span(keyword_));
        add_new(lines, line);
    }
    void add_text(const std::string& text) { add({"", "", text}); }

    std::string span(const Expression& low, const Expression& high) const {
        const std::string first = formula(notation_.tex(low));
        const std::string last = formula(notation_.tex(high));
        return first == last ? first : first + "–" + last;
    }

    void add_block(spec::Index block) {
        for (const spec::Statement& statement : description_.blocks[block].statements) {
            using Type = spec::Statement::Type;
            if (statement.type == Type::line) {
                for (const spec::Index id : statement.fields) add_values(description_.fields[id]);
                for (const spec::Index id : statement.fields) add_qualities(description_.fields[id]);
            }
            if (statement.type == Type::require) add_rule(statement.rule);
            if (statement.least) add_text(say_(Phrase::datasets, span(statement.least, statement.value)));
            for (const spec::Index inner : statement.blocks) {
                const std::string outer = keyword_;
                if (statement.type == Type::either) keyword_ = keyword_needed_by(inner);
                add_block(inner);
                keyword_ = outer;
            }
            if (statement.graph) add_graph(*statement.graph);
        }
    }

    // The branch's first word, if a name in it means something else in another.
    std::string keyword_needed_by(spec::Index branch) const {
        const Field& first = description_.fields[description_.blocks[branch].statements[0].fields[0]];
        const bool shares_name = std::ranges::any_of(description_.fields, [&](const Field& field) {
            return description_.is_within(field.block, branch) &&
                   description_.fields_of_slot[field.slot].size() > 1;
        });
        return first.kind == Kind::literal && shares_name ? first.name : keyword_;
    }

    void add_graph(const spec::Graph& graph) {
        if (graph.tree) return add_text(say_(Phrase::is_tree));
        if (graph.connected) add_text(say_(Phrase::is_connected));
        if (graph.simple) add_text(say_(Phrase::is_simple));
        if (graph.acyclic) add_text(say_(Phrase::is_acyclic));
    }

    // A counter is the spec's own device, which no reader knows.
    bool has_counter(const Expression& expression) const {
        return std::ranges::any_of(slots_in(expression), [&](spec::Index slot) {
            return description_.fields[description_.fields_of_slot[slot][0]].kind == Kind::counter;
        });
    }

    void add_rule(const spec::Rule& rule) {
        if (!has_counter(rule.condition)) add_text(formula(notation_.tex(rule.condition)));
    }

    void add_pin(const Field& field, const spec::Pin& pin) {
        Strings indexes;
        std::vector<Expression> parts = pin.positions;
        parts.push_back(pin.value);
        for (const Expression& part : parts) {
            if (has_counter(part)) return;
            indexes.push_back(notation_.tex(part));
        }
        // The last part is a letter's place, or else the value.
        const std::string value = pin.letter != 0 ? word_tex({&pin.letter, 1}) : indexes.back();
        if (pin.letter == 0) indexes.pop_back();
        add_text(fmt::format("${{{}}}_{{{}}} = {}$", Notation::letter(field), join(indexes, ", "), value));
    }

    Line range(const Field& field, const Expression& low, const Expression& high) const {
        const std::string first = bound_from(notation_, field, low, false).tex;
        const std::string last = bound_from(notation_, field, high, true).tex;
        const std::string subject = field.greatest.empty() ? Notation::measure(field) : Notation::item(field);
        if (first == last) return {"", "", formula(subject + " = " + first)};
        return {"$" + first + " \\le ", subject, " \\le " + last + "$"};
    }

    void add_range(const Field& field) {
        const auto lows = limits_in(field.low, spec::Op::max);
        const auto highs = limits_in(field.high, spec::Op::min);
        if (field.kind == Kind::digits && field.greatest.empty())
            return add_text(
                say_(Phrase::has_digits, formula(Notation::item(field)), span(field.low, field.high)));
        const bool is_one_letter =
            field.kind == Kind::word && field.low == field.high && field.low->value == 1;
        if (!is_one_letter) add(range(field, lows.front(), highs.front()));
        add_relations(field);
    }

    // The limits that rules have added to its range.
    void add_relations(const Field& field) {
        const auto lows = limits_in(field.low, spec::Op::max);
        const auto highs = limits_in(field.high, spec::Op::min);
        const Expression own = spec::slot_value(spec::Op::name, field.slot);
        for (const Expression& low : lows) {
            if (low == lows.front()) continue;
            relations_.push_back(contains(highs, low) ? notation_.tex(combine(spec::Op::equal, own, low))
                                                      : notation_.at_most(low, own));
        }
        for (const Expression& high : highs) {
            if (high != highs.front() && !contains(lows, high))
                relations_.push_back(notation_.at_most(own, high));
        }
    }

    void add_parts(const Field& field) {
        std::string text;
        Expression least;
        Expression most;
        for (const auto& [low, high] : field.parts) {
            const Line line = range(field, low, high);
            const std::string part = replace_all(line.before + line.subject + line.after, "$", "");
            text = text.empty() ? part : say_(Phrase::either, text, part);
            least = least ? combine(spec::Op::min, least, low) : low;
            most = most ? combine(spec::Op::max, most, high) : high;
        }
        add_text(formula(text));
        if (span(least, most) != span(field.low, field.high)) add_range(field);
    }

    void add_choices(const Field& field) {
        Strings words;
        for (std::size_t i = 0; i < field.choices.size(); ++i) {
            const auto position = static_cast<spec::Wide>(i);
            if (position >= limits_in(field.low, spec::Op::max).front()->value &&
                position <= limits_in(field.high, spec::Op::min).front()->value)
                words.push_back(word_tex(field.choices[i]));
        }
        add_relations(field);
        if (words.size() == 1) return add_text(formula(Notation::item(field) + " = " + words.front()));
        add({"$", Notation::item(field), " \\in \\lbrace " + join(words, ", ") + " \\rbrace$"});
    }

    void add_values(const Field& field) {
        if (!field.low || field.name == spec::unnamed_vertex) return;
        if (field.kind == Kind::choice) return add_choices(field);
        if (!field.parts.empty()) return add_parts(field);
        if (!field.parents) return add_range(field);
        add_text(fmt::format("${} \\le {} < i$ (${} \\le i \\le {}$)", notation_.tex(field.low),
                             Notation::item(field), field.first + 1, notation_.tex(last_child(field))));
    }

    // n, and not n - 1 + 1.
    static Expression last_child(const Field& field) {
        const spec::Node& count = *field.count;
        const bool cancels = count.op == spec::Op::subtract && count.right->op == spec::Op::constant &&
                             count.right->value == field.first;
        return cancels ? count.left : plus(field.count, field.first);
    }

    void add_qualities(const Field& field) {
        for (const std::string& relation : std::exchange(relations_, {})) add_text(formula(relation));
        const std::string item = formula(Notation::item(field));
        if (field.kind == Kind::word) add_text(say_(Phrase::consists_of, item, alphabet_text(field)));
        if (field.kind == Kind::brackets) add_text(say_(Phrase::is_balanced, item));
        if (field.decimals > 0)
            add_text(say_(field.is_trimmed ? Phrase::has_up_to_decimals : Phrase::has_decimals, item,
                          field.decimals));
        if (field.distinct) add_text(say_(Phrase::are_distinct, item));
        if (field.order != spec::Order::any) {
            constexpr const char* signs[] = {"", "\\le", "<", "\\ge", ">"};
            add_text(fmt::format("${{{0}}}_1 {1} {{{0}}}_2 {1} \\cdots$", Notation::letter(field),
                                 signs[static_cast<int>(field.order)]));
        }
        const auto name_in = [&](spec::Index slot) {
            return notation_.tex(spec::slot_value(spec::Op::name, slot));
        };
        if (!field.tuple.empty())
            add_text(say_(Phrase::are_distinct,
                          formula("(" + join(transformed(field.tuple, name_in), ", ") + ")")));
        for (const spec::Rule& rule : field.rules) add_rule(rule);
        for (const spec::Pin& pin : field.pins) add_pin(field, pin);
    }

    const spec::Description& description_;
    const Wording& say_;
    Notation notation_;
    std::string keyword_;  // of the branch that is being listed
    Strings relations_;    // wait until the line's ranges have been listed
};

}  // namespace

Strings constraints_of(const spec::Spec& spec, const Wording& say, const spec::Spec* wider) {
    const std::vector<Line> known = wider != nullptr ? Lister(*wider, say).lines : std::vector<Line>{};
    std::vector<Line> joined;
    for (const Line& line : Lister(spec, say).lines) {
        if (contains(known, line)) continue;
        if (!joined.empty() && !line.subject.empty() && joined.back().before == line.before &&
            joined.back().after == line.after) {
            joined.back().subject += ", " + line.subject;
        } else {
            joined.push_back(line);
        }
    }
    Strings texts =
        transformed(joined, [](const Line& line) { return line.before + line.subject + line.after; });
    if (wider == nullptr) append(texts, transformed(spec.unread(), markdown_text));
    return texts;
}

std::vector<Bound> bounds_of(const spec::Spec& spec, const std::string& name, bool is_upper,
                             const Wording& say) {
    const spec::Description& description = spec.description();
    const Notation notation(description, say);
    std::vector<Bound> bounds;
    const auto add = [&](const Field& field, const Expression& limit) {
        const Bound bound = bound_from(
            notation, field, limits_in(limit, is_upper ? spec::Op::min : spec::Op::max).front(), is_upper);
        if (!contains_by(bounds, &Bound::tex, bound.tex)) bounds.push_back(bound);
    };
    for (const Field& field : description.fields) {
        if (field.name == name && field.low && field.kind != Kind::choice)
            add(field, is_upper ? field.high : field.low);
    }
    Expression tightest;
    for (const spec::Block& block : description.blocks) {
        for (const spec::Statement& statement : block.statements) {
            const Expression& rule = statement.rule.condition;
            if (!rule || rule->op != spec::Op::at_most) continue;
            const auto [total, limit] =
                is_upper ? std::pair(rule->left, rule->right) : std::pair(rule->right, rule->left);
            if (total->op == spec::Op::total &&
                replace_all(description.total_in(total->slot).text, " ", "") == name)
                tightest =
                    tightest ? combine(is_upper ? spec::Op::min : spec::Op::max, tightest, limit) : limit;
        }
    }
    if (tightest) add({}, tightest);
    return bounds;
}

}  // namespace grader::booklet
