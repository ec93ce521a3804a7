#include "mutate/switches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "mutate/code.hpp"

namespace grader::mutate {
namespace {

// Each mutant gets a line number of its own, so that messages tell which one does not compile.
constexpr std::size_t first_mutant_line = 1'000'000;

// The C library hands the arguments to constructors too, and this one runs before the program's own.
constexpr std::string_view switch_definition = R"(static int grader_mutant;
__attribute__((constructor(101))) static void grader_choose_mutant(int count, char** words) {
    const char* digit = count > 1 ? words[1] : "";
    for (; *digit; ++digit) grader_mutant = 10 * grader_mutant + (*digit - '0');
}
)";

struct Insertion {
    std::size_t offset;
    std::size_t reach;  // at one offset, sites end before any starts, and the widest starts first
    std::string text;
};

// After the leading includes, which may have been compiled ahead.
std::size_t start_of_code(const std::string& source) {
    const Code code(source, Syntax::c);
    for (std::size_t index = 1; index < code.size(); ++index) {
        if (code[index].is_in_directive) continue;
        if (!code[index].is_conditional) return code[index].offset;
        if (code.is(index, "{")) break;
    }
    return 0;
}

void add_switch(const std::string& source, const Mutant& mutant, std::size_t index,
                std::vector<Insertion>& insertions) {
    const auto [offset, end] = mutant.around;
    const std::string changed =
        fmt::format("{} {} {}", source.substr(offset, mutant.changed.offset - offset), mutant.replacement,
                    source.substr(mutant.changed.end, end - mutant.changed.end));
    const std::string line = fmt::format("\n#line {}\n", first_mutant_line + index);
    const std::string is_chosen = fmt::format("grader_mutant == {}", index + 1);
    if (mutant.site == Mutant::Site::statement) {
        insertions.push_back(
            {offset, end + 1, fmt::format("{}if ({}) {{ {}; }} else\n#line 1\n", line, is_chosen, changed)});
        return;
    }
    const std::string_view as_truth = mutant.site == Mutant::Site::condition ? "!!" : "";
    insertions.push_back(
        {offset, end,
         fmt::format("{0}({1} ? {2}({3}) : {2}(\n#line 1\n", line, is_chosen, as_truth, changed)});
    insertions.push_back({end, SIZE_MAX, "))"});
}

}  // namespace

std::string with_switches(const std::string& source, const std::vector<const Mutant*>& mutants) {
    std::vector<Insertion> insertions{{start_of_code(source), SIZE_MAX, std::string(switch_definition)}};
    for (std::size_t i = 0; i < mutants.size(); ++i) add_switch(source, *mutants[i], i, insertions);
    std::ranges::stable_sort(insertions, [](const Insertion& left, const Insertion& right) {
        return std::tie(left.offset, right.reach) < std::tie(right.offset, left.reach);
    });
    std::string text;
    std::size_t copied = 0;
    for (const Insertion& insertion : insertions) {
        text += source.substr(copied, insertion.offset - copied) + insertion.text;
        copied = insertion.offset;
    }
    return text + source.substr(copied);
}

bool is_blamed(const std::string& messages, std::size_t index) {
    const std::string place = fmt::format(":{}:", first_mutant_line + index);
    for (std::size_t at = 0; (at = messages.find(place, at)) != std::string::npos; ++at) {
        if (contains_any(messages.substr(at, messages.find('\n', at) - at), {"error", "required from"}))
            return true;
    }
    return false;
}

}  // namespace grader::mutate
