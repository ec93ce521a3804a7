#include <algorithm>

#include "statement/input/input.hpp"

namespace grader::statement {
namespace {

// The token with a subtask's points: before a word for them, or in a table's second column.
Index points_in(const Sentence& sentence) {
    const auto is_plain = [&](Index i) {
        return sentence.at(i).is_number() && sentence.at(i).chain == none && !sentence.at(i).is_spelled;
    };
    for (Index i = 0; i < sentence.tokens.size(); ++i) {
        const Index next = sentence.at(i + 1).is_sign(")") ? i + 2 : i + 1;
        if (is_plain(i) &&
            (sentence.at(next).is_any({Cue::points, Cue::score}) || sentence.at(next).is_sign("%")))
            return i;
    }
    const Index first = sentence.at(0).cue == Cue::subtask ? 1 : 0;
    if (sentence.kind == Passage::Kind::paragraph || !is_plain(first)) return none;
    if (is_plain(first + 1)) return first + 1;
    return sentence.tokens.size() > 2 && is_plain(sentence.tokens.size() - 1) &&
                   sentence.kind == Passage::Kind::row
               ? sentence.tokens.size() - 1
               : none;
}

}  // namespace

std::vector<StatedSubtask> find_subtasks(Sentences& sentences) {
    constexpr std::size_t max_subtasks = 50;
    std::vector<StatedSubtask> subtasks;
    bool is_open = false;  // the last was a heading, and its conditions follow
    for (Index i = 0; i < sentences.size() && subtasks.size() < max_subtasks; ++i) {
        Sentence& sentence = sentences[i];
        if (sentence.section != Section::subtasks) continue;
        const Index points = points_in(sentence);
        if (points == none) {
            if (is_open) subtasks.back().sentences.push_back(i);
            continue;
        }
        subtasks.push_back({sentence.at(points).term.text, {i}});
        for (Index at = 0; at < sentence.tokens.size(); ++at) {
            Token& token = sentence.tokens[at];
            const bool is_label = token.is_any({Cue::subtask, Cue::points, Cue::score}) ||
                                  (token.is_number() && token.chain == none);
            token.is_used = is_label && (at <= points + 2 || at == points);
        }
        is_open = std::ranges::all_of(sentence.tokens, [](const Token& token) {
            return token.is_used || token.type == Token::Type::sign;
        });
    }
    return subtasks;
}

}  // namespace grader::statement
