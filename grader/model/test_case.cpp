#include "model/test_case.hpp"

namespace grader {

Strings Reseeding::arguments_for(int attempt) const {
    const std::string value = std::to_string((seed + static_cast<std::uint32_t>(attempt)) & INT32_MAX);
    Strings words = arguments;
    for (std::string& word : words) word = replace_all(word, "{seed}", value);
    return words;
}

Strings validator_arguments(const TestCase& test, const Program& validator) {
    const auto found = test.validator_arguments.find(validator.name);
    return found != test.validator_arguments.end() ? found->second : Strings{};
}

}  // namespace grader
