#include "judge/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "builtin/compare.hpp"
#include "judge/tasks/tasks.hpp"
#include "sources/lexer.hpp"

namespace grader::judge {
namespace {

std::string own_source(const Executable& solution) {
    const std::string file = solution.source_names.empty() ? "" : solution.source_names.front().second;
    return why_unreadable(file, mib) ? "" : read_file(file);
}

// Such as "sum.in" in a line that opens a file.
Strings files_opened_by(const Executable& solution) {
    Strings names =
        sources::literals_in(own_source(solution), solution.syntax, {"open", "stream", "file", "assign"});
    std::erase_if(names, [](const std::string& name) {
        return contains(name, '/') || !is_among(lowercase_extension(name), ".in .inp .out .txt .dat");
    });
    // What the preprocessor has left out is not in the binary.
    const Path binary = solution.folder / "out/program";
    if (names.empty() || why_unreadable(binary, 64 * mib)) return names;
    const std::string image = read_file(binary);
    std::erase_if(names, [&](const std::string& name) { return !contains_text(image, name); });
    return names;
}

std::string advice_on_files(const Run& run, const Executable& solution) {
    std::string input;
    std::string output = run.stray_output_file;
    for (const std::string& name : run.outcome.left_input_unread ? files_opened_by(solution) : Strings{}) {
        const bool is_output = lowercase_extension(name) == ".out" || lowercase(name).starts_with("out");
        std::string& slot = is_output ? output : input;
        if (slot.empty() && name != run.stray_output_file) slot = name;
    }
    // The names may be put together as it runs.
    if (input.empty() && run.outcome.left_input_unread && output.ends_with(".out"))
        input = Path(output).replace_extension(".in");
    Strings flags;
    if (!input.empty()) append(flags, {"--input-file", input});
    if (!output.empty()) append(flags, {"--output-file", output});
    if (flags.empty()) return "";
    return "it uses files, as with freopen, in place of the standard streams\n" +
           std::string(solution.is_debug
                           ? "--debug defines LOCAL and not ONLINE_JUDGE; to give it those files"
                           : "if the problem has those files") +
           ", add " + shell_command(flags);
}

std::string advice_on_void_main(const Run& run, const Executable& solution) {
    if (run.verdict != Verdict::RE || run.outcome.exit_code == 0 || solution.syntax != Syntax::c) return "";
    const std::string text = own_source(solution);
    for (sources::Lexer lexer(text, Syntax::c); const sources::Token token = lexer.next();) {
        if (token.text == "void" && lexer.peek().text == "main")
            return R"("void main" leaves the exit status to chance; declare "int main")";
    }
    return "";
}

// describe_ending() covers a stack that grows beyond the memory limit.
std::string advice_on_recursion(const Run& run, const Executable& solution) {
    if (run.verdict == Verdict::AC) return "";
    const std::string& errors = run.outcome.error_output;
    if (contains_text(errors, "\nRecursionError"))
        return "an endless recursion, or a deep one that needs sys.setrecursionlimit";
    // Python keeps its frames on the heap.
    if (run.verdict == Verdict::MLE && contains_text(own_source(solution), "setrecursionlimit"))
        return "it raises the recursion limit: is a recursion endless?";
    return contains_any(errors, {"StackOverflow", "Maximum call stack size", "stack overflow",
                                 "Stack_overflow", "SystemStackError"})
               ? "the stack overflowed: an endless recursion, or a very deep one?"
               : "";
}

std::string advice_on_import(const std::string& errors) {
    constexpr std::string_view label = "ModuleNotFoundError: No module named '";
    const std::size_t found = errors.rfind(label);
    if (found == std::string::npos) return "";
    const std::size_t start = found + label.size();
    const std::string module = errors.substr(start, errors.find_first_of(".'", start) - start);
    if (is_among(module, "pypyjit __pypy__"))
        return "this source is for PyPy: add --language pypy, or give it the extension .pypy";
    for (const std::string& folder : split(environment_variable("PYTHONPATH").value_or(""), ':')) {
        if (folder.empty() || !(is_folder(Path(folder) / module) || is_file(Path(folder) / (module + ".py"))))
            continue;
        return fmt::format(
            "your PYTHONPATH is not passed on. Put {0} beside the source, or add to config.json: "
            "\"languages\": "
            "{{\"python\": {{\"environment\": {{\"PYTHONPATH\": \"{1}\"}}, \"read_paths\": [\"{1}\"]}}}}",
            module, real_path(folder).native());
    }
    return "";
}

// The output without those of the source's strings that ask for something, and that the answer lacks.
std::string without_prompts(std::string output, const std::string& answer, const Executable& solution) {
    const std::string source = own_source(solution);
    const Strings in_reads = sources::literals_in(source, solution.syntax, {"input(\"", "input('"});
    Strings literals = sources::literals_in(source, solution.syntax);
    std::ranges::sort(literals, std::greater(), &std::string::size);
    for (const std::string& literal : literals) {
        const std::string text(trim(replace_all(literal, "\\n", "")));
        const bool asks = contains(in_reads, literal) || text.ends_with(':') || text.ends_with('?') ||
                          text.ends_with('>') || contains_any(lowercase(text), {"enter", "input", "please"});
        if (asks && !text.empty() && !contains_text(answer, text)) output = replace_all(output, text, " ");
    }
    return output;
}

}  // namespace

std::string with_import_advice(const std::string& errors) {
    const std::string advice = advice_on_import(errors);
    return advice.empty() ? errors : errors + "note: " + advice + "\n";
}

std::optional<Suggestion> suggest_checker(const Data& answer, const Data& output,
                                          const Executable& solution) {
    if (answer.size() > mib || output.size() > mib) return std::nullopt;
    const auto accepts = [&](const std::string& checker, const Data& found) {
        return !builtin::compare(answer, found, parse_comparison(checker).value_or(Comparison{}));
    };
    if (accepts("tokens", output))
        return Suggestion{"if the judge ignores white space, as most do", "tokens"};
    if (accepts("ignore-case", output)) return Suggestion{"if the statement allows any case", "ignore-case"};
    for (const std::string tolerance : {"1e-6", "1e-5", "1e-4", "1e-3"}) {
        if (accepts("float:" + tolerance + ":exact-integers", output) ||
            (contains(output.text(), '.') && tolerance == "1e-6" && accepts("float:1e-6", output)))
            return Suggestion{"only far decimals differ; if the statement gives this tolerance",
                              "float:" + tolerance};
    }
    // Sorting more would take longer than the run, and a small test shows the same.
    if (output.size() > 64 * kib) return std::nullopt;
    const std::string any_order = "only the order differs; if any order is right";
    if (accepts("unordered-lines", output)) return Suggestion{any_order, "unordered-lines"};
    // That one would let words move from one line's answer to another's.
    if (accepts("unordered-tokens", output))
        return line_count(answer) <= 1
                   ? Suggestion{any_order, "unordered-tokens"}
                   : Suggestion{"only the order differs; if several orders are right, write a checker",
                                "FILE"};
    if (!accepts("tokens", Data::of(without_prompts(output.text(), answer.text(), solution))))
        return std::nullopt;
    const std::string reason = "only a prompt differs: remove it, since a judge takes it for output";
    return accepts("numbers", output) ? Suggestion{reason + "; if yours does not", "numbers"}
                                      : Suggestion{reason};
}

void blame_runtime(Worker& worker, const Rules& rules, const Program& program, const Case& test,
                   TestResult& result) {
    const Language* language = language_named(worker.context.builder.languages(), program.language);
    // Short of memory, some runtimes crash.
    const bool is_suspect =
        result.verdict == Verdict::TLE ? rules.limits.time < second : rules.limits.memory <= 128 * mib;
    if (!is_suspect || language == nullptr || language->sample.empty() || language->syntax == Syntax::c ||
        !std::holds_alternative<Batch>(rules.task))
        return;
    Executable smallest = worker.context.builder.build_sample(worker.runner, *language);
    if (!smallest.ready()) return;
    smallest.take_allowances(*language);
    const Limits limits = limits_for(rules, smallest, 0, test.settings.limits);
    if (run_task(worker, {rules, smallest, test, limits}).run.verdict != result.verdict) return;
    const bool is_time = result.verdict == Verdict::TLE;
    result.message += fmt::format(
        "\nthe {} runtime needs more than this limit just to start. Raise it with {}, or give the language "
        "\"{}\" in config.json, as most judges do",
        language->name, is_time ? "--time-limit-ms" : "--memory-limit-mib",
        is_time ? "extra_time_ms" : "extra_memory_mib");
}

std::string with_familiar_mistakes(std::string message, const Run& run, const Executable& solution) {
    for (const std::string& advice :
         {advice_on_files(run, solution), advice_on_void_main(run, solution),
          advice_on_recursion(run, solution), advice_on_import(run.outcome.error_output)}) {
        if (!advice.empty()) message.append(message.empty() ? "" : "\n").append(advice);
    }
    return message;
}

}  // namespace grader::judge
