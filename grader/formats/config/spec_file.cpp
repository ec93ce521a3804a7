#include "formats/config/problem.hpp"

namespace grader::formats {

void read_spec(Problem& problem, const std::string& given, const Place& text_at, const Path& folder,
               Diagnostics& errors) {
    // Every spec that describes a value has a colon or a quote.
    const bool names_file =
        is_file(folder / given) || (!given.empty() && given.find_first_of(":\" \n;") == std::string::npos);
    const Path file = names_file ? absolute_path(folder / given) : Path();
    problem.origin.spec_at = names_file ? Place{display_path(file)} : text_at;
    const auto text = names_file ? read_settings_text(file, errors) : given;
    Diagnostics faults;
    if (text) problem.authoring.spec = spec::parse(*text, problem.origin.spec_at, faults);
    // Each block that is still open complains of the same end, which is noted once.
    for (const Diagnostic& fault : faults) add_diagnostic(errors, fault);
}

}  // namespace grader::formats
