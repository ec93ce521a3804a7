#include "model/test_case.hpp"

namespace grader {

Strings validator_arguments(const TestCase& test, const Program& validator) {
    const auto found = test.validator_arguments.find(validator.name);
    return found != test.validator_arguments.end() ? found->second : Strings{};
}

}  // namespace grader
