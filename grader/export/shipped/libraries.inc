// What the spec's reader takes from libraries, in terms of the standard one alone.
#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>

namespace fmt {

struct format_int : std::string {
    explicit format_int(long long value) : std::string(std::to_string(value)) {}
};

template <typename Value>
std::string text_of(const Value& value) {
    if constexpr (std::is_same_v<Value, char>) {
        return std::string(1, value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return std::string(value);
    } else {
        Value rest = value;
        std::string digits;
        do {
            const int digit = static_cast<int>(rest % 10);
            digits.insert(0, 1, static_cast<char>('0' + (digit < 0 ? -digit : digit)));
        } while ((rest /= 10) != 0);
        return value < 0 ? "-" + digits : digits;
    }
}

template <typename... Values>
std::string format(std::string pattern, const Values&... values) {
    std::size_t at = 0;
    for (const std::string& text : {text_of(values)...}) {
        if ((at = pattern.find("{}", at)) == std::string::npos) break;
        pattern.replace(at, 2, text);
        at += text.size();
    }
    return pattern;
}

}  // namespace fmt

namespace grader {

class Data;

inline void throw_if_interrupted() {}

inline std::string printable(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        char escape[5];
        std::snprintf(escape, sizeof escape, "\\x%02x", static_cast<unsigned char>(letter));
        if (letter == '\t' || letter == '\r') std::snprintf(escape, sizeof escape, letter == '\t' ? "\\t" : "\\r");
        result += letter >= ' ' && letter <= '~' ? std::string(1, letter) : std::string(escape);
    }
    return result;
}

inline std::string clip(std::string_view text, std::size_t size) {
    return std::string(text.substr(0, size)) + (text.size() > size ? "..." : "");
}

inline std::string in_quotes(std::string_view text) {
    return "\"" + clip(text, 80) + "\"";
}

}  // namespace grader
