#include "cli/cache_settings.hpp"

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "cli/exit_status.hpp"

namespace grader::cli {
namespace {

// Nothing if the variable is unset.
std::optional<Bytes> mebibytes_in(const char* variable) {
    const auto text = environment_variable(variable);
    if (!text) return std::nullopt;
    const auto number = parse_integer(*text);
    if (!number || *number < 1 || *number > INT32_MAX)
        refuse(std::string(variable) + " must be a number of MiB, not " + in_quotes(*text));
    return *number * mib;
}

}  // namespace

Bytes cache_capacity() {
    return mebibytes_in("GRADER_CACHE_MAX_MIB").value_or(8 * gib);
}

Bytes memory_budget() {
    return mebibytes_in("GRADER_MEMORY_MIB").value_or(available_memory() / 10 * 9);
}

}  // namespace grader::cli
