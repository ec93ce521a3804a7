#include <fmt/format.h>

#include "base/printable.hpp"
#include "cli/command_line.hpp"

namespace grader::cli {

void Flags::text(const std::string& name, std::string& value, const std::string& kind,
                 const std::string& help) {
    option(name, kind, help, [&value](const std::string& given) { value = given; });
}

void Flags::texts(const std::string& name, Strings& values, const std::string& kind,
                  const std::string& help) {
    option(name, kind, help, [&values](const std::string& given) { values.push_back(given); });
    make_repeatable();
}

void Flags::number(const std::string& name, std::int64_t& value, std::pair<std::int64_t, std::int64_t> range,
                   const std::string& help) {
    option(name, "N", help, [&value, name, range](const std::string& given) {
        const auto parsed = parse_integer(given);
        if (!parsed || *parsed < range.first || *parsed > range.second) {
            refuse(fmt::format("{} must be a whole number from {} to {}, not {}", split(name, ',').back(),
                               range.first, range.second, in_quotes(given)));
        }
        value = *parsed;
    });
}

void Flags::seconds(const std::string& name, std::optional<Microseconds>& value, const std::string& help) {
    option(name, "SECONDS", help, [&value, name](const std::string& given) {
        const auto parsed = parse_decimal(given);
        if (!parsed || *parsed < 0 || *parsed > 1e9)
            refuse(name + " must be a number of seconds, not " + in_quotes(given));
        value = static_cast<Microseconds>(*parsed * second);
    });
}

}  // namespace grader::cli
