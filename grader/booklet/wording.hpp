// What the grader itself writes into a statement, in the statement's language.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace grader::booklet {

// In the order of the table in wording.cpp.
enum class Phrase : std::uint8_t {
    problem,
    time_limit,
    memory_limit,
    input_file,
    output_file,
    seconds,
    one_second,
    subtask,
    points,
    constraints,
    only_samples,
    nothing_further,
    needs_subtasks,
    sample_input,
    sample_output,
    sample_dialogue,
    reads,
    writes,
    consists_of,
    has_digits,
    has_decimals,
    has_up_to_decimals,
    is_balanced,
    are_distinct,
    datasets,
    is_tree,
    is_connected,
    is_simple,
    is_acyclic,
    in_lines,
    number_of,
    letters_in,
    is_prime,
    both,
    either,
};

class Wording {
public:
    // A language that has no phrases gets the English ones.
    explicit Wording(const std::string& language);

    template <typename... Parts>
    std::string operator()(Phrase phrase, const Parts&... parts) const {
        return fmt::format(fmt::runtime(pattern(phrase)), parts...);
    }

private:
    const char* pattern(Phrase phrase) const;

    std::size_t column_;
};

}  // namespace grader::booklet
