#include "statement/input/outline.hpp"

#include <algorithm>
#include <tuple>

namespace grader::statement {
namespace {

// "1 l r", "push x: ..." or "B: ...", at the start of these tokens.
std::optional<QueryKind> kind_at_start(const Tokens& tokens, Index sentence, bool is_quoted) {
    Index at = !tokens.empty() && tokens[0].is_sign("•") ? 1 : 0;
    if (at >= tokens.size()) return std::nullopt;
    if (tokens[at].type == Token::Type::quoted && !is_quoted && tokens[at].inner.size() > 1)
        return kind_at_start(tokens[at].inner, sentence, true);
    QueryKind kind{tokens[at].text, {}, sentence, is_quoted};
    const Term& first = tokens[at].term;
    if (first.is(Term::Type::operation, "-") && first.parts[1].is_name() && first.parts[0].text == "0")
        kind = {"-", {item_of(first.parts[1], sentence)}, sentence, is_quoted};
    if (kind.key.size() > 20 || kind.key.empty() || (kind.key[0] & 0x80) != 0 || contains(kind.key, ' '))
        return std::nullopt;
    for (++at; at < tokens.size() && tokens[at].is_name() && tokens[at].chain == none; ++at)
        kind.items.push_back(item_of(tokens[at].term, sentence));
    const bool ends =
        at == tokens.size() || (!is_quoted && contains(Strings{":", "—", "-", "(", ";"}, tokens[at].text));
    const bool is_numbered = is_number(kind.key) && !kind.items.empty() && !is_quoted;
    return ends || is_numbered ? std::optional(kind) : std::nullopt;
}

// "If t = 1, then two integers l and r follow".
std::optional<QueryKind> kind_in_premise(const Sentence& sentence, Index index) {
    for (const Chain& chain : sentence.chains) {
        const bool is_premise = sentence.at(chain.first - 1).cue == Cue::condition ||
                                sentence.at(chain.end).cue == Cue::condition_after;
        if (!is_premise || chain.signs != Strings{"="} || chain.groups[1][0].type != Term::Type::number)
            continue;
        QueryKind kind{chain.groups[1][0].text, {}, index, false, true};
        for (Index at = chain.end; at < sentence.tokens.size(); ++at) {
            const Token& token = sentence.at(at);
            const bool is_new = token.is_name() && token.chain == none &&
                                token.term.text != chain.groups[0][0].text &&
                                !contains_by(kind.items, &Item::label, label_of(token.term)) &&
                                sentence.at(at + 1).cue != Cue::ordinal;
            if (is_new) kind.items.push_back(item_of(token.term, index));
        }
        return kind;
    }
    return std::nullopt;
}

std::vector<QueryKind> kinds_in(const Sentences& sentences) {
    std::vector<QueryKind> kinds;
    for (Index i = 0; i < sentences.size(); ++i) {
        const Sentence& sentence = sentences[i];
        if (sentence.section > Section::input || sentence.is_format) continue;
        auto kind = sentence.starts_passage ? kind_at_start(sentence.tokens, i, false) : std::nullopt;
        if (kind) kind->is_quoted = false;
        if (kind) kinds.push_back(*kind);
        kind = sentence.section == Section::input ? kind_in_premise(sentence, i) : std::nullopt;
        if (kind) kinds.push_back(*kind);
        for (const Token& token : sentence.tokens) {
            kind = token.type == Token::Type::quoted ? kind_at_start(token.inner, i, true) : std::nullopt;
            if (kind) kinds.push_back(*kind);
        }
    }
    // The input's own section knows best.
    std::ranges::stable_sort(kinds, {}, [&](const QueryKind& kind) {
        return std::tuple(kind.is_quoted && kind.items.empty(), kind.has_spare_items,
                          sentences[kind.sentence].section != Section::input);
    });
    kinds.resize(std::min<std::size_t>(kinds.size(), 100));
    return kinds;
}

// Zeros, unless the sentence has other numbers.
std::string last_line_in(const Sentence& sentence, std::size_t tokens) {
    const auto found = std::ranges::find_if(
        sentence.tokens, [](const Token& token) { return token.is_number() && !token.is_spelled; });
    return join(
        Strings(std::max<std::size_t>(tokens, 1), found != sentence.tokens.end() ? found->term.text : "0"),
        " ");
}

}  // namespace

std::optional<Term> length_between(const Term& first, const Term& last, bool is_last_index) {
    const auto indexes_of = [](const Term& name, bool has_two) {
        Strings parts = split(name.subscript, ',');
        if (parts.size() == 1 && has_two && parts[0].size() == 2)
            parts = {parts[0].substr(0, 1), parts[0].substr(1)};
        return parts;
    };
    const bool has_two = first.subscript.size() == 2;
    const Strings from = indexes_of(first, has_two);
    const Strings to = indexes_of(last, has_two);
    if (from.empty() || to.empty()) return std::nullopt;
    const std::optional<std::int64_t> start = parse_integer(is_last_index ? from.back() : from[0]);
    if (!start || *start > 9 || *start < 0) return std::nullopt;
    return plus(term_in(is_last_index ? to.back() : to[0]), static_cast<long double>(1 - *start));
}

bool follows_length(const Sentence& sentence, Index at) {
    while (sentence.at(at - 1).is_filler()) --at;
    return sentence.at(at - 1).cue == Cue::length;
}

Item item_of(const Term& name, Index sentence) {
    Item item{label_of(name), name.text};
    if (name.type == Term::Type::run) item.count = length_between(name.parts[0], name.parts[1], true);
    item.is_indexed =
        name.type == Term::Type::run || std::ranges::any_of(split(name.subscript, ','), is_index);
    item.sentence = sentence;
    if (name.type == Term::Type::run)
        item.first =
            static_cast<int>(std::min<std::int64_t>(parse_integer(name.parts[0].subscript).value_or(1), 9));
    return item;
}

Outline outline_of(Sentences& sentences) {
    Outline outline;
    outline_from_block(sentences, outline);
    if (outline.lines.empty()) outline_from_prose(sentences, outline);
    outline.kinds = kinds_in(sentences);
    for (Sentence& sentence : sentences) {
        if (sentence.section != Section::input) continue;
        outline.has_datasets = outline.has_datasets || sentence.has(Cue::datasets);
        if (!sentence.has(Cue::last_line) || outline.lines.empty()) continue;
        outline.last_line = last_line_in(sentence, outline.lines[0].items.size());
        for (Token& token : sentence.tokens) token.is_used = true;
    }
    return outline;
}

}  // namespace grader::statement
