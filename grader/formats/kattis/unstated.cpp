// A package without problem.yaml. Its other files show what kind of problem it is.
#include <algorithm>

#include "formats/kattis/kattis.hpp"

namespace grader::formats {
namespace {

bool any_file_has(const std::vector<Path>& files, const Strings& signs) {
    return std::ranges::any_of(files, [&](const Path& file) { return file_mentions(file, signs); });
}

std::vector<Path> ending_in(const std::vector<Path>& files, std::string_view ending) {
    return filtered(files, [&](const Path& file) { return file.native().ends_with(ending); });
}

}  // namespace

bool is_kattis_package(const Path& folder) {
    if (is_file(folder / "problem.yaml") || is_file(folder / "domjudge-problem.ini")) return true;
    if (is_file(folder / "generators/generators.yaml")) return true;
    if (!is_folder(folder / "data/secret") && !is_folder(folder / "data/sample")) return false;
    for (const char* part :
         {"submissions", "problem_statement", "statement", "input_validators", "input_format_validators",
          "output_validator", "output_validators", ".timelimit", "data/testdata.yaml"}) {
        if (has_entry(folder / part)) return true;
    }
    // Anyone may call a folder of tests so, but not with this format's answers in it.
    return !ending_in(list_files(folder / "data/secret"), ".ans").empty();
}

Strings kattis::features_shown_by_files(Package& package) {
    const Path& folder = package.root;
    const std::vector<Path> data = list_files(folder / "data");
    std::vector<Path> settings = ending_in(data, "/test_group.yaml");
    package.is_legacy = settings.empty() && !is_folder(folder / "output_validator");
    append(settings, ending_in(data, "/testdata.yaml"));
    std::vector<Path> validator = list_files(folder / "output_validators");
    append(validator, list_files(folder / "output_validator"));
    // The stock header can write every file of the protocol, whether the validator asks it to or not.
    std::erase_if(validator, [](const Path& file) { return file.filename() == "validate.h"; });

    const bool gives_scores =
        any_file_has(validator, {"score.txt", "score_multiplier.txt", "accept_with_score"});
    const bool is_interactive = !ending_in(data, ".interaction").empty();
    Strings features{gives_scores || any_file_has(settings, {"accept_score", "range:", "max_score"})
                         ? "scoring"
                         : "pass-fail"};
    if (!validator.empty()) features.emplace_back("custom");
    if (gives_scores) features.emplace_back("score");
    if (is_interactive) features.emplace_back("interactive");

    if (is_interactive && validator.empty())
        package.error(
            "this Kattis package has samples of an interaction, but no interactor in output_validators/");
    if (any_file_has(validator, {"nextpass.in"}))
        package.error(
            "this Kattis package runs solutions in several passes, and needs a problem.yaml that says how");
    package.note("there is no problem.yaml; by its files, this Kattis package is: " + join(features, ", "));
    // Contests that publish only sample/ and secret/ leave out the file that keeps the samples out of the
    // score.
    package.samples_are_apart = !is_file(folder / "data/testdata.yaml");
    // To DOMjudge, no problem.yaml means no tolerance. Any other package has lost the file.
    package.rules.tolerance_is_unknown = !is_file(folder / "domjudge-problem.ini");
    return features;
}

}  // namespace grader::formats
