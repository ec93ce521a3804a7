// Facts from a sentence's formulas: which chains of comparisons are claims, and what each link compares.
#include <algorithm>

#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

bool holds_dots(const std::vector<Term>& group) {
    return group[0].type == Term::Type::dots;
}

std::string order_of(const std::string& sign) {
    return sign == "<"    ? "increasing"
           : sign == "<=" ? "sorted"
           : sign == ">"  ? "decreasing"
           : sign == ">=" ? "descending"
                          : "";
}

}  // namespace

// (x_i, y_i) != (x_j, y_j), (u_i, v_i) != (v_j, u_j) and (a, b) != (1, n).
bool FactReader::compare_tuples(const std::vector<Term>& left, const std::vector<Term>& right) {
    const auto resolve = [&](const Term& part) {
        return resolved(part, none).value_or(Term{Term::Type::dots});
    };
    const std::vector<Term> own = transformed(left, resolve);
    const std::vector<Term> other = transformed(right, resolve);
    if (own.size() != other.size() || !std::ranges::all_of(own, &Term::is_name) ||
        contains_by(other, &Term::type, Term::Type::dots))
        return false;
    if (own == other) {
        add_rule("distinct(" + join(transformed(own, &Term::text), ", ") + ")", own);
    } else if (own.size() == 2 && own[0] == other[1] && own[1] == other[0]) {
        add({Fact::Type::graph, own[0].variable, "simple"});
    } else {
        Strings differences;
        for (Index i = 0; i < own.size(); ++i)
            differences.push_back(own[i].text + " != " + text_of(other[i]));
        std::vector<Term> all = own;
        append(all, other);
        const auto step_of = [&](const Term& term) { return format_.column(term.variable).step; };
        // Those of another loop would have to differ from each of these.
        if (other[0].is_name() && format_.column(other[0].variable).is_many &&
            step_of(other[0]) != step_of(own[0]))
            return false;
        add_rule(join(differences, " or "), all);
    }
    return true;
}

// "x_i != x_j or y_i != y_j", and "at least one of a != c and b != d", from this chain and the next.
bool FactReader::read_either_differs(Index chain) {
    const std::vector<Chain>& chains = sentence().chains;
    const auto is_difference = [](const Chain& one) {
        return one.signs == Strings{"!="} && one.groups[0].size() == 1 && one.groups[1].size() == 1;
    };
    if (chain + 1 >= chains.size()) return false;
    const Chain& first = chains[chain];
    const Chain& second = chains[chain + 1];
    const bool is_either =
        sentence().at(first.end).cue == Cue::either || sentence().at(0).cue == Cue::at_least_one;
    if (!is_difference(first) || !is_difference(second) || second.first != first.end + 1 || !is_either ||
        chain + 2 < chains.size() ||
        !compare_tuples({first.groups[0][0], second.groups[0][0]}, {first.groups[1][0], second.groups[1][0]}))
        return false;
    use(sentence().at(0).cue == Cue::at_least_one ? 0 : first.first, second.end);
    return true;
}

// a_i != a_j, a_i < a_{i+1} and p_i < i.
bool FactReader::compare_neighbours(const Term& left, const std::string& sign, const Term& right) {
    if (left.type == Term::Type::tuple && right.type == Term::Type::tuple && sign == "!=")
        return !is_plain_story() && compare_tuples(left.parts, right.parts);
    if (sign == "=" && !is_plain_story() && (read_pin(left, right) || read_pin(right, left))) return true;
    const Variables found =
        left.type == Term::Type::name && is_index(left.subscript) ? named(left) : Variables{};
    if (found.size() != 1 || is_plain_story()) return false;
    std::string quality;
    if (right.type == Term::Type::name && right.text == left.text && is_index(right.subscript) &&
        right.subscript != left.subscript) {
        const bool is_earlier =
            right.subscript.ends_with("+1") || left.subscript.ends_with("-1") || right.subscript == "j";
        const bool is_any_other = right.subscript.size() == 1 && left.subscript.size() == 1;
        quality = sign == "!=" && is_any_other ? "distinct" : order_of(is_earlier ? sign : mirrored(sign));
    } else if (const auto names = names_in(right); sign[0] == '<' && names.size() == 1 &&
                                                   names[0]->text == left.subscript &&
                                                   format_.column(found[0]).is_array) {
        const spec::Count& length = format_.step_of(found[0]).array.value_or(spec::Count{});
        if (length.offset == -1)
            quality = format_.column(found[0]).seen.low == 0 ? "parents from 0" : "parents";
    }
    if (!quality.empty()) add({Fact::Type::quality, found[0], quality});
    return !quality.empty();
}

bool FactReader::read_chain(Chain chain) {
    auto& groups = chain.groups;
    // a_1 < a_2 < ... < a_n is an order, and then one group.
    if (const auto dots = static_cast<Index>(std::ranges::find_if(groups, holds_dots) - groups.begin());
        dots < groups.size()) {
        if (dots == 0 || dots + 1 == groups.size() || !groups[dots - 1][0].is_name()) return false;
        const Term whole{Term::Type::name, groups[dots - 1][0].text, "i"};
        const auto is_member = [&](Index i) {
            return i < groups.size() && (holds_dots(groups[i]) || (groups[i][0].text == whole.text &&
                                                                   !groups[i][0].subscript.empty()));
        };
        Index first = dots;
        Index last = dots;
        while (is_member(first - 1)) --first;
        while (is_member(last + 1)) ++last;
        if (!compare_neighbours(whole, chain.signs[dots], {Term::Type::name, whole.text, "i+1"}))
            return false;
        // 0 = a_1 < ... < a_n = l
        for (const auto& [end, other] : {std::pair{first, first - 1}, {last, last + 1}}) {
            if (other >= groups.size() || chain.signs[std::min(end, other)] != "=") continue;
            if (!read_pin(groups[end][0], groups[other][0])) return false;
            chain.signs[std::min(end, other)] = chain.signs[dots].substr(0, 1) + "=";
        }
        groups[first] = {whole};
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(first) + 1,
                     groups.begin() + static_cast<std::ptrdiff_t>(last) + 1);
        chain.signs.erase(chain.signs.begin() + static_cast<std::ptrdiff_t>(first),
                          chain.signs.begin() + static_cast<std::ptrdiff_t>(last));
    }
    constexpr std::size_t most_terms = 40;
    if (total_of(groups, [](const auto& group) { return group.size(); }) > most_terms) return false;
    bool is_whole = true;
    for (Index i = 0; i + 1 < groups.size(); ++i) {
        int strict = 0;
        for (Index j = i + 1; j < groups.size(); ++j) {
            const std::string& sign = chain.signs[j - 1];
            const bool is_next = j == i + 1;
            if (!is_next &&
                (sign == "!=" || chain.signs[i] == "!=" || (sign[0] != chain.signs[i][0] && sign != "=")))
                break;
            strict += sign == "<" || sign == ">" ? 1 : 0;
            const std::string overall = is_next || chain.signs[i] == "="
                                            ? sign
                                            : chain.signs[i].substr(0, 1) + (strict > 0 ? "" : "=");
            for (const Term& left : groups[i]) {
                for (const Term& right : groups[j]) {
                    const bool is_read = (is_next && compare_neighbours(left, sign, right)) ||
                                         relate(left, overall, right, !is_next);
                    is_whole = is_whole && (is_read || !is_next);
                }
            }
        }
    }
    return is_whole;
}

// t ∈ {1, 2}, t = 1, 2, "t = 1 or t = 2" and "t is 1, 2 or 3", from the first number on.
bool FactReader::read_alternatives(Index at) {
    const Token& token = sentence().at(at);
    const bool is_set =
        token.is_term() && token.term.type == Term::Type::tuple && sentence().at(at - 1).is_sign("∈");
    if (!is_set && (!token.is_number() || token.is_spelled || token.is_used)) return false;
    const bool is_equated = is_set || sentence().at(at - 1).is_sign("=");
    if (token.chain != none && !is_equated) return false;
    Strings values = is_set ? transformed(token.term.parts, text_of) : Strings{token.term.text};
    Index end = at + 1;
    bool has_either = false;
    for (Index next = end; !is_set && next < end + 5; ++next) {
        const Token& one = sentence().at(next);
        has_either = has_either || one.cue == Cue::either;
        if (one.is_number() && next > end && !sentence().at(next + 1).is_sign("<=") &&
            !sentence().at(next + 1).is_sign("<")) {
            values.push_back(one.term.text);
            end = next + 1;
        } else if (!one.is_sign(",") && !one.is_sign("=") &&
                   !one.is_any({Cue::either, Cue::filler, Cue::subject}) &&
                   !(is_equated && one.is_name() && one.term == sentence().at(at - 2).term)) {
            break;
        }
    }
    if (values.size() < 2 || (!is_equated && !has_either)) return false;
    const auto is_open = [&](Index i) {
        return format_.variables[i].form == Variable::Form::integer && !has(Fact::Type::high, i) &&
               !format_.column(i).is_count;
    };
    Variables subjects;
    for (const Term& name :
         is_equated&& token.chain != none ? sentence().chains[token.chain].groups[0] : std::vector<Term>())
        append(subjects, named(name));
    if (!is_equated) subjects = filtered(names_before(at), is_open);
    if (subjects.empty() && !is_equated) subjects = unnamed_subjects(at, is_open);
    const bool is_range = is_set && (token.term.text == "[" || contains(values, ""));
    for (const Index subject : subjects)
        add({Fact::Type::values, subject,
             is_range ? values[0] + ".." + values.back() : "(" + join(values, "|") + ")"});
    if (!subjects.empty()) use(token.chain != none ? sentence().chains[token.chain].first : at, end);
    return !subjects.empty();
}

void FactReader::read_chains() {
    const bool is_story = is_plain_story();
    const bool explains = sentence().section == Section::input && !sentence().has(Cue::guarantee) &&
                          (sentence().has(Cue::condition) || sentence().has(Cue::condition_after) ||
                           sentence().has(Cue::either));
    const auto is_subscript = [&](const std::string& letter) {
        return std::ranges::any_of(sentence().tokens, [&](const Token& token) {
            return token.is_name() && contains(split(token.term.subscript, ','), letter);
        });
    };
    // In "at least one of these holds", none need.
    const bool has_alternatives = sentence().at(0).cue == Cue::at_least_one;
    bool has_premise = false;
    for (const Chain& chain : sentence().chains) {
        const Token& before = sentence().at(chain.first - 1);
        const Token& after = sentence().at(chain.end);
        std::vector<const Term*> names;
        for (const auto& group : chain.groups) {
            for (const Term& term : group) append(names, names_in(term));
        }
        const bool is_of_index =
            std::ranges::all_of(
                names,
                [](const Term* name) { return name->subscript.empty() && name->type == Term::Type::name; }) &&
            std::ranges::any_of(names, [&](const Term* name) {
                return name->text.size() == 1 &&
                       (contains(std::string_view("ijk"), name->text[0]) || is_subscript(name->text)) &&
                       named(*name).empty();
            });
        const bool is_premise =
            before.cue == Cue::condition ||
            (before.is_sign("(") && sentence().at(chain.first - 2).cue == Cue::condition) ||
            after.cue == Cue::condition_after ||
            ((has_premise || has_alternatives) && before.is_any({Cue::also, Cue::either}));
        has_premise = has_premise || (is_premise && !is_of_index);
        if (is_of_index || is_premise) use(chain.first, chain.end);
        if (!is_story && !has_premise && !sentence().at(chain.first).is_used)
            read_either_differs(sentence().at(chain.first).chain);
        if (sentence().at(chain.first).is_used ||
            (!is_story && read_alternatives(chain.end - 1 - 2 * (chain.groups.back().size() - 1))))
            continue;
        Index open = chain.first;
        while (open > 0 && !sentence().at(open).is_sign("(") && !sentence().at(open).is_sign(")")) --open;
        const bool is_bracketed = sentence().at(open).is_sign("(");
        const bool is_of_query = std::ranges::any_of(names, [&](const Term* name) {
            return !named(*name).empty() && !format_.column(named(*name)[0]).key.empty();
        });
        const bool is_equation = contains(chain.signs, "=") && chain.signs.size() == 1;
        const bool has_length = std::ranges::any_of(names, [&](const Term* name) {
            return !named(*name).empty() && format_.is_word(named(*name)[0]);
        });
        const bool is_one_way = before.cue == Cue::either || after.cue == Cue::either;
        if (is_equation && explains && !has_length) use(chain.first, chain.end);
        if (sentence().at(chain.first).is_used || is_one_way ||
            ((has_premise || has_alternatives) && !is_bracketed && !is_of_query))
            continue;
        if (is_story &&
            (is_equation || (chain.signs.size() < 2 && (!is_bracketed || chain.signs[0][0] != '<')) ||
             std::ranges::any_of(chain.groups, holds_dots)))
            continue;
        // In "n <= 200 500", the bound may go on.
        if (read_chain(chain) && !(after.is_number() && !after.is_spelled && after.chain == none))
            use(chain.first, chain.end);
    }
}

}  // namespace grader::statement
