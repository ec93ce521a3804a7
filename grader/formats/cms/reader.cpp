#include "formats/cms/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::formats::cms {
namespace {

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
    const std::string text = text_or_empty(file);
    if (!text.starts_with("#!")) return std::nullopt;
    for (const std::string& word : split_words(first_line(text).substr(2))) {
        if (Path(word).filename() != "env" && !word.starts_with('-')) return word;
    }
    return std::nullopt;
}

}  // namespace

Reader::Reader(const PackageReader& package) : PackageReader(package) {
    add_language(shell_language());
    add_language(python2_language());
    rules.comparison.mode = Comparison::Mode::line_tokens;
    rules.solution_flags = {
        {"cpp", {"-DEVAL"}}, {"c", {"-DEVAL"}}, {"pascal", {"-dEVAL"}}, {"rust", {"--cfg=EVAL"}}};
}

std::vector<Line> Reader::lines_of(const Path& file) {
    if (!check_file(file)) return {};
    const Strings texts = split_lines(read_settings_text(file, errors).value_or(""));
    Place place{display_path(file)};
    if (texts.size() > max_values) {
        error(place, over_limit(max_values, "line"));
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
    if (known != nullptr || name.starts_with("python") || name.starts_with("pypy")) return python_for(file);
    if (name == "sh" || name == "bash" || name == "dash") return "shell";
    return interpreter.value_or(is_shell ? "a script without a #! line" : "");
}

Program Reader::program(const Path& file) {
    if (is_folder(file)) error(file, "this is a folder, not a program");
    return program_at(file.lexically_normal(), language_for(file));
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
        error(sources[0],
              fmt::format("both this and {} would be the {}; keep one", display_path(sources[1]), role));
    }
    if (sources.empty() && !others.empty()) {
        // A source in a language that is not set up matters only if it is needed.
        if (others.back().has_extension()) return found_[names] = program(others.back());
        error(others.back(), fmt::format("a compiled {} is not supported; put its source beside it", role));
    }
    return found_[names] = sources.empty() ? std::nullopt : std::optional(program(sources.front()));
}

void Reader::add_stub(const Path& file) {
    const Language* language = language_of(languages, file);
    if (language == nullptr || !check_file(file)) return;
    Stub& stub = rules.stubs[language->name] = {{file}, problem.name};
    for (const Path& library : list_folder(file.parent_path())) {
        const bool fits =
            library.extension() == ".pas" ? file.extension() == ".pas" : language->syntax == Syntax::c;
        if (is_stub_library(library) && fits && check_file(library)) stub.files.push_back(library);
    }
}

void Reader::add_subtask(const Place& place, Subtask subtask) {
    if (rules.subtasks.size() == max_subtasks) return stop_at(place, over_limit(max_subtasks, "subtask"));
    rules.subtasks.push_back(std::move(subtask));
}

void Reader::drop_empty_subtasks(const Place& place) {
    for (Subtask& subtask : rules.subtasks) {
        subtask.included.clear();  // their tests are in it by now, and indexes are about to change
        if (!subtask.tests.empty()) continue;
        add_diagnostic(subtask.points > 0 ? errors : warnings,
                       {place, "the subtask " + in_quotes(subtask.name) + " has no tests"});
    }
    std::erase_if(rules.subtasks, [](const Subtask& subtask) { return subtask.tests.empty(); });
}

}  // namespace grader::formats::cms
