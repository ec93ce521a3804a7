// Old packages are written in Python 2, and do not always say so.
#include <algorithm>

#include "formats/package_reader.hpp"

namespace grader::formats {
namespace {

// `print x`, which is a syntax error in Python 3.
bool is_print_statement(std::string_view line) {
    line = trim(line);
    if (!line.starts_with("print ")) return false;
    const char next = trim(line.substr(6)).front();
    return is_identifier_letter(next) || next == '"' || next == '\'';
}

bool needs_python2(const std::string& text) {
    bool is_in_long_string = false;
    for (const std::string& line : split_lines(text)) {
        if (!is_in_long_string && is_print_statement(line)) return true;
        for (const char* quotes : {R"(""")", "'''"}) {
            if (contains_text(line, quotes) && line.find(quotes) == line.rfind(quotes))
                is_in_long_string = !is_in_long_string;
        }
    }
    // A program for both versions defines these names for itself.
    return std::ranges::any_of(Strings{"xrange", "raw_input"}, [&](const std::string& name) {
        return contains_any(text,
                            {" in " + name + "(", "= " + name + "(", "(" + name + "(", ", " + name + "("}) &&
               !contains_any(text, {name + " =", name + "=", "def " + name, "import " + name});
    });
}

}  // namespace

std::string python_for(const Path& file) {
    const std::string text = text_or_empty(file);
    const std::string first = text.starts_with("#!") ? first_line(text) : "";
    if (contains_any(first, {"python3", "pypy3"})) return "python";
    return contains_any(first, {"python2", "pypy"}) || needs_python2(text) ? "python2" : "python";
}

}  // namespace grader::formats
