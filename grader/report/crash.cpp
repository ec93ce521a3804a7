#include "report/crash.hpp"

#include <algorithm>
#include <charconv>

#include "base/files.hpp"
#include "base/printable.hpp"

namespace grader::report {
namespace {

// As in "KeyError: 3" or "java.lang.ArithmeticException: / by zero".
bool starts_with_exception(std::string_view line) {
    const std::string_view name = line.substr(0, line.find_first_of(": "));
    return (name.ends_with("Error") || name.ends_with("Exception")) &&
           (name == line || line[name.size()] == ':');
}

std::string exception_in(const std::string& errors) {
    const Strings lines = split_lines(errors);
    // Python's names may be anything, and of a chain of exceptions the last has ended the program.
    for (std::size_t i = lines.size(); contains_text(errors, "  File \"") && i > 1; --i) {
        if (lines[i - 2].starts_with("  ") && !lines[i - 1].empty() && !is_space(lines[i - 1][0]))
            return lines[i - 1];
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string& line = lines[i];
        const std::string next(i + 1 < lines.size() ? trim(lines[i + 1]) : "");
        if (line.starts_with("Exception in thread \"")) return line.substr(line.find("\" ") + 2);
        if (line.starts_with("terminate called after throwing") && contains(line, '\''))
            return split(line, '\'')[1] +
                   (next.starts_with("what():") ? ": " + std::string(trim(next.substr(7))) : "");
        if (contains_text(line, " panicked at ")) return line.ends_with(':') ? "panic: " + next : line;
        if (line.starts_with("panic: ") || starts_with_exception(line)) return line;
    }
    return "";
}

// A Java source is compiled under the name of its public class.
bool is_called(const SourceText& source, const std::string& file) {
    const Path own = Path(source.name).filename();
    return own == file || (own.extension() == ".java" && Path(file).extension() == ".java" &&
                           contains_text(source.text, "public class " + Path(file).stem().native()));
}

// After a file's name come `", line 3`, `:3` or `(3,`.
std::optional<SourceLine> place_in(const std::string& text, const std::vector<SourceText>& sources) {
    for (const std::string_view mark : {"\", line ", ":", "("}) {
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
            std::size_t line = 0;
            std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), line);
            const std::string before = "/" + text.substr(0, at);
            for (std::size_t file = 0; line > 0 && file < sources.size(); ++file) {
                if (before.ends_with("/" + Path(sources[file].name).filename().native()) ||
                    is_called(sources[file], before.substr(before.find_last_of("/(\" ") + 1)))
                    return SourceLine{file, line};
            }
        }
    }
    return std::nullopt;
}

std::optional<SourceLine> first_place_in(const Strings& lines, const std::vector<SourceText>& sources) {
    for (const std::string& line : lines) {
        if (const auto place = place_in(clip(line, 1000), sources)) return place;
    }
    return std::nullopt;
}

}  // namespace

std::string cause_of_crash(const TestResult& test) {
    if (test.verdict != Verdict::RE || !test.evidence) return "";
    const std::string exception = exception_in(test.evidence->error_output);
    return clip(exception.empty() && test.evidence->diagnosis ? test.evidence->diagnosis->cause : exception,
                300);
}

std::optional<SourceLine> line_of_crash(const TestResult& test, const std::vector<SourceText>& sources) {
    if (test.verdict != Verdict::RE || !test.evidence) return std::nullopt;
    if (const auto& diagnosis = test.evidence->diagnosis)
        return place_in(format_place(diagnosis->place), sources);
    Strings lines = split_lines(test.evidence->error_output);
    // Python alone prints the innermost call last.
    if (contains_text(test.evidence->error_output, "  File \"")) std::ranges::reverse(lines);
    return first_place_in(lines, sources);
}

std::optional<SourceLine> line_of_compile_error(const SolutionResult& result) {
    const auto is_error = [](const std::string& line) {
        return contains_any(line, {"error", "File \"", "--> "});
    };
    return first_place_in(filtered(split_lines(result.compile_error), is_error), result.sources);
}

}  // namespace grader::report
