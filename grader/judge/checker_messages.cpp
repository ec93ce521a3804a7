#include "judge/checker_messages.hpp"

#include <algorithm>
#include <cfloat>

#include "base/text.hpp"

namespace grader::judge {
namespace {

constexpr std::string_view partial_label = "partially correct (";
constexpr std::string_view points_label = "points ";

bool is_quoted_from(const Data& output, std::string_view text) {
    std::string window;
    bool found = false;
    output.for_each_chunk([&](std::string_view chunk) {
        window.erase(0, window.size() - std::min(window.size(), text.size())).append(chunk);
        found = found || contains_text(window, text);
    });
    return found;
}

struct Mention {
    std::string number;
    bool starts_line = false;
};

// Each place where `label` is followed by a number. A log without a last newline runs into testlib's message.
std::vector<Mention> mentions_of(const std::string& errors, std::string_view label) {
    std::vector<Mention> mentions;
    for (std::size_t at = 0; (at = errors.find(label, at)) != std::string::npos; at += label.size()) {
        const std::size_t start = at + label.size();
        const std::string number = errors.substr(start, errors.find_first_of(") \t\r\n", start) - start);
        const bool starts_line = at == 0 || errors[at - 1] == '\n';
        if (starts_line || parse_decimal(number)) mentions.push_back({number, starts_line});
    }
    return mentions;
}

// testlib's own is the last. Where the output holds the same words, only the lowest is surely not a
// quotation.
std::string deciding_number(const std::vector<Mention>& mentions, std::string_view label,
                            const Data& output) {
    const auto value_of = [](const Mention& one) { return parse_decimal(one.number).value_or(DBL_MAX); };
    if (mentions.size() > 1 && is_quoted_from(output, trim(label)))
        return std::ranges::min(mentions, {}, value_of).number;
    const auto last =
        std::find_if(mentions.rbegin(), mentions.rend(), [](const Mention& one) { return one.starts_line; });
    return last != mentions.rend() ? last->number : mentions.back().number;
}

std::size_t last_message_start(std::string_view errors) {
    for (std::size_t end = errors.size(); end > 0;) {
        const std::size_t start = errors.rfind('\n', end - 1) + 1;
        for (const char* label : {"ok", "wrong answer", "wrong output format", "unexpected eof", "FAIL",
                                  "points ", "partially correct ("}) {
            if (errors.substr(start).starts_with(label)) return start;
        }
        end = std::max<std::size_t>(start, 1) - 1;
    }
    return 0;
}

// testlib exits with the percentage plus a base that the judge picks.
bool is_status_of(const std::string& percent, int status) {
    const std::int64_t base = status - parse_integer(percent).value_or(1000);
    return base == 0 || base == 16 || base == 50;
}

}  // namespace

bool shows_crash(const std::string& errors, bool status_accepts, const Data& output) {
    if (status_accepts) return contains_text(errors, "Exception in thread ");
    for (const char* sign : {"Traceback (",
                             "Fatal Python error",
                             "SyntaxError: ",
                             ": can't open file '",
                             "Exception in thread ",
                             "Error: Main method",
                             "Error: Could not find or load main class",
                             "Error: Unable to initialize main class",
                             "Error: LinkageError",
                             "no main manifest attribute",
                             "Could not create the Java Virtual Machine",
                             "A fatal error has been detected by the Java",
                             "\nNode.js v",
                             "(node:internal/",
                             "\ngoroutine ",
                             "\nruntime stack:",
                             "Sanitizer: ",
                             ": runtime error: ",
                             ":in `<main>'",
                             ":in '<main>'"}) {
        if (contains_text(errors, sign) && !is_quoted_from(output, trim(sign))) return true;
    }
    return false;
}

std::optional<TestlibScore> read_testlib_score(const std::string& errors, int status, const Data& output) {
    std::vector<Mention> percents = mentions_of(errors, partial_label);
    const std::vector<Mention> points = mentions_of(errors, points_label);
    const bool ends_with_percent = errors.substr(last_message_start(errors)).starts_with(partial_label);
    const bool may_quote_percent = !percents.empty() && is_quoted_from(output, "partially");
    if (status == 7 && !points.empty() && (!ends_with_percent || may_quote_percent))
        return TestlibScore{deciding_number(points, points_label, output)};

    // These statuses are verdicts too, and a checker that rejects is the one most likely to quote.
    const bool may_be_verdict = (status >= 1 && status <= 4) || status == 8;
    if (may_be_verdict && (may_quote_percent || (!ends_with_percent && last_message_start(errors) > 0)))
        return std::nullopt;
    // A checker that does not use testlib may give any percentage with the status of AC or of points.
    if (!ends_with_percent || (status != 0 && status != 7))
        std::erase_if(percents, [&](const Mention& one) { return !is_status_of(one.number, status); });
    if (!percents.empty()) return TestlibScore{deciding_number(percents, partial_label, output), true};
    if (status != 7) return std::nullopt;
    const Strings words = split_words(errors);
    return TestlibScore{words.empty() ? "" : words.front()};
}

std::string_view without_long_log(std::string_view errors, std::size_t room) {
    return errors.size() > room ? errors.substr(last_message_start(errors)) : errors;
}

}  // namespace grader::judge
