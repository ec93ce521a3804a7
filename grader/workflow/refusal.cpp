#include "workflow/refusal.hpp"

#include "sources/sources.hpp"

namespace grader::workflow {
namespace {

// The languages whose solutions an extra source starts. Others would be whole programs, free of its rules.
Strings languages_with_stubs(const Rules& rules, const Languages& languages) {
    Strings names;
    for (const Language& language : languages) {
        if (rules.stub_for(language.name, languages) != nullptr) names.push_back(language.name);
    }
    for (const Path& extra : rules.extra_sources) {
        if (!sources::starts_solutions(extra, languages)) continue;
        const bool is_header = language_of(languages, extra) == nullptr;
        for (const Language& language : languages) {
            const bool gets_it =
                is_header ? language.syntax == Syntax::c : is_source_for(language, extra, languages);
            if (gets_it && !contains(names, language.name)) names.push_back(language.name);
        }
    }
    return names;
}

std::optional<std::string> why_too_large(const Path& solution, Bytes max_size) {
    if (!is_folder(solution)) return why_unreadable(solution, max_size);
    if (max_size == max_source_size) return std::nullopt;  // no limit was stated
    Bytes total = 0;
    for (const Path& file : list_files(solution)) {
        std::error_code ignored;
        if (is_file(file)) total += static_cast<Bytes>(file_size(file, ignored));
    }
    if (total <= max_size) return std::nullopt;
    return "its files are larger than the limit of " + format_size(max_size);
}

}  // namespace

std::optional<std::string> why_refused(const Problem& problem, const Program& solution,
                                       const Languages& languages) {
    const Rules& rules = problem.rules;
    // A package vouches for the languages of its own solutions.
    if (solution.boundary != problem.origin.folder) {
        if (!rules.allowed_languages.empty() && !contains(rules.allowed_languages, solution.language))
            return solution.language + " is refused: the problem allows only " +
                   join(rules.allowed_languages, ", ");
        const Strings stubs = languages_with_stubs(rules, languages);
        if (!stubs.empty() && !contains(stubs, solution.language))
            return solution.language + " is refused: the problem has a stub only for " + join(stubs, ", ");
    }
    const auto reason = why_too_large(solution.file, rules.max_solution_size);
    return reason ? std::optional(solution.name + ": " + *reason) : std::nullopt;
}

}  // namespace grader::workflow
