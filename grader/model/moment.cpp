#include "model/moment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace grader {
namespace {

// Takes "Z", "UTC", "+09:00" or "-0500" off the end. Only after a colon can a hyphen be a minus sign.
std::optional<std::int64_t> take_utc_offset(std::string& text) {
    for (const std::string_view name : {"z", "utc", "gmt"}) {
        if (!text.ends_with(name)) continue;
        text.resize(text.size() - name.size());
        return 0;
    }
    const std::size_t sign = text.find_last_of("+-");
    if (sign == std::string::npos || text.find(':') > sign) return std::nullopt;
    std::string digits = replace_all(text.substr(sign + 1), ":", "");
    if (digits.size() == 2) digits += "00";
    if (digits.size() != 4 || !is_number(digits) || digits > "1400" || digits[2] > '5') return std::nullopt;
    const std::int64_t minutes = std::stoi(digits.substr(0, 2)) * 60 + std::stoi(digits.substr(2));
    const bool is_west = text[sign] == '-';
    text.resize(sign);
    return (is_west ? -60 : 60) * minutes;
}

// From 1; 0 if the word starts none of the names.
std::size_t place_among(const std::string& word, std::string_view names) {
    const Strings all = split_words(names);
    for (std::size_t i = 0; i < all.size() && word.size() >= 3; ++i) {
        if (all[i].starts_with(word)) return i + 1;
    }
    return 0;
}

struct MomentParts {
    Strings numbers;  // the year, month and day, and then the time
    std::string half_day;
};

std::optional<MomentParts> parts_of_moment(std::string_view text) {
    MomentParts parts;
    std::size_t month = 0;
    for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
        const auto is_alike = [&](char next) {
            return is_digit(text[at]) ? is_digit(next) : is_letter(next);
        };
        for (end = at; end < text.size() && is_alike(text[end]);) ++end;
        const std::string word(text.substr(at, end - at));
        if (word.empty()) {
            if (!contains(std::string_view(" ,-_:./"), text[at])) return std::nullopt;
        } else if (is_number(word)) {
            parts.numbers.push_back(word);
        } else if (word == "am" || word == "pm") {
            parts.half_day = word;
        } else if (const std::size_t named = place_among(word,
                                                         "january february march april may june july august "
                                                         "september october november december")) {
            month = named;
        } else if (word != "t" && word != "at" &&
                   place_among(word, "monday tuesday wednesday thursday friday saturday sunday") == 0) {
            return std::nullopt;
        }
    }
    Strings& numbers = parts.numbers;
    if (numbers.size() == 1 && (numbers[0].size() == 14 || numbers[0].size() == 17)) {
        const std::string all = numbers[0];
        numbers = {all.substr(0, 4)};
        for (std::size_t at = 4; at < 14; at += 2) numbers.push_back(all.substr(at, 2));
    }
    if (month > 0 && numbers.size() >= 2) {
        if (numbers[1].size() == 4) std::swap(numbers[0], numbers[1]);
        numbers.insert(numbers.begin() + 1, std::to_string(month));
    }
    // A file's name cannot hold a colon, so 9:05 may be written 905.
    if (numbers.size() == 4 && numbers[3].size() > 2) {
        numbers.push_back(numbers[3].substr(numbers[3].size() - 2));
        numbers[3].resize(numbers[3].size() - 2);
    }
    if (numbers.size() == 4 && !parts.half_day.empty()) numbers.emplace_back("0");
    if (numbers.size() == 7) numbers.pop_back();  // a fraction of a second
    return parts;
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view text) {
    std::string plain = substitute(lowercase(trim(text)), {{"\u00a0", " "}, {"\u202f", " "}});
    Moment moment{.offset = take_utc_offset(plain)};
    const auto parts = parts_of_moment(plain);
    if (!parts || !contains(std::vector<std::size_t>{3, 5, 6}, parts->numbers.size())) return std::nullopt;
    std::vector<int> values;
    for (const std::string& number : parts->numbers) {
        if (values.empty() ? number.size() != 4 : number.size() > 2) return std::nullopt;
        values.push_back(std::stoi(number));
    }
    moment.precision = values.size() == 3 ? seconds_per_day : values.size() == 5 ? 60 : 1;
    values.resize(6);
    int& hour = values[3];
    if (!parts->half_day.empty()) {
        if (hour < 1 || hour > 12) return std::nullopt;
        hour = hour % 12 + (parts->half_day == "pm" ? 12 : 0);
    }
    const auto date = std::chrono::year(values[0]) / values[1] / values[2];
    if (!date.ok() || hour > 23 || values[4] > 59 || values[5] > 59) return std::nullopt;
    const int within_day = (hour * 60 + values[4]) * 60 + values[5];
    moment.clock = std::chrono::sys_days(date).time_since_epoch().count() * seconds_per_day + within_day;
    return moment;
}

std::string format_moment(const Moment& moment) {
    const std::chrono::sys_seconds time{std::chrono::seconds(moment.clock)};
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::int64_t seconds = (time - day).count();
    std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (moment.precision <= 60) text += fmt::format(" {:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if (moment.precision == 1) text += fmt::format(":{:02}", seconds % 60);
    if (!moment.offset) return text;
    const std::int64_t minutes = std::abs(*moment.offset) / 60;
    return text + fmt::format(" {}{:02}:{:02}", *moment.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

}  // namespace grader
