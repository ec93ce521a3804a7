#include "statement/judging.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::statement {
namespace {

// The first amount after the cue, in its sentence or, as in a table, in one of the next.
std::optional<std::int64_t> amount_after(const Sentences& sentences, Cue cue,
                                         const std::function<long double(const Token&)>& unit_of) {
    constexpr Index rows_ahead = 8;
    const auto start =
        std::ranges::find_if(sentences, [&](const Sentence& sentence) { return sentence.has(cue); });
    for (auto sentence = start;
         sentence != sentences.end() && sentence - start < static_cast<std::ptrdiff_t>(rows_ahead);
         ++sentence) {
        for (Index at = 0; at < sentence->tokens.size(); ++at) {
            // 2s is a product to the eye of a parser.
            const Term& term = sentence->at(at).term;
            const bool is_joined = term.is(Term::Type::operation, "*") && term.parts[1].is_name();
            const Interval number =
                sentence->at(at).is_term() ? interval_of(is_joined ? term.parts[0] : term) : Interval{};
            const long double amount =
                number.low * unit_of(is_joined ? Token{.text = term.parts[1].text} : sentence->at(at + 1));
            if (number.is_point() && amount >= 1 && amount < 1e13L) return std::llround(amount);
        }
    }
    return std::nullopt;
}

long double time_unit_of(const Token& token) {
    const std::string word = lowercase(token.text);
    if (token.cue == Cue::seconds || word == "s") return second;
    return word == "ms" || word == "msec" || word.starts_with("millisecond") ? millisecond : 0;
}

long double memory_unit_of(const Token& token) {
    const std::string word = lowercase(token.text);
    const auto is_unit = [&](const std::string& prefix) {
        return word == prefix.substr(0, 1) + "b" || word == prefix.substr(0, 1) + "ib" ||
               (word.starts_with(prefix.substr(0, 2)) && contains_text(word, "byte"));
    };
    return is_unit("kilo") ? kib : is_unit("mega") ? mib : is_unit("giga") ? gib : 0;
}

// 0 if the sentence states none.
long double tolerance_in(const Sentence& sentence) {
    for (Index at = 0; at < sentence.tokens.size(); ++at) {
        const Token& token = sentence.at(at);
        const Interval value = token.is_term() ? interval_of(token.term) : Interval{};
        if (value.is_point() && value.low > 0 && value.low < 1) return value.low;
        const bool is_places = token.is_number() && (sentence.at(at + 1).cue == Cue::decimals ||
                                                     sentence.at(at - 1).cue == Cue::decimals);
        if (is_places && value.low <= 18 && (sentence.has(Cue::at_least) || sentence.has(Cue::error)))
            return std::pow(10.0L, -value.low);
    }
    return 0;
}

// As a checker's suffix. Empty where both kinds of error are allowed, or none is named.
std::string only_kind_of_error(const Sentences& sentences) {
    const auto names = [&](Cue kind) {
        return std::ranges::any_of(sentences, [&](const Sentence& one) {
            return one.has(kind) && (one.has(Cue::error) || one.section == Section::output);
        });
    };
    if (names(Cue::absolute_error) == names(Cue::relative_error)) return "";
    return names(Cue::absolute_error) ? ":absolute" : ":relative";
}

// AtCoder has a line such as "Score : 500 points" above the story.
std::optional<long double> full_score_in(const Sentences& sentences) {
    for (const Sentence& sentence : sentences) {
        const bool is_label = sentence.section == Section::story && sentence.tokens.size() == 4 &&
                              sentence.at(1).is_sign(":") && sentence.at(2).is_number() &&
                              sentence.at(3).is_any({Cue::points, Cue::score});
        if (is_label) return parse_decimal(sentence.at(2).term.text);
    }
    return std::nullopt;
}

}  // namespace

void read_judging(const Sentences& sentences, Reading& reading) {
    reading.time_limit = amount_after(sentences, Cue::time_limit, time_unit_of);
    reading.memory_limit = amount_after(sentences, Cue::memory_limit, memory_unit_of);
    long double tolerance = 0;
    for (const Sentence& sentence : sentences) {
        const bool is_output =
            sentence.section == Section::output || sentence.section == Section::interaction;
        const bool is_heading = sentence.kind == Passage::Kind::heading ||
                                (sentence.kind == Passage::Kind::line && &sentence < &sentences[0] + 40 &&
                                 !sentence.text.ends_with('.'));
        if (tolerance == 0 && (sentence.has(Cue::error) || (is_output && sentence.has(Cue::decimals))) &&
            sentence.section != Section::input)
            tolerance = tolerance_in(sentence);
        reading.is_interactive = reading.is_interactive || sentence.has(Cue::interactive) ||
                                 sentence.section == Section::interaction;
        reading.ignores_case = reading.ignores_case || (is_output && sentence.has(Cue::any_case));
        reading.has_several_answers =
            reading.has_several_answers ||
            (sentence.section <= Section::output && sentence.has(Cue::any_answer)) ||
            ((is_output || is_heading) && sentence.has(Cue::several_answers));
    }
    if (tolerance > 0)
        reading.tolerance =
            substitute(fmt::format("{:.3g}", static_cast<double>(tolerance)), {{"e-0", "e-"}}) +
            only_kind_of_error(sentences);
    reading.full_score = full_score_in(sentences);
    // A judge's label for a checker says no more than the tolerance does.
    const auto allows_any = [](const Sentence& sentence) {
        return sentence.has(Cue::any_answer) ||
               (sentence.section == Section::output && sentence.has(Cue::several_answers));
    };
    if (tolerance > 0 && std::ranges::none_of(sentences, allows_any)) reading.has_several_answers = false;
}

}  // namespace grader::statement
