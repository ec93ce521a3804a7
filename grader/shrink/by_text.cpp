#include "shrink/by_text.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>

#include "base/text.hpp"

namespace grader::shrink {
namespace {

// Thorough passes are quadratic or worse, and wait until the cheap ones have got the text this small.
constexpr std::size_t few_lines = 48;
constexpr std::size_t very_few_lines = 16;
constexpr std::size_t few_bytes = 4000;

int letter_class(char letter) {
    return is_space(letter)                                        ? 0
           : is_digit(letter)                                      ? 1
           : std::isalpha(static_cast<unsigned char>(letter)) != 0 ? 2
                                                                   : 3;
}

// Runs of digits, of letters or of other signs: "ab12" has two, which other tokens may share.
std::vector<Span> atoms_of(const std::string& text) {
    std::vector<Span> atoms;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (letter_class(text[at]) == 0) continue;
        if (at == 0 || letter_class(text[at - 1]) != letter_class(text[at])) atoms.push_back({at, at});
        ++atoms.back().end;
    }
    return atoms;
}

Strings simpler_atoms(const Document& document, Span atom) {
    Strings simpler;
    const std::string text(document.at(atom));
    if (const auto number = document.number_at(atom)) {
        for (const std::uint64_t value : steps_down(static_cast<std::uint64_t>(*number)))
            simpler.push_back(std::to_string(value));
        return simpler;
    }
    const char lowest = letter_class(text[0]) != 2 ? *std::min_element(text.begin(), text.end())
                        : text[0] >= 'a'           ? 'a'
                                                   : 'A';
    if (letter_class(text[0]) == 2)
        simpler = {{lowest}, {static_cast<char>(lowest + 1)}, {static_cast<char>(lowest + 2)}};
    if (text == "-") simpler.emplace_back();
    if (text.size() > 1)
        append(simpler, {text.substr(0, text.size() / 2), text.substr(text.size() / 2),
                         std::string(text.size(), lowest)});
    for (std::size_t i = 0; i < text.size() && text.size() <= 32; ++i)
        simpler.push_back(std::string(text).erase(i, 1));
    for (std::size_t i = 0; i < text.size() && text.size() <= 32; ++i)
        simpler.push_back(std::string(text).replace(i, 1, 1, lowest));
    return simpler;
}

class TextShrinker {
public:
    explicit TextShrinker(TextOracle& oracle) : oracle_(oracle), document_(oracle.best()) {}

    void run() {
        // After any progress the cheap passes get another turn before a slower one.
        while (drop_sections() || drop_line_blocks() || lower_leading_numbers() || drop_cells() ||
               drop_lines_with_parameter() || drop_line_windows() || drop_scattered_lines() ||
               copy_simpler_lines() || simplify_atoms(true) || simplify_atoms(false) || swap_lines()) {
        }
    }

private:
    using Candidate = std::function<Variants(std::size_t)>;

    std::optional<std::size_t> adopt(std::size_t count, const Candidate& candidate) {
        const auto adopted = oracle_.adopt_first(count, candidate);
        if (adopted) document_ = Document(oracle_.best());
        return adopted;
    }

    Variants just(const Edits& edits) const {
        return {[this, edits] { return document_.edited(edits); }};
    }

    bool drop_blocks(const Length& length, const std::function<Variants(Span)>& without) {
        return shrink_blocks(length, Blocks::overlapping, [&](const std::vector<Span>& blocks) {
            return adopt(blocks.size(), [&](std::size_t i) {
                return blocks[i].size() < length() ? without(blocks[i]) : Variants{};
            });
        });
    }

    // Datasets start with lines of the same shape: that of the first line, or of the second after a count.
    bool drop_sections() {
        bool progress = false;
        for (const std::size_t first : {0U, 1U}) {
            const auto starts = [&] {
                std::vector<std::size_t> lines;
                if (first + 1 >= document_.line_count() ||
                    document_.shape(first) == document_.shape(first + 1))
                    return lines;
                for (std::size_t line = first; line < document_.line_count(); ++line) {
                    if (document_.shape(line) == document_.shape(first)) lines.push_back(line);
                }
                lines.push_back(document_.line_count());
                return lines;
            };
            if (!contains(document_.headers(), first)) continue;
            progress |= drop_blocks(
                [&] { return std::max<std::size_t>(starts().size(), 1) - 1; },
                [&](Span block) {
                    const std::vector<std::size_t> lines = starts();
                    return without_sections(document_, {lines[block.begin], lines[block.end]}, block.size());
                });
        }
        return progress;
    }

    bool drop_line_blocks() {
        return drop_blocks([&] { return document_.line_count(); },
                           [&](Span block) { return without_lines(document_, {block}); });
    }

    // A parameter such as a period can keep a failure far from the start.
    bool lower_leading_numbers() {
        const auto count = [&] {
            return document_.line_count() > 0 ? std::min<std::size_t>(document_.tokens(0).size(), 6) : 0;
        };
        return shrink_each(count, [&](std::size_t i) {
            const Span token = document_.tokens(0)[i];
            const auto values = steps_down(static_cast<std::uint64_t>(
                std::max<std::int64_t>(document_.number_at(token).value_or(0), 0)));
            const auto lowered = [&](std::size_t index) {
                return with_number(document_, token, static_cast<std::int64_t>(values[index]));
            };
            return adopt(values.size(), lowered).has_value();
        });
    }

    bool drop_cells() {
        bool progress = false;
        for (std::size_t line = 0; line < document_.line_count(); ++line) {
            const auto width = [&] {
                return line < document_.line_count() ? cells_of(document_, line).size() : 0;
            };
            if (width() < 2 || (width() <= 12 && document_.line_count() > very_few_lines)) continue;
            progress |= drop_blocks(width, [&](Span block) { return without_cells(document_, line, block); });
        }
        return progress;
    }

    bool drop_any_of(const std::vector<std::vector<Span>>& choices) {
        return adopt(choices.size(),
                     [&](std::size_t index) { return without_lines(document_, choices[index]); })
            .has_value();
    }

    // A period of K may take K lines to reach, so that neither can fall without the other.
    bool drop_lines_with_parameter() {
        const std::size_t lines = document_.line_count();
        if (lines <= very_few_lines || lines > 4 * few_lines) return false;
        for (const Span token : document_.tokens(0)) {
            const std::int64_t value = document_.number_at(token).value_or(0);
            if (value < 2 || static_cast<std::size_t>(value) + 1 >= lines) continue;
            const Document lowered(document_.edited({{token, std::to_string(value - 1)}}));
            const auto without_window = [&](std::size_t index) {
                const std::size_t first = 1 + index / 2;
                return without_lines(lowered, {{first, first + 1 + index % 2}});
            };
            if (adopt(2 * (lines - 2), without_window)) return true;
        }
        return false;
    }

    // Blocks of every length, which nested structure calls for.
    bool drop_line_windows() {
        const std::size_t lines = document_.line_count();
        std::vector<std::vector<Span>> windows;
        for (std::size_t size = lines <= few_lines ? lines : 16; size > 2; --size) {
            for (std::size_t first = 0; first + size <= lines && lines <= 20 * few_lines; ++first)
                windows.push_back({{first, first + size}});
        }
        return drop_any_of(windows);
    }

    // Lines that only make sense together, such as a push and its pop, need not be neighbours.
    bool drop_scattered_lines() {
        const std::size_t lines = document_.line_count();
        std::vector<std::vector<Span>> choices;
        for (std::size_t one = 1; one < lines && lines <= few_lines; ++one) {
            for (std::size_t two = one + 2; two < lines; ++two)
                choices.push_back({{one, one + 1}, {two, two + 1}});
        }
        for (std::size_t one = 1; one < lines && lines <= very_few_lines; ++one) {
            for (std::size_t two = one + 1; two < lines; ++two) {
                for (std::size_t three = two + 1; three < lines; ++three)
                    choices.push_back({{one, one + 1}, {two, two + 1}, {three, three + 1}});
            }
        }
        return drop_any_of(choices);
    }

    // The simplest line of the same shape shows what a neutral line looks like.
    bool copy_simpler_lines() {
        bool progress = false;
        for (std::size_t from = 1; document_.line_count() <= few_lines && from < document_.line_count();) {
            std::map<std::uint32_t, std::string> simplest;
            for (std::size_t line = 1; line < document_.line_count(); ++line) {
                const std::string_view text = document_.at(document_.lines(line, line + 1));
                std::string& known = simplest[document_.shape(line)];
                if (known.empty() || is_simpler(text, known)) known = text;
            }
            const auto adopted = adopt(document_.line_count() - from, [&](std::size_t index) {
                return just({{document_.lines(from + index, from + index + 1),
                              simplest.at(document_.shape(from + index))}});
            });
            if (!adopted) break;
            progress = true;
            from += *adopted + 1;
        }
        return progress;
    }

    bool simplify_atoms(bool everywhere) {
        const auto count = [&] {
            return document_.text().size() <= few_bytes ? atoms_of(document_.text()).size() : 0;
        };
        return shrink_each(count, [&](std::size_t index) {
            const std::vector<Span> atoms = atoms_of(document_.text());
            std::vector<Span> places;
            std::copy_if(atoms.begin(), atoms.end(), std::back_inserter(places),
                         [&](Span other) { return document_.at(other) == document_.at(atoms[index]); });
            const bool is_due =
                !everywhere || (places.size() > 1 && places.front().begin == atoms[index].begin);
            if (!everywhere) places = {atoms[index]};
            const Strings simpler = is_due ? simpler_atoms(document_, atoms[index]) : Strings{};
            const auto replaced = [&](std::size_t choice) {
                Edits edits;
                for (const Span place : places) edits.push_back({place, simpler[choice]});
                return just(edits);
            };
            return adopt(simpler.size(), replaced).has_value();
        });
    }

    // Another order may let more be cut.
    bool swap_lines() {
        const std::size_t lines = document_.line_count();
        return lines > 2 && lines <= few_lines && adopt(lines - 2, [&](std::size_t index) {
                   const Span one = document_.lines(index + 1, index + 2);
                   const Span two = document_.lines(index + 2, index + 3);
                   return just(
                       {{one, std::string(document_.at(two))}, {two, std::string(document_.at(one))}});
               });
    }

    TextOracle& oracle_;
    Document document_;
};

}  // namespace

void shrink_text(TextOracle& oracle) {
    TextShrinker(oracle).run();
}

}  // namespace grader::shrink
