#include "formats/spec_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/syntax/node.hpp"

namespace grader::formats {

std::optional<PlacedSpec> read_spec(const std::string& given, const Place& text_at, const Path& folder,
                                    Diagnostics& errors) {
    // Every spec that describes a value has a colon or a quote.
    const bool names_file =
        is_file(folder / given) || (!given.empty() && given.find_first_of(":\" \n;") == std::string::npos);
    const Path file = names_file ? absolute_path(folder / given) : Path();
    const Place place = names_file ? Place{display_path(file)} : text_at;
    const auto text = names_file ? read_settings_text(file, errors) : given;
    const auto spec = text ? spec::parse(*text, place, errors) : std::nullopt;
    // Each block that is still open complains of the same end.
    errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
    return spec ? std::optional(PlacedSpec{*spec, place}) : std::nullopt;
}

}  // namespace grader::formats
