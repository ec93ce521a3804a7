#include "formats/cms/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/package.hpp"

namespace grader::formats::cms {
namespace {

// Over all tests.
constexpr Bytes max_generator_arguments = 64 * mib;

// Given a script as text, bash becomes its last command. So that one runs even where nothing may fork.
Language shell_language() {
    return {.name = "shell",
            .compile = {"bash", "-n", "{source}"},
            .run = {"bash", "--norc", "-c",
                    R"(IFS= read -rd '' text <"$0"; exec bash --norc -c "$text" "$0" "$@")", "{source}"},
            .install = "bash"};
}

// Nothing if the file has no #! line.
std::optional<std::string> interpreter_of(const Path& file) {
    const std::string text = why_unreadable(file, max_source_size) ? "" : read_file(file);
    if (!text.starts_with("#!")) return std::nullopt;
    for (const std::string& word : split_words(first_line(text).substr(2))) {
        if (Path(word).filename() != "env" && !word.starts_with('-')) return word;
    }
    return std::nullopt;
}

}  // namespace

Reader::Reader(Problem& loaded, Languages& known, Diagnostics& mistakes)
    : problem(loaded), rules(loaded.rules), languages(known), errors(mistakes), root(loaded.origin.folder) {
    if (language_named(languages, "shell") == nullptr) languages.push_back(shell_language());
    rules.comparison.mode = Comparison::Mode::line_tokens;
    rules.solution_flags = {
        {"cpp", {"-DEVAL"}}, {"c", {"-DEVAL"}}, {"pascal", {"-dEVAL"}}, {"rust", {"--cfg=EVAL"}}};
}

void Reader::error(const Place& place, const std::string& message) {
    if (errors.size() < max_diagnostics) errors.push_back({place, message});
}

void Reader::warn(const Place& place, const std::string& message) {
    if (problem.origin.warnings.size() < max_diagnostics) problem.origin.warnings.push_back({place, message});
}

void Reader::note(const std::string& message) {
    problem.origin.notes.push_back(message);
}

bool Reader::goes_on() const {
    throw_if_interrupted();
    return !is_full_ && errors.size() < max_diagnostics;
}

std::vector<Line> Reader::lines_of(const Path& file) {
    if (!owns(file)) return {};
    const Strings texts = split_lines(read_settings_text(file, errors).value_or(""));
    Place place{display_path(file)};
    if (texts.size() > max_values) {
        error(place, "more than the limit of " + count_of(max_values, "line"));
        return {};
    }
    std::vector<Line> lines;
    for (const std::string& text : texts) {
        ++place.line;
        if (!trim(text).empty()) lines.push_back({place, std::string(trim(text))});
    }
    return lines;
}

Strings Reader::shell_words(const Place& place, std::string_view text) {
    const QuotedWords split = split_quoted(text, Escapes::shell);
    if (split.is_left_open) error(place, "a quote is not closed");
    return split.words;
}

std::string Reader::language_for(const Path& file) const {
    const Language* known = language_of(languages, file);
    const bool is_shell = file.extension() == ".sh";
    if (known != nullptr && known->name != "python") return known->name;
    if (known == nullptr && !is_shell && file.has_extension()) return "";
    const auto interpreter = interpreter_of(file);
    const std::string name = Path(interpreter.value_or("")).filename();
    if (name.starts_with("python2")) return "python2";
    if (known != nullptr || name.starts_with("python") || name.starts_with("pypy")) return "python";
    if (name == "sh" || name == "bash" || name == "dash") return "shell";
    return interpreter.value_or(is_shell ? "a script without a #! line" : "");
}

Program Reader::program(const Path& file) {
    Program made = package_program(problem, file.lexically_normal(), language_for(file), languages, errors);
    if (is_folder(file)) error({display_path(file)}, "this is a folder, not a program");
    return made;
}

std::optional<Program> Reader::find_program(const Strings& names, std::string_view role, bool any_will_do) {
    if (found_.contains(names)) return found_.at(names);
    std::vector<Path> sources;
    std::vector<Path> others;
    for (const std::string& name : names) {
        const Path wanted = root / name;
        for (const Path& file : list_folder(wanted.parent_path())) {
            if (file.stem() == wanted.filename() && !is_folder(file) && !is_litter(file.filename()))
                (language_for(file).empty() ? others : sources).push_back(file);
        }
    }
    // What has no extension was made from the one that has.
    if (std::ranges::any_of(sources, &Path::has_extension))
        std::erase_if(sources, [](const Path& file) { return !file.has_extension(); });
    if (sources.size() > 1 && !any_will_do) {
        error({display_path(sources[0])},
              fmt::format("both this and {} would be the {}; keep one", display_path(sources[1]), role));
    }
    if (sources.empty() && !others.empty()) {
        // A source in a language that is not set up matters only if it is needed.
        if (others.back().has_extension()) return found_[names] = program(others.back());
        error({display_path(others.back())},
              fmt::format("a compiled {} is not supported; put its source beside it", role));
    }
    return found_[names] = sources.empty() ? std::nullopt : std::optional(program(sources.front()));
}

bool Reader::owns(const Path& file) {
    auto reason = why_unreadable(file, max_test_size);
    if (!reason && !is_within(real_path(file), root)) reason = "it lies outside the package";
    if (reason) error({display_path(file)}, *reason);
    return !reason;
}

void Reader::add_test(const Place& place, TestCase test) {
    for (const std::string& argument : test.generator ? test.generator->arguments : Strings{})
        argument_bytes_ += static_cast<Bytes>(32 + argument.size());
    if (is_full_) return;
    if (rules.tests.size() < max_tests && argument_bytes_ <= max_generator_arguments)
        return rules.tests.push_back(std::move(test));
    is_full_ = true;
    error(place, fmt::format("more than the limit of {}, or of {} of arguments to generators",
                             count_of(max_tests, "test"), format_size(max_generator_arguments)));
}

void Reader::add_subtask(const Place& place, Subtask subtask) {
    if (is_full_) return;
    if (rules.subtasks.size() < max_subtasks) return rules.subtasks.push_back(std::move(subtask));
    is_full_ = true;
    error(place, "more than the limit of " + count_of(max_subtasks, "subtask"));
}

void Reader::drop_empty_subtasks(const Place& place) {
    for (Subtask& subtask : rules.subtasks) {
        subtask.included.clear();  // their tests are in it by now, and indexes are about to change
        if (!subtask.tests.empty()) continue;
        const std::string message = "the subtask " + in_quotes(subtask.name) + " has no tests";
        if (subtask.points > 0) {
            error(place, message);
        } else {
            warn(place, message);
        }
    }
    std::erase_if(rules.subtasks, [](const Subtask& subtask) { return subtask.tests.empty(); });
}

}  // namespace grader::formats::cms
