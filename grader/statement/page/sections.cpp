#include "statement/page/sections.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "statement/text/notation.hpp"

namespace grader::statement {
namespace {

using Kind = Passage::Kind;

// With line ends as LF, no spaces before them, and no blank lines after the last.
std::string tidied(std::string_view sample) {
    std::string text;
    for (std::string line : split_lines(substitute(std::string(sample), {{"\u00a0", " "}, {"\u200b", ""}}))) {
        while (!line.empty() && is_space(line.back())) line.pop_back();
        text += line + '\n';
    }
    text.erase(text.find_last_not_of('\n') + 1);
    text.erase(0, text.find_first_not_of('\n'));
    return text.empty() ? text : text + '\n';
}

bool is_prose(std::string_view line) {
    const Strings words = split_words(line);
    const auto is_lettered = [](const std::string& word) {
        return word.size() > 1 && word[1] >= 'a' && word[1] <= 'z';
    };
    const bool is_ascii = std::ranges::all_of(line, [](char letter) { return (letter & 0x80) == 0; });
    const auto lettered = std::ranges::count_if(words, is_lettered);
    return (!is_ascii && line.size() > 9) || lettered >= 4 ||
           (lettered >= 1 && words.size() > 1 && contains(std::string_view(".:, "), line.back()));
}

class Divider {
public:
    explicit Divider(const Page& page) : page_(page) {}

    Sections divide() {
        for (; at_ < page_.size(); ++at_) {
            const Passage& passage = page_[at_];
            if (passage.kind != Kind::code && take_headings(passage.text)) continue;
            if (!awaited_.empty() && passage.kind == Kind::code) {
                add_sample(passage.text);
            } else if (!awaited_.empty() && passage.kind == Kind::line) {
                take_pasted_sample();
            } else {
                add_passage(passage);
            }
        }
        pair_samples();
        return std::move(sections_);
    }

private:
    struct Half {
        Heading heading;
        std::string text;
    };

    static std::vector<Heading> headings_in(const std::string& text) {
        std::vector<Heading> headings;
        for (const std::string& cell : split(trim(text), '\t')) {
            const auto heading = text.size() < 200 ? heading_of(plain_notation(cell)) : std::nullopt;
            if (!heading) return {};
            headings.push_back(*heading);
        }
        return headings;
    }

    // Codeforces and Polygon name the streams or files at the top.
    bool take_stream(Section section) {
        const std::string name(at_ + 1 < page_.size() ? trim(page_[at_ + 1].text) : "");
        const bool is_file = glob_matches("[a-z]*.txt", name) || glob_matches("[a-z]*.in", name) ||
                             glob_matches("[a-z]*.out", name);
        const bool is_stream =
            contains(Strings{"standard input", "standard output", "stdin", "stdout"}, lowercase(name));
        if (section_ != Section::story || !(is_stream || (is_file && !contains_any(name, {" ", "/"}))))
            return false;
        if (is_file) (section == Section::input ? sections_.input_file : sections_.output_file) = name;
        ++at_;
        return true;
    }

    bool take_headings(const std::string& text) {
        std::vector<Heading> headings = headings_in(text);
        if (headings.size() > 2 || (headings.size() == 2 && headings[0].section == headings[1].section))
            return false;
        // A site's menu has such words too, but notes come after the statement.
        const bool has_begun =
            sections_.passages.contains(Section::input) || sections_.passages.contains(Section::examples);
        if (!has_begun && contains_by(headings, &Heading::section, Section::notes)) return false;
        for (Heading& heading : headings) {
            const bool is_input = heading.section == Section::input;
            if (is_input || heading.section == Section::output) {
                if (take_stream(heading.section)) return true;
                if (has_examples_ || heading.number > 0)
                    heading.section = is_input ? Section::sample_input : Section::sample_output;
            }
            const bool is_sample =
                heading.section == Section::sample_input || heading.section == Section::sample_output;
            // Two headings may stand side by side above their samples. Any other that got none was empty.
            const bool is_beside = awaited_.size() == 1 && awaited_[0].section == Section::sample_input &&
                                   heading.section == Section::sample_output &&
                                   (headings.size() == 2 || page_[at_].kind != Kind::line);
            if (!is_beside) end_awaiting();
            if (is_sample) awaited_.push_back(heading);
            has_examples_ =
                heading.section == Section::examples || (has_examples_ && heading.section != Section::story);
            section_ = is_sample ? Section::examples : heading.section;
            sections_.passages.try_emplace(section_);
        }
        return !headings.empty();
    }

    void end_awaiting() {
        // One block under two headings is the output's, and the input is empty.
        if (has_half_of_pair_ && awaited_.size() == 1) {
            std::string output = std::exchange(halves_.back().text, "");
            add_sample(output);
        }
        while (!awaited_.empty() && page_[std::min(at_, page_.size() - 1)].kind == Kind::line) add_sample("");
        awaited_.clear();
    }

    void add_sample(std::string_view text) {
        has_half_of_pair_ = awaited_.size() == 2;
        halves_.push_back({awaited_.front(), tidied(text)});
        awaited_.pop_front();
    }

    // An input runs up to the next heading. An explanation may follow an output.
    void take_pasted_sample() {
        const bool is_output = awaited_.back().section == Section::sample_output;
        Strings lines;
        for (; at_ < page_.size() && headings_in(page_[at_].text).empty(); ++at_) {
            const std::string& line = page_[at_].text;
            if (lines.empty() && (trim(line).empty() || is_copy_button(line))) continue;
            const bool follows_gap = !lines.empty() && trim(lines.back()).empty();
            const auto starts_alike = [&](const std::string& other) {
                return !other.empty() && (other[0] == line[0] || is_letter(other[0]) == is_letter(line[0]));
            };
            const bool is_unlike =
                follows_gap && !trim(line).empty() && std::ranges::none_of(lines, starts_alike);
            if (is_output && !lines.empty() &&
                (is_unlike || (is_prose(line) && (follows_gap || std::ranges::none_of(lines, is_prose)))))
                break;
            lines.push_back(line);
        }
        const auto has_words = [](const std::string& line) { return std::ranges::any_of(line, is_letter); };
        if (is_output && at_ == page_.size() && lines.size() > 2 && !has_words(lines.front()) &&
            has_words(lines.back()))
            sections_.doubts.emplace_back(
                "the last sample's output runs to the end of the text; check that no menu is in it");
        --at_;
        while (!lines.empty() && trim(lines.back()).empty()) lines.pop_back();
        if (awaited_.size() == 1) return add_sample(join(lines, "\n"));
        const auto is_gap = [](const std::string& line) {
            return trim(line).empty() || line.starts_with('\t');
        };
        const auto gap = std::ranges::find_if(lines, is_gap);
        if (std::ranges::count_if(lines, is_gap) != 1) {
            sections_.doubts.emplace_back(
                "a sample does not show where its input ends; save the page as HTML");
            return awaited_.clear();
        }
        add_sample(join({lines.begin(), gap}, "\n"));
        add_sample(trim(join({gap, lines.end()}, "\n")));
    }

    void add_passage(const Passage& passage) {
        // Kattis has the limits in a box after the samples.
        if (const std::string_view text = trim(passage.text);
            section_ >= Section::examples && !text.empty()) {
            const Phrase label = phrase_at(text, 0);
            if (label.cue == Cue::time_limit && label.length == text.size()) section_ = Section::story;
        }
        if (passage.kind == Kind::heading && section_ == Section::story && sections_.title.empty())
            sections_.title = replace_all(plain_notation(passage.text), "$", "");
        sections_.passages[section_].push_back(passage);
    }

    // An output belongs to the first input without one that has its number.
    void pair_samples() {
        end_awaiting();
        std::vector<Sample>& samples = sections_.samples;
        std::multimap<int, std::size_t> unanswered;
        for (const auto& [heading, text] : halves_) {
            if (heading.section == Section::sample_input) {
                if (heading.number == 0) unanswered.erase(0);
                unanswered.emplace(heading.number, samples.size());
                samples.push_back({text});
                continue;
            }
            auto input = unanswered.lower_bound(heading.number);
            if (input == unanswered.end() || input->first != heading.number) {
                // Numbers are mistyped, too.
                const bool follows_one =
                    unanswered.size() == 1 && unanswered.begin()->second + 1 == samples.size() &&
                    std::ranges::count(halves_, unanswered.begin()->first, [](const Half& half) {
                        return half.heading.section == Section::sample_output ? half.heading.number : -1;
                    }) == 0;
                input = follows_one ? unanswered.begin() : unanswered.end();
            }
            if (input == unanswered.end()) {
                sections_.doubts.emplace_back("a sample output has no input");
                continue;
            }
            samples[input->second].answer = text;
            unanswered.erase(input);
        }
        // A page may have them in two languages.
        std::vector<Sample> all = std::exchange(samples, {});
        for (Sample& sample : all) {
            if (!contains(samples, sample)) samples.push_back(std::move(sample));
        }
    }

    const Page& page_;
    std::size_t at_ = 0;
    Sections sections_;
    Section section_ = Section::story;
    bool has_examples_ = false;  // so "Input" starts a sample
    std::deque<Heading> awaited_;
    std::vector<Half> halves_;
    bool has_half_of_pair_ = false;
};

}  // namespace

Sections sections_of(const Page& page) {
    return page.empty() ? Sections{} : Divider(page).divide();
}

}  // namespace grader::statement
