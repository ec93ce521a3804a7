#include "judge/hydro_protocols.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace grader::judge {
namespace {

double number_or_nan(std::string_view text) {
    return static_cast<double>(parse_decimal(trim(text)).value_or(NAN));
}

HydroJudgement all_or_nothing(bool is_accepted, double full, std::string message = "") {
    return {is_accepted, is_accepted ? full : 0, std::move(message)};
}

// Takes `name(NUMBER)` off the front of `line`.
std::optional<std::int64_t> take_operation(std::string_view& line, std::string_view name) {
    const std::size_t end = line.find(')');
    if (!line.starts_with(name) || end == std::string_view::npos) return std::nullopt;
    const std::string_view digits = line.substr(name.size(), end - name.size());
    if (!is_number(digits)) return std::nullopt;
    line = trim(line.substr(end + 1));
    return parse_integer(digits);
}

// The first line that starts with score(N) or status(N) overrules the verdict, and may go on with more of
// them.
void apply_operations(std::string_view message, HydroJudgement& said) {
    bool found = false;
    for (const std::string& whole : split(message, '\n')) {
        for (std::string_view line = trim(whole); !line.empty(); found = true) {
            if (const auto points = take_operation(line, "score(")) {
                said.points = static_cast<double>(*points);
            } else if (const auto status = take_operation(line, "status(")) {
                if ((*status >= 1 && *status <= 7) || *status == 31) said.is_accepted = *status == 1;
            } else if (found) {
                return;
            } else {
                break;
            }
        }
    }
}

// Only the start of the message counts, and the exit status does not.
std::optional<HydroJudgement> read_hydro_testlib(const std::string& errors, double full) {
    std::string_view rest = std::string_view(errors).substr(0, kib);
    const auto take = [&](std::string_view label) {
        const bool is_there = rest.starts_with(label);
        if (is_there) rest.remove_prefix(label.size());
        return is_there;
    };
    const auto take_number = [&] {
        std::string number(rest.substr(0, rest.find_first_of(") \t\r\n")));
        rest.remove_prefix(std::min(number.size() + 1, rest.size()));
        return number;
    };
    HydroJudgement said;
    if (rest.starts_with("ok ")) {
        said = all_or_nothing(true, full);
    } else if (take("partially correct (")) {
        said = read_hydro_share({take_number(), true}, full);
    } else if (take("points ")) {
        said = read_hydro_share({take_number()}, full);
        if (!said.is_accepted) rest = std::string_view(errors).substr(0, kib);
    } else if (!take("wrong answer ") && !take("wrong output format ")) {
        return std::nullopt;
    }
    apply_operations(rest, said);
    return said;
}

}  // namespace

HydroJudgement read_hydro_share(const TestlibScore& score, double full) {
    const double number = number_or_nan(score.number);
    const double share = number > 1 ? number / 100 : number;
    return share == 1 && !score.is_percent ? all_or_nothing(true, full)
                                           : HydroJudgement{false, std::floor(full * share)};
}

std::optional<HydroJudgement> read_hydro_judgement(Protocol protocol, const Path& scratch,
                                                   const Execution& execution, double full) {
    const int status = execution.outcome.exit_code;
    const auto written = [&](const char* name) {
        return exec::read_scratch_file(scratch, name).value_or(Data()).read(0, 64 * kib);
    };
    const std::string printed = execution.output.read(0, 64 * kib);
    if (protocol == Protocol::testlib) return read_hydro_testlib(execution.outcome.error_output, full);
    if (protocol == Protocol::hustoj || protocol == Protocol::qduoj)
        return all_or_nothing(status == 0, full, printed);
    if (protocol == Protocol::kattis && (status == 42 || status == 43)) {
        HydroJudgement said = all_or_nothing(status == 42, full, written("feedback/judgemessage.txt"));
        if (const std::string score = written("feedback/score.txt"); status == 43 && !score.empty())
            said.points = number_or_nan(score);
        return said;
    }
    if (protocol == Protocol::lemon && status == 0) {
        const std::string score = written(lemon_score_file);
        const double points = score.empty() ? 0 : std::floor(number_or_nan(score));
        return HydroJudgement{points == full, points, written(lemon_message_file)};
    }
    if (protocol == Protocol::syzoj && status == 0) {
        const double percent = printed.empty() ? 0 : number_or_nan(printed);
        return HydroJudgement{percent == 100, percent == 100 ? full : std::floor(percent * full / 100)};
    }
    return std::nullopt;
}

}  // namespace grader::judge
