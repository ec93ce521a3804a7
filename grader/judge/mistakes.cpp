#include "judge/mistakes.hpp"

#include "base/printable.hpp"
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
        return contains(name, '/') ||
               !sources::is_among(lowercase_extension(name), ".in .inp .out .txt .dat");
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

}  // namespace

std::string with_familiar_mistakes(std::string message, const Run& run, const Executable& solution) {
    for (const std::string& advice : {advice_on_files(run, solution), advice_on_void_main(run, solution),
                                      advice_on_recursion(run, solution)}) {
        if (!advice.empty()) message.append(message.empty() ? "" : "\n").append(advice);
    }
    return message;
}

}  // namespace grader::judge
