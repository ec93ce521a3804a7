#include "statement/input/input.hpp"

#include <algorithm>
#include <tuple>

#include "base/printable.hpp"
#include "spec/validate.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

constexpr std::size_t max_searched_bytes = 20'000;
constexpr std::size_t max_checked_bytes = 500'000;
constexpr std::size_t max_unread = 30;

// The smallest, as far as they fit; at least one.
Strings smallest_of(Strings inputs, std::size_t room) {
    std::ranges::stable_sort(inputs, {}, &std::string::size);
    for (Index i = 0; i < inputs.size(); room -= std::min(room, inputs[i++].size())) {
        if (i > 0 && inputs[i].size() > room) inputs.resize(i);
        if (i == inputs.size()) break;
    }
    return inputs;
}

class InputReading {
public:
    InputReading(Sentences& sentences, const Format& format, const Strings& inputs)
        : sentences_(sentences), format_(format), inputs_(inputs), reader_(format, sentences) {}

    // False if no spec of this format accepts every input.
    bool read(Reading& reading) {
        const Facts all = reader_.read_input();
        keep_what_holds(all);
        for (Index i = 0; i < sentences_.size(); ++i) {
            if (reader_.is_unread(i, facts_)) unread_.insert(i);
        }
        Strings guesses;
        for (const Index sentence : inputs_.empty() ? std::set<Index>{} : unread_)
            guess_meaning(sentence, guesses);
        const std::optional<spec::Spec> spec = checked(facts_);
        if (!spec) return false;
        for (const Index sentence : unread_) add_new(reading.unread, sentences_[sentence].text);
        const WrittenSpec written = write_spec(format_, facts_, sentences_);
        append(reading.unread, written.guesses);
        append(reading.unread, guesses);
        if (inputs_.empty()) reading.unread.emplace_back("there was no sample to check this reading against");
        for (const StatedSubtask& stated : find_subtasks(sentences_)) read_subtask(stated, *spec, reading);
        reading.spec = written.text;
        list_bounds(all, reading);
        return true;
    }

private:
    std::optional<spec::Spec> checked(const Facts& facts) const {
        Diagnostics mistakes;
        std::optional<spec::Spec> spec = spec::parse(write_spec(format_, facts, {}).text, {}, mistakes);
        // An empty array at the end of a sample has lost its line.
        const auto accepts = [&](const std::string& input) {
            return spec::is_valid(*spec, input) || spec::is_valid(*spec, input + '\n');
        };
        return spec && std::ranges::all_of(inputs_, accepts) ? spec : std::nullopt;
    }

    // A fact that an input contradicts was misread. A word's facts only hold together, so they go in first.
    void keep_what_holds(Facts all) {
        if (checked(all)) {
            facts_ = std::move(all);
            return;
        }
        const auto rest = std::stable_partition(
            all.begin(), all.end(), [](const Fact& fact) { return fact.type == Fact::Type::keyword; });
        facts_.assign(all.begin(), rest);
        for (auto fact = rest; fact != all.end(); ++fact) {
            facts_.push_back(*fact);
            if (checked(facts_)) continue;
            facts_.pop_back();
            if (!fact->is_weak && fact->sentence < sentences_.size() &&
                sentences_[fact->sentence].is_about_input())
                unread_.insert(fact->sentence);
        }
    }

    bool is_stated_bound(const Fact& fact) const {
        return (fact.type == Fact::Type::low || fact.type == Fact::Type::high ||
                fact.type == Fact::Type::total) &&
               !fact.is_weak && fact.sentence < sentences_.size() &&
               (sentences_[fact.sentence].section != Section::story ||
                sentences_[fact.sentence].has(Cue::guarantee));
    }

    void list_bounds(const Facts& all, Reading& reading) const {
        Facts stated = facts_;
        for (const Fact& fact : all) {
            if (!is_stated_bound(fact) || is_known(fact)) continue;
            stated.push_back(fact);
            Diagnostics mistakes;
            if (!spec::parse(write_spec(format_, stated, {}).text, {}, mistakes)) stated.pop_back();
        }
        reading.stated_spec = write_spec(format_, stated, {}).text;
        for (const Fact& fact : filtered(stated, [&](const Fact& one) { return is_stated_bound(one); })) {
            const bool is_total = fact.type == Fact::Type::total;
            StatedBound bound{
                is_total ? fact.text.substr(0, fact.text.find(" <=")) : format_.column(fact.variable).name,
                fact.type != Fact::Type::low, sentences_[fact.sentence].text};
            if (!is_total && interval_of(fact.term).is_point()) {
                Facts widened = stated;
                for (Fact& other : widened) {
                    if (other.type == fact.type && other.variable == fact.variable && other.term == fact.term)
                        other.term = plus(other.term, bound.is_upper ? 1 : -1);
                }
                bound.widened_spec = write_spec(format_, widened, {}).text;
            }
            reading.bounds.push_back(std::move(bound));
        }
    }

    // Each try checks every input, and a page may have hundreds of such sentences.
    void guess_meaning(Index sentence, Strings& guesses) {
        constexpr int most_tries = 100;
        for (const Facts& choices : reader_.guess_meanings(sentence, facts_)) {
            for (const Fact& fact : choices) {
                if (is_known(fact) || ++tries_ > most_tries) break;
                facts_.push_back(fact);
                if (checked(facts_)) {
                    if (fact.type != Fact::Type::balance)
                        guesses.push_back("guessed " + fact.text + ", as in the samples");
                    break;
                }
                facts_.pop_back();
            }
        }
    }

    void read_subtask(const StatedSubtask& stated, const spec::Spec& spec, Reading& reading) {
        Strings conditions;
        for (const Index index : stated.sentences) {
            const Sentence& sentence = sentences_[index];
            const Facts facts = reader_.read_alone(index);
            const auto is_loose = [](const Token& token) {
                return !token.is_used &&
                       (token.type == Token::Type::word || token.type == Token::Type::quoted);
            };
            const auto loose_words = std::ranges::count_if(sentence.tokens, is_loose);
            bool is_read = sentence.has(Cue::no_condition) ||
                           (!reader_.is_unread(index, facts) && loose_words <= (facts.empty() ? 0 : 8));
            for (const Fact& fact : facts) {
                const std::string condition = condition_of(fact);
                Diagnostics mistakes;
                const bool can_be_said = !condition.empty() && spec::where(spec, condition, {}, mistakes);
                if (can_be_said && !fact.is_weak && !is_known(fact)) add_new(conditions, condition);
                is_read = is_read && (can_be_said || fact.is_weak);
            }
            if (!is_read)
                reading.unread.push_back("in subtask " + std::to_string(reading.subtasks.size() + 1) + ": " +
                                         sentence.text);
        }
        reading.subtasks.push_back({stated.points, join(conditions, " and ")});
    }

    bool is_known(const Fact& fact) const {
        return std::ranges::any_of(facts_, [&](const Fact& known) {
            return std::tie(known.type, known.variable, known.text, known.term) ==
                   std::tie(fact.type, fact.variable, fact.text, fact.term);
        });
    }

    // Empty if it is none.
    std::string condition_of(const Fact& fact) const {
        if (fact.type == Fact::Type::rule || fact.type == Fact::Type::total)
            return fact.text.starts_with("distinct") ? "" : fact.text;
        if (fact.type != Fact::Type::low && fact.type != Fact::Type::high) return "";
        const std::string& name = format_.column(fact.variable).name;
        return (format_.is_word(fact.variable) ? "len(" + name + ")" : name) +
               (fact.type == Fact::Type::low ? " >= " : " <= ") + text_of(fact.term);
    }

    Sentences& sentences_;
    const Format& format_;
    const Strings& inputs_;
    FactReader reader_;
    Facts facts_;
    std::set<Index> unread_;
    int tries_ = 0;
};

// False if no format fits all of the inputs.
bool read_with(Sentences sentences, const Outline& outline, const Strings& inputs, Reading& reading) {
    const Strings searched = smallest_of(inputs, max_searched_bytes);
    const Strings checked = smallest_of(inputs, max_checked_bytes);
    std::optional<Format> format = find_format(outline, sentences, transformed(searched, spec::lines_of),
                                               transformed(checked, spec::lines_of));
    return format && InputReading(sentences, *format, checked).read(reading);
}

}  // namespace

void read_input(Sentences& sentences, const Strings& inputs, Reading& reading) {
    Strings tidy = transformed(inputs, spec::tidied);
    std::erase(tidy, "");
    const Outline outline = outline_of(sentences);
    // Blank lines are mostly decoration, but may be empty arrays.
    const Strings dense = transformed(tidy, spec::without_blank_lines);
    if (!read_with(sentences, outline, tidy, reading) && dense != tidy)
        read_with(sentences, outline, dense, reading);
    if (reading.spec.empty()) return;
    if (reading.unread.size() > max_unread) {
        reading.unread.resize(max_unread);
        reading.unread.emplace_back("and more");
    }
    std::string head;
    for (std::string& sentence : reading.unread)
        head += "# unread: " + (sentence = printable(clip(sentence, 400))) + "\n";
    reading.spec = head + (head.empty() ? "" : "\n") + reading.spec;
}

}  // namespace grader::statement
