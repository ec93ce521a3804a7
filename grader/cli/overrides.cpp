#include "cli/overrides.hpp"

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "cli/discovery.hpp"

namespace grader::cli {
namespace {

// FILE, or PROTOCOL:FILE.
std::optional<Checker> checker_from(const std::string& given, const Problem& problem,
                                    const Languages& languages) {
    const std::size_t colon = given.find(':');
    const auto protocol = colon == std::string::npos ? std::nullopt : parse_protocol(given.substr(0, colon));
    const std::string file = protocol ? given.substr(colon + 1) : given;
    if (!protocol && !is_file(file)) return std::nullopt;
    return Checker{program_from(file, "", problem, languages), protocol.value_or(Protocol::testlib)};
}

void override_rules(Problem& problem, const Subject& subject, const Languages& languages) {
    if (subject.time_limit_ms > 0) {
        problem.rules.limits.time = subject.time_limit_ms * millisecond;
        problem.rules.time_inference.reset();
    }
    if (subject.memory_limit_mib > 0) problem.rules.limits.memory = subject.memory_limit_mib * mib;
    if (!subject.reference.empty())
        problem.rules.reference =
            as_solution(program_from(subject.reference, "", problem, languages), problem, languages);
    if (!subject.interactor.empty()) {
        const auto interactor = checker_from(subject.interactor, problem, languages);
        if (!interactor || interactor->protocol == Protocol::cms)
            refuse("--interactor must be a FILE, or kattis:FILE, not " + in_quotes(subject.interactor));
        problem.rules.task = Interactive{*interactor};
    }
    if (subject.checker.empty()) return;
    for (TestCase& test : problem.rules.tests) {
        test.comparison.reset();
        test.checker_arguments.clear();
    }
    problem.authoring.stress_settings.comparison.reset();
    problem.rules.checkers.clear();
    if (const auto comparison = parse_comparison(subject.checker)) {
        problem.rules.comparison = *comparison;
    } else if (const auto checker = checker_from(subject.checker, problem, languages)) {
        problem.rules.checkers = {*checker};
    } else {
        refuse("--checker must be a file, " + std::string(comparison_names) + ", not " +
               in_quotes(subject.checker));
    }
}

}  // namespace

void apply_overrides(Workspace& workspace, const Subject& subject) {
    if (!subject.source_encoding.empty()) {
        if (!is_encoding(subject.source_encoding))
            refuse("--source-encoding must be " + std::string(encoding_examples) + ", not " +
                   in_quotes(subject.source_encoding));
        for (Language& language : workspace.languages) language.encoding = subject.source_encoding;
    }
    for (Problem& problem : workspace.problems) override_rules(problem, subject, workspace.languages);
}

}  // namespace grader::cli
