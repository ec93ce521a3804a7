// Facts from words such as distinct, sorted, prime, tree and "exactly one".
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {

FactReader::Variables FactReader::subjects_of(Index at, const Wanted& is_wanted) {
    Variables subjects = names_after(at + 1);
    if (subjects.empty()) subjects = names_before(at);
    subjects = filtered(subjects, is_wanted);
    return subjects.empty() ? unnamed_subjects(at, is_wanted) : subjects;
}

bool FactReader::read_distinct(Index at) {
    const auto is_many = [&](Index i) { return format_.column(i).is_many; };
    Variables subjects = names_after(at + 1);
    if (subjects.empty()) subjects = names_before(at);
    const bool is_named = !subjects.empty() && (subjects.size() > 1 || is_many(subjects[0]));
    // The rows of a grid are not what differs.
    const auto may_differ = [&](Index i) {
        return is_many(i) && !format_.column(i).is_count &&
               !(format_.is_word(i) && format_.variables[i].item.count);
    };
    constexpr std::size_t long_sentence = 30;
    if (!is_named && sentence().has(Cue::guarantee) && sentence().tokens.size() > long_sentence) return false;
    if (!is_named) subjects = unnamed_subjects(at, may_differ);
    if (subjects.empty() && format_.table.layout.steps.size() == 1)
        subjects = unnamed_subjects(at, [](Index) { return true; });
    const bool brings_line =
        sentence().has(Cue::next_line) || sentence().has(Cue::lines) || sentence().has(Cue::each_line);
    const bool has_few =
        brings_line && (sentence().at(at - 1).is_spelled || sentence().at(at + 1).is_spelled);
    if (subjects.empty()) return false;
    // A place and a price are no point, though the places may be said to differ.
    const auto is_like_point = [&](Index one, Index other) {
        const auto high_of = [&](Index i) {
            const auto high = std::ranges::find_if(facts_, [&](const Fact& fact) {
                return fact.variable == i && fact.type == Fact::Type::high;
            });
            return high == facts_.end() || !names_in(high->term).empty() ? "" : text_of(high->term);
        };
        return high_of(one) == high_of(other) || format_.column(other).name[0] == 'y';
    };
    const auto is_beside = [&](Index i) {
        return format_.column(i).step == format_.column(subjects[0]).step && !format_.column(i).is_array;
    };
    const bool has_tuple = std::ranges::any_of(sentence().tokens, [](const Token& token) {
        return token.is_term() && token.term.type == Term::Type::tuple;
    });
    const bool is_of_pairs = (has_tuple || sentence().has(Cue::points)) && !has_few;
    const std::vector<Term> terms = transformed(subjects, [&](Index i) { return term_of(i); });
    const bool is_one_name = std::ranges::all_of(
        subjects, [&](Index i) { return format_.column(i).name == format_.column(subjects[0]).name; });
    if (is_one_name ||
        (is_named && std::ranges::all_of(subjects, [&](Index i) { return format_.column(i).is_array; }))) {
        for (const Index subject : subjects) {
            if (!is_many(subject)) return false;
            add({Fact::Type::quality, subject, "distinct"});
        }
    } else if (std::ranges::all_of(subjects, is_many) && std::ranges::all_of(subjects, is_beside) &&
               is_of_pairs &&
               (is_named || (subjects.size() == 2 && is_like_point(subjects[0], subjects[1])))) {
        add_rule("distinct(" + join(transformed(terms, &Term::text), ", ") + ")", terms);
    } else if (!is_of_pairs && subjects.size() <= 6 &&
               (is_named || has_few || std::ranges::none_of(subjects, is_many)) &&
               std::ranges::none_of(subjects, [&](Index i) { return format_.is_word(i); })) {
        for (Index i = 0; i < terms.size(); ++i) {
            for (Index j = 0; j < i; ++j) relate(terms[j], "!=", terms[i]);
        }
    } else {
        return false;
    }
    return true;
}

bool FactReader::read_arithmetic(Index at) {
    const Cue cue = sentence().at(at).cue;
    const Token& after = sentence().at(at + 1);
    if (cue != Cue::multiple_of && after.type == Token::Type::word && !after.text.empty() &&
        is_letter(after.text[0]))
        return false;
    const Index factor = after.is_term() && is_letter(sentence().at(at).text[0]) ? at + 1 : at - 1;
    if (cue == Cue::multiple_of) use(factor, factor + 1);
    const Variables subjects = subjects_of(at, [&](Index i) {
        return format_.variables[i].form == Variable::Form::integer ||
               (format_.is_word(i) && sentence().has(Cue::length));
    });
    std::vector<Term> terms = transformed(subjects, [&](Index i) { return term_of(i); });
    // "R-L is a multiple of D".
    Index before = at - 1;
    while (sentence().at(before).is_filler()) --before;
    if (const Term& formula = sentence().at(before).term;
        formula.type == Term::Type::operation && before != factor) {
        const std::optional<Term> whole = resolved(formula, none);
        if (!whole) return false;
        terms = {*whole};
    }
    const auto divisor = cue == Cue::multiple_of && sentence().at(factor).is_term()
                             ? resolved(sentence().at(factor).term, none)
                             : std::nullopt;
    if (cue == Cue::coprime && terms.size() == 2)
        add_rule("gcd(" + terms[0].text + ", " + terms[1].text + ") == 1", terms);
    if (cue == Cue::coprime || (cue == Cue::multiple_of && !divisor))
        return cue == Cue::coprime && terms.size() == 2;
    for (const Term& term : terms) {
        const std::string text = term.is_name() ? term.text : "(" + text_of(term) + ")";
        if (cue == Cue::prime) add_rule("prime(" + text + ")", {term});
        if (divisor) add_rule(text + " % " + text_of(*divisor) + " == 0", {term, *divisor});
        if (cue == Cue::even || cue == Cue::odd)
            add_rule(text + (cue == Cue::even ? " % 2 == 0" : " % 2 == 1"), {term});
    }
    return !terms.empty();
}

void FactReader::read_qualities() {
    static const std::map<Cue, std::string> orders{{Cue::sorted, "sorted"},
                                                   {Cue::increasing, "increasing"},
                                                   {Cue::descending, "descending"},
                                                   {Cue::decreasing, "decreasing"}};
    const Sentence& text = sentence();
    for (Index at = 0; at < text.tokens.size(); ++at) {
        const Cue cue = text.at(at).cue;
        if (text.at(at).is_used || (text.has(Cue::condition) && cue != Cue::distinct)) continue;
        bool is_read = false;
        if (cue == Cue::distinct) {
            is_read = read_distinct(at);
        } else if (cue >= Cue::even && cue <= Cue::multiple_of) {
            is_read = read_arithmetic(at);
        } else if (orders.contains(cue) || cue == Cue::permutation) {
            const Variables subjects = subjects_of(at, [&](Index i) { return format_.is_series(i); });
            const bool is_said_better =
                cue == Cue::sorted &&
                (text.has(Cue::increasing) || text.has(Cue::descending) || text.has(Cue::decreasing));
            const bool only_describes =
                cue == Cue::permutation && subjects.empty() && !text.has(Cue::guarantee);
            is_read =
                subjects.size() == 1 || (cue == Cue::permutation && !subjects.empty()) || only_describes;
            for (const Index subject : is_read && !is_said_better ? subjects : Variables{}) {
                const bool is_whole = cue == Cue::permutation && format_.column(subject).is_array;
                const std::string from = format_.column(subject).seen.low == 0 ? " from 0" : "";
                add({Fact::Type::quality, subject,
                     is_whole                  ? "permutation" + from
                     : cue == Cue::permutation ? "distinct"
                                               : orders.at(cue)});
            }
        }
        for (Index i = 0; is_read && i < text.tokens.size(); ++i) {
            if (i == at || text.at(i).cue == Cue::hint) use(i, i + 1);
        }
    }
}

// Of a letter in a word, or of a kind of query.
bool FactReader::read_count(Index at) {
    const Sentence& text = sentence();
    const Cue cue = text.at(at).cue;
    const bool is_one_or_more =
        cue == Cue::or_more && text.at(at - 1).cue == Cue::pieces && text.at(at - 2).text == "1";
    if ((cue != Cue::exactly_one && cue != Cue::at_least_one && !is_one_or_more) ||
        text.has(Cue::condition) || text.has(Cue::condition_after))
        return false;
    const std::string comparison = cue == Cue::exactly_one ? " == 1" : " >= 1";
    const std::size_t before = facts_.size();
    for (Index i = 0; i < format_.variables.size(); ++i) {
        const std::string key(format_.column(i).key);
        const bool is_key = format_.variables[i].form == Variable::Form::key;
        Strings subjects;
        if (is_key && text.mentions(key)) subjects.push_back(spec::as_literal(key));
        for (const Fact& fact : facts_) {
            if (fact.variable == i && fact.type == Fact::Type::keyword && text.mentions(fact.text))
                subjects.push_back(spec::as_literal(fact.text));
        }
        for (const Token& token : format_.is_word(i) && subjects.empty() ? text.tokens : Tokens{}) {
            const auto has_it = [&](const spec::Cell& cell) { return contains_text(cell.text, token.text); };
            const bool is_letter_of_word =
                token.type == Token::Type::quoted || (token.is_name() && named(token.term).empty());
            if (is_letter_of_word && token.text.size() == 1 &&
                std::ranges::any_of(format_.column(i).cells, has_it))
                add_new(subjects, format_.column(i).name + ", " + spec::as_literal(token.text));
        }
        for (const std::string& subject : subjects)
            add({Fact::Type::rule, i, fmt::format("count({}){}", subject, comparison)});
    }
    return facts_.size() > before;
}

// The edges are the first loop whose lines start with two numbers that one earlier number bounds.
void FactReader::read_graph() {
    for (Index from = 0; from + 1 < format_.variables.size(); ++from) {
        const spec::Step& step = format_.step_of(from);
        const auto is_end = [&](Index i) {
            return format_.variables[i].form == Variable::Form::integer && !format_.column(i).is_array;
        };
        if (!step.lines || step.lines->step == none || format_.column(from).token != 0 || step.singles < 2 ||
            !is_end(from) || !is_end(from + 1))
            continue;
        const auto edges =
            static_cast<Index>(&format_.table.column_of(*step.lines) - format_.table.columns.data());
        const bool has_tree_size = step.lines->offset == -1 && step.lines->scale == 1;
        Index vertices = has_tree_size ? edges : edges - 1;
        for (const Fact& fact : facts_) {
            const std::vector<const Term*> names = names_in(fact.term);
            if (fact.type == Fact::Type::high && fact.variable == from + 1)
                vertices = names.size() == 1 ? names[0]->variable : vertices;
        }
        if (vertices >= from || format_.column(vertices).is_many) continue;
        const auto is_said = [&](Cue cue) {
            return std::ranges::any_of(sentences_, [&](const Sentence& one) {
                return one.section <= Section::constraints && one.has(cue);
            });
        };
        const bool is_tree = has_tree_size && vertices == edges;
        const bool is_directed = is_said(Cue::directed) && !is_said(Cue::undirected);
        const auto add_property = [&](const std::string& property, bool is_weak) {
            add({Fact::Type::graph, from, property, term_of(vertices), is_weak});
        };
        for (Fact& fact : facts_)
            fact.term =
                fact.type == Fact::Type::graph && fact.variable == from ? term_of(vertices) : fact.term;
        index_ = format_.variables[from].item.sentence;
        if (is_tree) add_property(is_said(Cue::tree) || is_said(Cue::connected) ? "tree" : "tree?", true);
        if (is_directed && !is_tree) add_property("directed", true);
        for (index_ = 0; index_ < sentences_.size() && sentence().section <= Section::constraints; ++index_) {
            for (Token& token : sentence().tokens) {
                const bool is_story = is_plain_story();
                // The story may speak of loops to allow them.
                const bool is_denied = !is_story || sentence().has(Cue::hint);
                if (token.cue == Cue::tree && is_tree) add_property("tree", is_story);
                if (token.cue == Cue::connected && !is_tree &&
                    (!is_story || (!sentence().has(Cue::hint) && !sentence().has(Cue::condition))))
                    add_property("connected", is_story);
                if (token.cue == Cue::acyclic && !is_tree) add_property("acyclic", is_story);
                if ((token.cue == Cue::simple || (token.cue == Cue::no_multiple_edges && is_denied)) &&
                    !is_tree)
                    add_property("simple", is_story);
                if (token.cue == Cue::no_loops && is_denied && !is_tree)
                    relate(term_of(from), "!=", term_of(from + 1));
                if (token.cue < Cue::connected || token.cue > Cue::acyclic) continue;
                token.is_used = true;
                for (Token& other : sentence().tokens)
                    other.is_used = other.is_used || other.cue == Cue::hint;
            }
        }
        if (!is_tree) return;
    }
}

}  // namespace grader::statement
