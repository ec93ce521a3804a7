#include "formats/syntax/xml_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/interrupt.hpp"

namespace grader::formats {

XmlFile::XmlFile(const Path& file, Diagnostics& errors, Diagnostics& warnings)
    : file_(display_path(file)), errors_(errors), warnings_(warnings) {
    const auto text = read_settings_text(file, errors);
    if (!text) return;
    std::size_t values = 0;
    for (std::uint32_t at = 0; at < text->size(); ++at) {
        const char letter = (*text)[at];
        if (letter == '\n') line_starts_.push_back(at + 1);
        if (letter == '<' || letter == '=') ++values;
    }
    if (values > max_values) {
        errors.push_back({{file_}, over_limit(max_values, "value")});
        return;
    }
    const auto parsed =
        document_.load_buffer(text->data(), text->size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        errors.push_back({place_at(parsed.offset), "not valid XML: " + lowercase(parsed.description())});
}

Place XmlFile::place_at(std::ptrdiff_t offset) const {
    const auto at = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(offset, 0));
    const auto next_line = std::ranges::upper_bound(line_starts_, at);
    return {file_, static_cast<int>(next_line - line_starts_.begin()),
            static_cast<int>(at - next_line[-1] + 1)};
}

void XmlFile::check_keys(const Element& element, const KeysByElement& table) {
    throw_if_interrupted();
    if (!table.contains(element.name())) return;
    const Keys& known = table.at(element.name());
    std::set<std::string_view> seen;
    const auto check = [&](const Element& place, const char* kind, const char* name, const Strings& names) {
        if (warnings_.size() >= max_diagnostics) return;
        if (!contains(names, name)) {
            warn(place, fmt::format("unknown {} {} in <{}>{}", kind, in_quotes(name), element.name(),
                                    did_you_mean(name, names)));
        } else if (!contains(known.repeated_children, name) && !seen.insert(name).second) {
            warn(place, fmt::format("the {} {} appears twice; the first counts", kind, in_quotes(name)));
        }
    };
    for (const pugi::xml_attribute& one : element.attributes())
        check(element, "attribute", one.name(), known.attributes);
    seen.clear();
    Strings children = known.single_children;
    append(children, known.repeated_children);
    for (const Element& child : element.children()) {
        if (child.type() == pugi::node_element) check(child, "element", child.name(), children);
        if (contains(children, child.name())) check_keys(child, table);
    }
}

}  // namespace grader::formats
