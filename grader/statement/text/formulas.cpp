// From single tokens to terms, and from terms to chains of comparisons.
#include <algorithm>

#include "statement/text/sentence.hpp"

namespace grader::statement {
namespace {

bool is_comparison(const Token& token) {
    return token.type == Token::Type::sign &&
           contains(Strings{"<", "<=", ">", ">=", "=", "!=", "∈"}, token.text);
}

// Each parse_ function takes nothing if it fails.
class TermParser {
public:
    TermParser(const Tokens& tokens, Index start) : at(start), tokens_(tokens) {}

    std::optional<Term> parse_sum() {
        const Index start = at;
        const bool is_negative = accept("-");
        std::optional<Term> sum = parse_product();
        if (!sum) return fail(start);
        if (is_negative)
            sum = sum->type == Term::Type::number ? Term{.text = "-" + sum->text}
                                                  : operation("-", number_term(0), *sum);
        bool has_dots = false;
        for (Index before = at; accept("+") || accept("-"); before = at) {
            const std::optional<Term> right = parse_product();
            if (!right) at = before;
            if (!right) break;
            has_dots = has_dots || right->type == Term::Type::dots;
            sum = operation(tokens_[before].text, *sum, *right);
        }
        if (!has_dots) return sum;
        const std::vector<const Term*> names = names_in(*sum);
        if (names.size() < 2 || names[0]->text != names.back()->text) return Term{Term::Type::dots};
        return Term{
            Term::Type::call, "sum", "", {{Term::Type::run, names[0]->text, "", {*names[0], *names.back()}}}};
    }

    Index at;

private:
    const Token& peek() const {
        static const Token end;
        return at < tokens_.size() ? tokens_[at] : end;
    }

    bool accept(std::string_view sign) { return peek().is_sign(sign) && ++at > 0; }

    std::nullopt_t fail(Index start) {
        at = start;
        return std::nullopt;
    }

    std::optional<Term> parse_product() {
        std::optional<Term> product = parse_power();
        for (Index before = at; product && product->type != Term::Type::dots; before = at) {
            // As in 2n, N(N-1) and n m within a formula, but not a_1a_2 or x y.
            const bool touches = !peek().after_space && (peek().is_name() || peek().is_sign("(")) &&
                                 tokens_[at - 1].term.subscript.empty();
            const bool scales = peek().is_name() && peek().is_marked && tokens_[at - 1].is_marked && at > 1 &&
                                is_comparison(tokens_[at - 2]);
            if (!touches && !scales && !accept("*") && !accept("/")) break;
            const std::optional<Term> right = parse_power();
            if (!right || right->type == Term::Type::tuple) at = before;
            if (at == before) break;
            product = operation(tokens_[before].is_sign("/") ? "/" : "*", *product, *right);
        }
        return product;
    }

    std::optional<Term> parse_power() {
        std::optional<Term> base = parse_primary();
        const Index before = at;
        if (!base || !accept("^")) return base;
        const bool is_negative = accept("-");
        const std::optional<Term> exponent = parse_primary();
        if (exponent)
            return operation("^", *base, is_negative ? operation("-", number_term(0), *exponent) : *exponent);
        at = before;
        return base;
    }

    std::optional<Term> parse_list(const std::string& opener,
                                   std::initializer_list<std::string_view> closers) {
        const Index start = at++;
        Term tuple{Term::Type::tuple, opener};
        do {
            const std::optional<Term> part = parse_sum();
            if (!part) return fail(start);
            tuple.parts.push_back(*part);
        } while (accept(",") || accept(";"));
        if (!std::ranges::any_of(closers, [&](std::string_view closer) { return accept(closer); }))
            return fail(start);
        if (tuple.parts.size() == 2 && opener == "[" && tokens_[at - 1].text == ")")
            tuple.parts[1] = plus(tuple.parts[1], -1);
        return tuple;
    }

    // ∑_{i=1}^{n} a_i
    std::optional<Term> parse_big_sum() {
        const Index start = at++;
        while (accept("_") || accept("^")) {
            const bool has_braces = peek().is_sign("{");
            while (has_braces && at < tokens_.size() && !peek().is_sign("}")) ++at;
            ++at;
        }
        const std::optional<Term> part = parse_product();
        return part ? std::optional(Term{Term::Type::call, "sum", "", {*part}}) : fail(start);
    }

    std::optional<Term> parse_primary() {
        constexpr int most_parts = 100;
        const Index start = at;
        const Token& token = peek();
        if (++parts_ > most_parts) return std::nullopt;
        if (accept("...")) return Term{Term::Type::dots};
        if (token.is_sign("∑")) return parse_big_sum();
        const bool is_call = contains(Strings{"min", "max", "gcd", "abs"}, lowercase(token.text)) &&
                             token.term.subscript.empty();
        if (is_call && ++at < tokens_.size() && (peek().is_sign("(") || peek().is_sign("⟨"))) {
            if (const auto list = parse_list("(", {")", "⟩"}))
                return Term{Term::Type::call, lowercase(token.text), "", list->parts};
        }
        at = start;
        if (token.is_term()) return token.is_spelled ? std::nullopt : std::optional(tokens_[at++].term);
        if (token.type != Token::Type::sign || !contains(Strings{"(", "{", "[", "⟨", "|"}, token.text))
            return std::nullopt;
        std::optional<Term> list =
            token.text == "|" ? parse_list("|", {"|"}) : parse_list(token.text, {")", "}", "]", "⟩"});
        if (!list || list->parts.size() > 1) return list;
        return token.text == "|" ? Term{Term::Type::call, "abs", "", list->parts} : list->parts[0];
    }

    const Tokens& tokens_;
    int parts_ = 0;
};

// Where a_1, a_2, ..., a_n ends, if it starts at `first`.
Index end_of_run(const Tokens& tokens, Index first) {
    const auto is_member = [&](const Token& token) {
        const Term& name = token.term.type == Term::Type::operation ? token.term.parts[0] : token.term;
        return token.is_term() && name.type == Term::Type::name && name.text == tokens[first].term.text &&
               !name.subscript.empty();
    };
    Index end = none;
    bool has_dots = false;
    for (Index i = first; i < tokens.size() && tokens[first].is_name() && is_member(tokens[first]); ++i) {
        const bool is_dots = tokens[i].is_term() && tokens[i].term.type == Term::Type::dots;
        if (!is_dots && !is_member(tokens[i]) && !tokens[i].is_sign(",") && tokens[i].cue != Cue::also) break;
        has_dots = has_dots || is_dots;
        if (has_dots && is_member(tokens[i])) end = i + 1;
    }
    return end;
}

bool is_listable(const Term& term) {
    return term.is_name() || (term.is(Term::Type::call, "abs") && term.parts[0].is_name());
}

Chain chain_at(const Sentence& sentence, Index first) {
    Chain chain{{{sentence.at(first).term}}, {}, first, first + 1};
    for (; is_comparison(sentence.at(chain.end)) && sentence.at(chain.end + 1).is_term(); chain.end += 2) {
        chain.signs.push_back(sentence.at(chain.end).text);
        chain.groups.push_back({sentence.at(chain.end + 1).term});
    }
    return chain;
}

// A comma is within 1 <= a, b <= n, but between 1 <= k <= n, m <= 9.
bool continues(const Chain& left, const Chain& right, const Strings& bounded) {
    const Term& last = left.groups.back().back();
    const Term& next = right.groups[0][0];
    if (left.signs.size() == 1 && left.signs[0] == "=" && right.signs.empty())
        return next.type == Term::Type::number;
    if (!is_listable(last) || !is_listable(next)) return false;
    if (left.signs.empty()) return true;
    if (!right.signs.empty() && right.signs[0][0] != left.signs.back()[0]) return false;
    if (left.signs.size() == 1 && names_in(left.groups[0][0]).empty()) return left.signs[0] != "=";
    const bool is_repeated =
        std::ranges::any_of(left.groups, [&](const auto& group) { return contains(group, next); });
    return !is_repeated && right.signs.size() == 1 && contains_any(right.signs[0], {"<", ">"}) &&
           !contains(bounded, label_of(*names_in(last)[0]));
}

}  // namespace

Tokens with_terms(const Tokens& tokens) {
    Tokens parsed;
    for (Index at = 0; at < tokens.size();) {
        TermParser parser(tokens, at);
        // A dash after a word or a bracket starts an explanation.
        const bool is_dash = tokens[at].is_sign("-") && at > 0 && at + 1 < tokens.size() &&
                             tokens[at + 1].after_space && tokens[at - 1].is_sign(")");
        std::optional<Term> term = is_dash ? std::nullopt : parser.parse_sum();
        parsed.push_back(tokens[at]);
        if (term && parser.at > at + 1) parsed.back().text = text_of(*term);
        if (term) parsed.back().type = Token::Type::term;
        if (term) parsed.back().term = std::move(*term);
        at = std::max(parser.at, at + 1);
    }
    Tokens joined;
    for (Index at = 0; at < parsed.size(); ++at) {
        joined.push_back(parsed[at]);
        // a_1 < a_2 < ... a_n has lost a sign.
        const bool is_dots = parsed[at].is_term() && parsed[at].term.type == Term::Type::dots;
        if (is_dots && at > 0 && is_comparison(parsed[at - 1]) && at + 1 < parsed.size() &&
            parsed[at + 1].is_name())
            joined.push_back(parsed[at - 1]);
        const Index end = end_of_run(parsed, at);
        if (end == none) continue;
        Term last = parsed[end - 1].term;
        if (last.type == Term::Type::operation)
            last = {Term::Type::name, last.parts[0].text,
                    last.parts[0].subscript + last.text + text_of(last.parts[1])};
        joined.back().term = {Term::Type::run, last.text, "", {parsed[at].term, last}};
        at = end - 1;
    }
    return joined;
}

void find_chains(Sentence& sentence, Strings& bounded) {
    for (Index at = 0; at < sentence.tokens.size(); ++at) {
        if (!sentence.at(at).is_term()) continue;
        Chain chain = chain_at(sentence, at);
        while (sentence.at(chain.end).is_sign(",") && sentence.at(chain.end + 1).is_term()) {
            const Chain right = chain_at(sentence, chain.end + 1);
            if (!continues(chain, right, bounded)) break;
            append(chain.groups.back(), right.groups[0]);
            chain.groups.insert(chain.groups.end(), right.groups.begin() + 1, right.groups.end());
            append(chain.signs, right.signs);
            chain.end = right.end;
        }
        at = chain.end - 1;
        if (chain.signs.empty()) continue;
        for (Index i = chain.first; i < chain.end; ++i) sentence.tokens[i].chain = sentence.chains.size();
        for (Index i = 0; i < chain.signs.size(); ++i) {
            for (const Term& term : chain.groups[i]) {
                if (chain.signs[i][0] == '<' && term.is_name()) add_new(bounded, label_of(term));
            }
        }
        sentence.chains.push_back(std::move(chain));
    }
}

}  // namespace grader::statement
