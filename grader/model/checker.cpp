#include "model/checker.hpp"

#include <fmt/format.h>

namespace grader {

std::optional<Protocol> parse_protocol(std::string_view name) {
    const std::string text = lowercase(name);
    if (text == "testlib") return Protocol::testlib;
    if (text == "kattis") return Protocol::kattis;
    return text == "cms" ? std::optional(Protocol::cms) : std::nullopt;
}

std::optional<Comparison> parse_comparison(std::string_view name) {
    using Mode = Comparison::Mode;
    std::string text = lowercase(trim(name));
    if (text == "bytes") return Comparison{.mode = Mode::bytes};
    if (text == "exact") return Comparison{.mode = Mode::exact};
    if (text == "lines") return Comparison{.mode = Mode::lines};
    if (text == "tokens") return Comparison{.mode = Mode::tokens};
    if (text == "line-tokens") return Comparison{.mode = Mode::line_tokens};
    if (text == "unordered-lines") return Comparison{.mode = Mode::unordered_lines};
    if (text == "unordered-tokens") return Comparison{.mode = Mode::unordered_tokens};
    if (text == "ignore-case") return Comparison{.mode = Mode::tokens, .ignore_case = true};
    const auto take_suffix = [&](std::string_view suffix) {
        const bool is_there = text.ends_with(suffix);
        if (is_there) text.resize(text.size() - suffix.size());
        return is_there;
    };
    const bool ignore_case = take_suffix(":ignore-case");
    const bool exact_integers = take_suffix(":exact-integers");
    const bool only_absolute = take_suffix(":absolute");
    const bool only_relative = !only_absolute && take_suffix(":relative");
    const bool has_suffix = ignore_case || exact_integers || only_absolute || only_relative;
    const std::string kind = text.substr(0, text.find(':'));
    if (kind != "float" && (kind != "numbers" || has_suffix)) return std::nullopt;
    const auto tolerance = parse_decimal(text == kind ? "1e-6" : trim(text.substr(kind.size() + 1)));
    if (!tolerance || *tolerance < 0) return std::nullopt;
    return Comparison{.mode = kind == "float" ? Mode::tokens : Mode::numbers,
                      .ignore_case = ignore_case,
                      .absolute_tolerance = only_relative ? std::nullopt : tolerance,
                      .relative_tolerance = only_absolute ? std::nullopt : tolerance,
                      .exact_integers = exact_integers};
}

std::string name_of(const Comparison& comparison) {
    const std::string mode = Comparison::mode_names[static_cast<int>(comparison.mode)];
    const auto tolerance =
        comparison.absolute_tolerance ? comparison.absolute_tolerance : comparison.relative_tolerance;
    if (!tolerance) return comparison.ignore_case ? "ignore-case" : mode;
    const char* only = !comparison.relative_tolerance   ? ":absolute"
                       : !comparison.absolute_tolerance ? ":relative"
                                                        : "";
    return fmt::format("{}:{:.15g}{}{}{}", comparison.mode == Comparison::Mode::numbers ? mode : "float",
                       *tolerance, only, comparison.exact_integers ? ":exact-integers" : "",
                       comparison.ignore_case ? ":ignore-case" : "");
}

std::optional<std::string> why_too_tolerant(const Comparison& comparison) {
    const long double tolerance = comparison.relative_tolerance.value_or(0);
    if (tolerance < 1) return std::nullopt;
    return fmt::format(
        "a relative tolerance of {:g} accepts 0 for any number; it must be below 1, such as 1e-6", tolerance);
}

}  // namespace grader
