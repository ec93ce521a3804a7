#include "sources/python_function.hpp"

#include <algorithm>
#include <set>

#include "embedded/function_caller.hpp"
#include "sources/imports.hpp"
#include "sources/lexer.hpp"

namespace grader::sources {

std::optional<PythonFunction> as_python_function(const std::string& source, const std::string& name) {
    std::set<std::string_view> defined;
    std::set<std::string_view> used_at_top;
    bool takes_seed = false;
    bool may_find_output = name != "check";  // by itself, without its arguments
    bool is_in_definition = false;
    bool starts_statement = true;
    for (Lexer lexer(source, Syntax::python); const Token token = lexer.next();) {
        if (is_among(token.text, "argv argparse")) return std::nullopt;
        const bool imports = starts_statement && is_among(token.text, "import from");
        if (is_among(token.text, "open read_text") ||
            (imports && !is_standard_python_module(lexer.peek().text)))
            may_find_output = true;
        const bool is_at_margin = token.offset == 0 || source[token.offset - 1] == '\n';
        if (starts_statement && is_at_margin && !token.is_line_end()) {
            is_in_definition = is_among(token.text, "def class");
            Lexer ahead = lexer;
            const std::string_view function = ahead.next().text;
            if (token.text == "def") defined.insert(function);
            if (token.text == "def" && function == name && ahead.next().text == "(")
                takes_seed = ahead.next().text == "seed";
        }
        if (!is_in_definition) used_at_top.insert(token.text);
        starts_statement = token.is_line_end();
    }
    // A helper may fill a table beside the function. Without one of the right name, the caller says so.
    const bool is_program =
        defined.contains(name)
            ? may_find_output && (used_at_top.contains(name) || used_at_top.contains("__name__"))
            : defined.empty() ||
                  std::ranges::any_of(defined, [&](auto one) { return used_at_top.contains(one); });
    if (is_program) return std::nullopt;
    return PythonFunction{source + "\n\n" + std::string(embedded::function_caller) +
                              "\n\n_call_for_grader(\"" + name + "\", " + (takes_seed ? "True" : "False") +
                              ")\n",
                          takes_seed};
}

}  // namespace grader::sources
