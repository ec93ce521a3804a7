#include "model/program.hpp"

#include "base/printable.hpp"

namespace grader {

std::optional<std::string> why_not_a_program(const Path& file, const std::string& language,
                                             const Languages& languages) {
    if (auto reason = why_unreadable(file, max_source_size)) return reason;
    if (!language.empty()) {
        if (language_named(languages, language) != nullptr) return std::nullopt;
        return "unknown language " + in_quotes(language) + did_you_mean(language, names_of(languages));
    }
    if (language_of(languages, file) != nullptr) return std::nullopt;
    Strings known;
    for (const Language& candidate : languages) append(known, candidate.extensions);
    return "no language has the extension " + in_quotes(file.extension().string()) +
           " (known: " + join(known, " ") + ")";
}

}  // namespace grader
