// The commands of Kattis's and Polygon's statements. Formulas and the styles of text stay as they are.
#include <algorithm>

#include "statement/page/page.hpp"

namespace grader::statement {
namespace {

using Kind = Passage::Kind;

class LatexReader {
public:
    explicit LatexReader(std::string_view latex) : rest_(latex) {}

    Page read() {
        while (!rest_.empty()) {
            if (rest_[0] == '\\') {
                read_command();
            } else if (rest_[0] == '%') {
                take_until("\n");
            } else if (rest_[0] == '\n' && trim(rest_.substr(1, rest_.find('\n', 1))).empty()) {
                end_passage();
                take(1);
            } else {
                const char letter = take(1)[0];
                passage_.text += letter == '&' && kind_ == Kind::row ? '\t'
                                 : is_space(letter) || letter == '~' ? ' '
                                                                     : letter;
            }
        }
        end_passage();
        return std::move(page_);
    }

private:
    std::string take(std::size_t size) {
        std::string taken(rest_.substr(0, size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string take_until(std::string_view end) {
        std::string taken = take(rest_.find(end));
        take(end.size());
        return taken;
    }

    // Empty if there is none.
    std::string take_argument() {
        const std::size_t start = rest_.find_first_not_of(" \n*");
        if (start == std::string::npos || rest_[start] != '{') return "";
        take(start + 1);
        std::size_t end = 0;
        for (int depth = 1; end < rest_.size(); ++end) {
            if (rest_[end] == '{') ++depth;
            if (rest_[end] == '}' && --depth == 0) break;
        }
        std::string argument = take(end);
        take(1);
        return argument;
    }

    void end_passage() {
        if (!trim(passage_.text).empty()) page_.push_back({kind_, std::string(trim(passage_.text))});
        passage_ = {};
    }

    void add(Kind kind, std::string text) {
        end_passage();
        if (kind == Kind::code && text.starts_with('\n')) text.erase(0, 1);
        page_.push_back({kind, std::move(text)});
    }

    void begin(const std::string& environment) {
        end_passage();
        if (environment == "verbatim" || environment == "lstlisting") {
            add(Kind::code, take_until("\\end{" + environment + "}"));
        } else if (environment == "figure" || environment == "comment") {
            take_until("\\end{" + environment + "}");
        } else if (environment == "problem") {
            add(Kind::heading, take_argument());
            for (const char* label : {"input", "output"}) {
                add(Kind::paragraph, label);
                add(Kind::paragraph, take_argument());
            }
            for (const char* label : {"time limit ", "memory limit "})
                add(Kind::paragraph, label + take_argument());
        } else if (environment.starts_with("tabular")) {
            take_argument();
            kind_ = Kind::row;
        } else if (environment == "Input" || environment == "Output" || environment == "Interaction") {
            add(Kind::heading, environment);
        }
    }

    void read_command() {
        const auto length = static_cast<std::size_t>(
            std::find_if_not(rest_.begin() + 1, rest_.end(), is_letter) - rest_.begin());
        const std::string name = take(std::max<std::size_t>(length, 2)).substr(1);
        if (contains(Strings{"section", "subsection", "subsubsection", "paragraph", "problemname"}, name)) {
            add(Kind::heading, take_argument());
        } else if (contains(Strings{"InputFile", "OutputFile", "Example", "Examples", "Note", "Scoring",
                                    "Interaction", "Constraints"},
                            name)) {
            add(Kind::heading, replace_all(name, "File", ""));
        } else if (name == "exmp") {
            for (const char* label : {"sample input", "sample output"}) {
                add(Kind::heading, label);
                add(Kind::code, take_argument());
            }
        } else if (name == "begin") {
            begin(take_argument());
        } else if (name == "end" || name == "item" || name == "\\" || name == "par") {
            end_passage();
            if (name == "item") kind_ = Kind::item;
            if (name == "end" && !take_argument().empty()) kind_ = Kind::paragraph;
        } else if (name == "verb") {
            const std::string delimiter = take(1);
            passage_.text += "`" + take_until(delimiter) + "`";
        } else if (contains(Strings{"illustration", "includegraphics", "label", "footnote", "exmpfile"},
                            name)) {
            if (rest_.starts_with('[')) take_until("]");
            while (!take_argument().empty()) continue;
        } else if (name != "hline" && name != "noindent") {
            passage_.text += "\\" + name;
        }
    }

    std::string_view rest_;
    Page page_;
    Passage passage_;
    Kind kind_ = Kind::paragraph;
};

}  // namespace

Page page_from_latex(std::string_view latex) {
    return LatexReader(latex).read();
}

}  // namespace grader::statement
