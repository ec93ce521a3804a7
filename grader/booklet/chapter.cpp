#include "booklet/chapter.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "booklet/blocks.hpp"
#include "booklet/constraints.hpp"
#include "booklet/markdown.hpp"
#include "model/statement_files.hpp"

namespace grader::booklet {
namespace {

const Strings block_names{"limits", "constraints", "subtasks", "samples"};

// Removes the heading at the end of the text, if there is one.
void drop_last_heading(std::string& text) {
    const std::size_t start = text.rfind('\n', text.find_last_not_of(" \n")) + 1;
    if (text.compare(start, 2, "##") == 0) text.erase(start);
}

class Filler {
public:
    Filler(Chapter& chapter, const Samples& samples, Diagnostics& errors)
        : chapter_(chapter),
          problem_(*chapter.problem),
          samples_(samples),
          errors_(errors),
          say_(chapter.language) {}

    std::string fill(const std::string& source) {
        constexpr std::size_t longest_name = 200;
        constexpr std::size_t most_errors = 20;
        const std::vector<Context> contexts = contexts_of(source);
        std::string text;
        for (std::size_t at = 0; at < source.size() && errors_.size() < most_errors; ++at) {
            const std::string_view ahead = std::string_view(source).substr(at, longest_name);
            const std::size_t end =
                ahead.starts_with("{{") && !text.ends_with('\\') ? ahead.find("}}") : ahead.npos;
            const std::string name = end == ahead.npos ? "" : replace_all(ahead.substr(2, end - 2), " ", "");
            const bool is_block = contains(block_names, name) && contexts[at] == Context::text;
            const auto value = is_block       ? block(name)
                               : name.empty() ? std::nullopt
                                              : inline_value(name, contexts[at]);
            place_.line += source[at] == '\n' ? 1 : 0;
            if (!value) {
                text += source[at];
                continue;
            }
            at += end + 1;
            is_block ? add_block(text, *value, std::string_view(source).substr(at + 1))
                     : void(text += *value);
            if (std::ssize(text) > max_chapter_size)
                throw Refusal{
                    {{place_, "with this, the statement is larger than " + format_size(max_chapter_size)}}};
        }
        return text;
    }

    // A package's statement counts on its judge for these.
    std::string unless_shown(const std::string& name) {
        return blocks_.contains(name) ? "" : "\n" + block(name).value_or("") + "\n";
    }

private:
    std::nullopt_t fail(const std::string& message) {
        errors_.push_back({place_, message});
        return std::nullopt;
    }

    const DroppedSubtask* dropped(const std::string& name) const {
        return find_by(problem_.dropped_subtasks, &DroppedSubtask::name, name);
    }

    std::nullopt_t fail_as_dropped(const std::string& shown, const DroppedSubtask& subtask) {
        errors_.push_back(
            {place_,
             shown + " speaks of the subtask " + in_quotes(subtask.name) + ", which --pass-fail drops",
             "Reword that sentence, or put {{subtasks}} in its place, which is left out of a "
             "pass-fail statement."});
        return std::nullopt;
    }

    // A heading with nothing left under it goes too.
    static void add_block(std::string& text, const std::string& block, std::string_view rest) {
        if (!block.empty()) {
            text += (text.ends_with("\n\n") ? "" : "\n\n") + block + (rest.starts_with('\n') ? "" : "\n");
        } else if (trim(rest).empty() || trim(rest).starts_with('#') || trim(rest).starts_with("{{samples")) {
            drop_last_heading(text);
        }
    }

    std::optional<std::string> block(const std::string& name) {
        const auto [known, is_new] = blocks_.try_emplace(name);
        std::string& text = known->second;
        if (!is_new) return text;
        if (name == "subtasks") text = subtasks_block(problem_, say_, chapter_.warnings);
        if (name == "limits" && samples_) text = limits_block(problem_.rules, say_);
        if (name == "samples" && samples_) text = samples_block(samples_(), say_);
        if (name != "constraints") return text;
        if (!problem_.authoring.spec) return fail(R"({{constraints}} needs the problem to have a "spec")");
        for (const std::string& line : constraints_of(*problem_.authoring.spec, say_))
            text += "- " + line + "\n";
        return text;
    }

    // Nothing for braces that are no placeholder, as in \frac{{a}}{b}.
    std::optional<std::string> inline_value(const std::string& name, Context context) {
        if (contains_any(name, {"{", "\n"})) return std::nullopt;
        const std::string shown = "{{" + printable(name) + "}}";
        const std::size_t dot = name.rfind('.');
        const std::string part = dot == std::string::npos ? "" : name.substr(dot + 1);
        if (part == "min" || part == "max") return bound(name.substr(0, dot), part == "max", context, shown);
        const std::vector<Subtask>& subtasks = problem_.rules.subtasks;
        if (part == "points") {
            if (const DroppedSubtask* gone = dropped(name.substr(0, dot))) {
                if (!gone->was_alone) return fail_as_dropped(shown, *gone);
                return format_points(subtasks.front().points);
            }
            const auto index = index_of(subtasks, name.substr(0, dot));
            if (!index) return fail(shown + ": " + unknown_subtask(subtasks, name.substr(0, dot)));
            return format_points(subtasks[*index].points);
        }
        if (context != Context::text) return std::nullopt;
        if (problem_.origin.is_package())
            return name == "nextsample" || name == "remainingsamples" ? std::optional("") : std::nullopt;
        if (!is_letter(name.front()) || contains(name, ',')) return std::nullopt;
        return fail("unknown placeholder " + shown + did_you_mean(name, block_names) +
                    "; \\{{ prints two braces");
    }

    std::optional<std::string> bound(std::string name, bool is_upper, Context context,
                                     const std::string& shown) {
        if (!problem_.authoring.spec) return fail(shown + R"( needs the problem to have a "spec")");
        const spec::Spec* spec = &*problem_.authoring.spec;
        if (const std::size_t dot = name.rfind('.'); dot != std::string::npos) {
            const auto found = problem_.rules.conditions.find(name.substr(0, dot));
            if (const DroppedSubtask* gone = dropped(name.substr(0, dot))) {
                if (!gone->condition) return fail_as_dropped(shown, *gone);
                spec = &*gone->condition;
            } else if (found != problem_.rules.conditions.end()) {
                spec = &found->second;
            } else {
                return fail(shown + ": no subtask " + in_quotes(name.substr(0, dot)) + R"( has a "where")");
            }
            name.erase(0, dot + 1);
        }
        const std::vector<Bound> bounds = bounds_of(*spec, name, is_upper, say_);
        if (bounds.size() != 1)
            return fail(fmt::format("{}: the spec has {} for {}", shown,
                                    bounds.empty() ? "no such bound" : "several such bounds",
                                    in_quotes(name)));
        const Bound& only = bounds.front();
        if (context == Context::code) return only.plain.empty() ? only.tex : only.plain;
        if (context == Context::text) return "$" + only.tex + "$";
        // It may be a factor, or be subtracted.
        const bool is_sum = contains_any(only.tex, {" + ", " - "});
        return "{" +
               (is_sum && !only.plain.empty() ? only.plain
                : is_sum                      ? "(" + only.tex + ")"
                                              : only.tex) +
               "}";
    }

    Chapter& chapter_;
    const Problem& problem_;
    const Samples& samples_;
    Diagnostics& errors_;
    Wording say_;
    Place place_{display_path(chapter_.file), 1};
    std::map<std::string, std::string> blocks_;
};

}  // namespace

Chapter make_chapter(const Problem& problem, const Path& file, const Samples& samples) {
    const std::string name = display_path(file);
    if (const auto reason = why_unreadable(file, max_markdown_size)) throw Refusal{{{{name}, *reason}}};
    Chapter chapter{&problem, file, statement_language(file)};
    const DecodedText decoded = decode_text(read_file(file), "");
    if (decoded.is_guess)
        chapter.warnings.push_back(name + " was read as " + decoded.encoding + "; save it as UTF-8");
    Diagnostics errors;
    Filler filler(chapter, samples, errors);
    const std::string filled =
        filler.fill(with_whole_cells(with_constants(problem, decoded.text), name, errors));
    refuse_if_any(errors);

    std::string_view text = filled;
    text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
    chapter.title = markdown_text(trim(problem.title).empty() ? problem.name : trim(problem.title));
    if (text.starts_with("# ")) {
        chapter.title = trim(first_line(text).substr(1));
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    }
    text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
    chapter.body = text;
    if (problem.origin.is_package() && samples)
        chapter.body = filler.unless_shown("limits") + chapter.body + filler.unless_shown("samples");
    return chapter;
}

}  // namespace grader::booklet
