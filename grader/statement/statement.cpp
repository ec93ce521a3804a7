#include "statement/statement.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "statement/input/input.hpp"
#include "statement/judging.hpp"

namespace grader::statement {
namespace {

constexpr std::size_t max_samples = 1000;
constexpr std::size_t max_markup_parts = 200'000;
constexpr std::size_t max_input_sentences = 300;
constexpr std::size_t max_input_words = 4000;

Markup markup_of(std::string_view text) {
    const std::string start = lowercase(trim(text.substr(0, 4096)));
    if (start.starts_with('<') && contains_any(text, {"</", "<br"})) return Markup::html;
    if (contains_any(text, {"\\section", "\\problemname", "\\InputFile"})) return Markup::latex;
    const auto is_heading = [](const std::string& line) { return line.starts_with('#') && heading_of(line); };
    return contains_text(text, "\n```") || std::ranges::any_of(split_lines(text), is_heading)
               ? Markup::markdown
               : Markup::unknown;
}

Page page_of(std::string_view text, Markup markup) {
    if (std::ssize(text) > max_statement_size) refuse("it is larger than " + format_size(max_statement_size));
    if (contains(text, '\0') || text.starts_with("%PDF"))
        refuse("it is not text; paste the statement, or save it as HTML");
    if (static_cast<std::size_t>(std::ranges::count(text, '<') + std::ranges::count(text, '\n')) >
        max_markup_parts)
        refuse("it has more than " + format_count(max_markup_parts) + " lines and tags");
    switch (markup == Markup::unknown ? markup_of(text) : markup) {
        case Markup::html: return page_from_html(text);
        case Markup::markdown: return page_from_markdown(text);
        case Markup::latex: return page_from_latex(text);
        default: return page_from_pasted(text);
    }
}

// Without headings, the input is described from the first sentence on that speaks of its lines or datasets.
void find_input_section(Sentences& sentences) {
    if (contains_by(sentences, &Sentence::section, Section::input)) return;
    const auto starts_it = [](const Sentence& sentence) {
        return sentence.section == Section::story && sentence.has(Cue::input);
    };
    for (auto sentence = std::ranges::find_if(sentences, starts_it);
         sentence != sentences.end() && sentence->section == Section::story; ++sentence) {
        const bool follows_input = sentence != sentences.begin() && sentence[-1].section != Section::story;
        const bool is_output =
            follows_input &&
            (sentence[-1].section == Section::output ||
             (sentence->starts_passage && sentence->has(Cue::output) && !sentence->has(Cue::last_line)));
        sentence->section = is_output ? Section::output : Section::input;
    }
}

}  // namespace

Markup markup_by_extension(const std::string& extension) {
    if (extension == ".html" || extension == ".htm") return Markup::html;
    if (extension == ".md" || extension == ".markdown") return Markup::markdown;
    return extension == ".tex" ? Markup::latex : Markup::unknown;
}

Reading read_statement(std::string_view text, Markup markup, const Strings& tests,
                       const Strings& old_samples) {
    Sections sections = sections_of(page_of(text, markup));
    if (sections.samples.size() > max_samples) refuse("it has more than " + count_of(max_samples, "sample"));
    Sentences sentences = sentences_of(sections);
    find_input_section(sentences);
    const auto count_in = [&](const auto& amount) {
        return total_of(sentences,
                        [&](const Sentence& one) { return one.is_about_input() ? amount(one) : 0; });
    };
    if (count_in([](const Sentence&) { return std::size_t{1}; }) > max_input_sentences ||
        count_in([](const Sentence& one) { return one.tokens.size(); }) > max_input_words)
        refuse("it says too much about the input: more than " + count_of(max_input_sentences, "sentence") +
               " or " + count_of(max_input_words, "word"));
    Reading reading{.title = sections.title,
                    .samples = sections.samples,
                    .input_file = sections.input_file,
                    .output_file = sections.output_file,
                    .doubts = sections.doubts};
    read_judging(sentences, reading);
    const bool has_input = contains_by(sentences, &Sentence::section, Section::input);
    Strings inputs = reading.samples.empty() ? old_samples : transformed(reading.samples, &Sample::input);
    append(inputs, tests);
    if (!reading.is_interactive && (has_input || !reading.samples.empty()))
        read_input(sentences, inputs, reading);
    if (reading.samples.empty() && reading.spec.empty() && !reading.time_limit && !reading.is_interactive) {
        refuse(has_input ? "it has no samples, and its input's format could not be read without any"
                         : "it is no statement: it has no samples, no limits and no section on the input",
               has_input ? "Add a test first, with grader add." : "");
    }
    return reading;
}

}  // namespace grader::statement
