#include "statement/text/notation.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "base/printable.hpp"

namespace grader::statement {
namespace {

using Spellings = std::map<std::string, std::string, std::less<>>;

// Each row is what to write, and the words that stand for it.
Spellings spellings_from(const Substitutions& rows) {
    Spellings spellings;
    for (const auto& [plain, words] : rows) {
        for (const std::string& word : split(words, ' ')) spellings[word] = plain;
    }
    return spellings;
}

const Spellings& tex_commands() {
    static const Spellings commands = spellings_from({
        {"<=", "le leq leqq leqslant"},
        {">=", "ge geq geqq geqslant"},
        {"<", "lt"},
        {">", "gt"},
        {"!=", "ne neq"},
        {"!", "not"},
        {"*", "times cdot ast"},
        {"/", "div"},
        {"|", "lvert rvert vert mid |"},
        {" ... ", "dots ldots cdots vdots ddots dotsc dotsb hdots"},
        {"(", "lfloor"},
        {")", "rfloor"},
        {"⟨", "{ lbrace"},
        {"⟩", "} rbrace"},
        {"∈", "in"},
        {"∑", "sum Sigma"},
        {"~", "sim"},
        {"l", "ell"},
        {"$", "( ) [ ]"},
        {" ", "quad qquad \\ enspace"},
        {"\u2009", ", ; : ! thinspace"},
        {"min", "min"},
        {"max", "max"},
        {"gcd", "gcd"},
        {"",
         "left right big Big bigl bigr displaystyle limits rm it bf tt em small mathrm mathit "
         "mathbf text textrm textit textbf emph mbox operatorname underline num numprint mathsf"},
    });
    return commands;
}

const Spellings& unicode_signs() {
    static const Spellings signs = spellings_from({
        {"<=", "≤ ≦ ⩽"},
        {">=", "≥ ≧ ⩾"},
        {"!=", "≠"},
        {"*", "× · ⋅ ∗ ∙"},
        {"-", "− – ‐ ‑"},
        {"|", "∣"},
        {" ... ", "… ⋯ ⋮ ︙ ‥ ⋱"},
        {"\"", "“ ” « » 「 」"},
        {"'", "‘ ’"},
        {",", "、"},
        {". ", "。 ．"},
        {"~", "〜 ∼"},
        {"∑", "Σ"},
        {"(", "⌊"},
        {")", "⌋"},
        {"", "\u200b \u2061 \u2062 \ufeff \u00ad"},
        {"\u2009", "\u2009 \u202f \u2006"},
        {"^{0}", "⁰"},
        {"^{1}", "¹"},
        {"^{2}", "²"},
        {"^{3}", "³"},
        {"^{4}", "⁴"},
        {"^{5}", "⁵"},
        {"^{6}", "⁶"},
        {"^{7}", "⁷"},
        {"^{8}", "⁸"},
        {"^{9}", "⁹"},
        {"^{-}", "⁻"},
        {"_{1}", "₁"},
        {"_{2}", "₂"},
        {"_{i}", "ᵢ"},
        {"_{n}", "ₙ"},
    });
    return signs;
}

// Full-width letters, italic ones and wide spaces become ordinary.
std::string compatible(std::string_view character) {
    const std::string terminated(character);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> mapped(
        utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
    return mapped ? reinterpret_cast<const char*>(mapped.get()) : "";
}

class Speller {
public:
    explicit Speller(std::string_view text) : rest_(text) {}

    std::string spell() {
        while (!rest_.empty()) {
            if (rest_.starts_with("``") || rest_.starts_with("''")) {
                put("\"", 2);
            } else if (rest_.starts_with("{,}") || rest_.starts_with("\\not=")) {
                put(rest_[0] == '{' ? "," : "!=", rest_[0] == '{' ? 3 : 5);
            } else if (rest_.starts_with("---")) {
                put("—", 3);
            } else if (rest_[0] == '\\' && rest_.size() > 1) {
                spell_command();
            } else if (rest_[0] == '{' || rest_[0] == '}') {
                spell_brace();
            } else if (rest_[0] == '$') {
                put("$", std::min(rest_.find_first_not_of('$'), rest_.size()));
            } else if ((rest_[0] & 0x80) == 0) {
                put(rest_.substr(0, 1), 1);
            } else {
                const std::string_view character = take_character(rest_).bytes;
                const auto sign = unicode_signs().find(character);
                const std::string plain =
                    sign != unicode_signs().end() ? sign->second : compatible(character);
                // Raised digits in a row are one exponent.
                const bool goes_on = plain.starts_with("^{") && text_.size() == exponent_end_;
                if (goes_on) text_.pop_back();
                text_ += plain.substr(goes_on ? 2 : 0);
                if (plain.starts_with("^{")) exponent_end_ = text_.size();
            }
        }
        return std::move(text_);
    }

private:
    void put(std::string_view plain, std::size_t length) {
        text_ += plain;
        rest_.remove_prefix(length);
    }

    // Braces only group, unless they hold an index or a set.
    void spell_brace() {
        if (rest_[0] == '}') {
            put(closers_.empty() ? "}" : closers_.back(), 1);
            if (!closers_.empty()) closers_.pop_back();
            return;
        }
        std::pair<std::string, std::string> marks;
        if (text_.ends_with('_') || text_.ends_with('^')) marks = {"{", "}"};
        if (text_.ends_with("∈") || text_.ends_with("∈ ")) marks = {"⟨", "⟩"};
        if (text_.ends_with(")/")) marks = {"(", ")"};
        if (contains(std::string_view("`'\""), rest_.size() > 1 ? rest_[1] : ' ')) return put("{", 1);
        put(marks.first, 1);
        closers_.push_back(marks.second);
    }

    void spell_command() {
        const auto end = std::find_if_not(rest_.begin() + 1, rest_.end(), is_letter);
        const std::string_view name =
            rest_.substr(1, std::max<std::size_t>(static_cast<std::size_t>(end - rest_.begin()) - 1, 1));
        rest_.remove_prefix(name.size() + 1);
        const bool is_fraction = name.ends_with("frac");
        if (rest_.starts_with('{') && (is_fraction || name == "texttt" || name == "mathtt" || name == "t")) {
            put(is_fraction ? "(" : "`", 1);
            closers_.emplace_back(is_fraction ? ")/" : "`");
        } else if (name == "hspace" || name == "vspace") {
            put(" ", contains(rest_.substr(0, 20), '}') ? rest_.find('}') + 1 : 0);
        } else if (const auto known = tex_commands().find(name); known != tex_commands().end()) {
            text_ += known->second;
        } else {
            text_ += name == " "          ? "\u2009"
                     : is_letter(name[0]) ? " " + std::string(name)
                                          : std::string(name);
        }
    }

    std::string_view rest_;
    std::string text_;
    Strings closers_;
    std::size_t exponent_end_ = std::string::npos;
};

// A thin space, or a space before a group that no number starts with, parts the thousands.
std::string with_whole_numbers(const std::string& text) {
    std::string whole;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::size_t end = at;
        while (end < text.size() && end < at + 12 &&
               (text[end] == ' ' || text.compare(end, 3, "\u2009") == 0))
            end += text[end] == ' ' ? 1U : 3U;
        const std::string_view group = std::string_view(text).substr(end, 4);
        const bool is_group = end > at && !whole.empty() && is_digit(whole.back()) &&
                              is_number(group.substr(0, 3)) && group.size() >= 3 &&
                              !is_digit(group.size() > 3 ? group[3] : ' ');
        if (end == at) whole += text[at];
        if (end > at && !(is_group && (end > at + 1 || group[0] == '0'))) whole += ' ';
        at = std::max(at + 1, end) - 1;
    }
    return whole;
}

}  // namespace

std::string plain_notation(std::string_view text) {
    const std::string tight =
        substitute(std::string(text), {{" _ ", "_"}, {" ^ ", "^"}, {" _{", "_{"}, {"_ {", "_{"}});
    const std::string plain = with_whole_numbers(replace_all(Speller(tight).spell(), "$ $000", "000"));
    return std::ranges::count(plain, '$') % 2 == 0 ? plain : replace_all(plain, "$", "");
}

}  // namespace grader::statement
