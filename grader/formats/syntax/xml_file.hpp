#pragma once

#include <cstddef>
#include <map>
#include <pugixml.hpp>

#include "formats/syntax/node.hpp"

namespace grader::formats {

using Element = pugi::xml_node;

inline std::string attribute(const Element& element, const char* name) {
    return element.attribute(name).value();
}

// A parsed XML file that can say where its elements are.
class XmlFile {
public:
    XmlFile(const Path& file, Diagnostics& errors, Diagnostics& warnings);

    // Of no use if the constructor noted a mistake.
    Element document() const { return document_.root(); }

    Place place_of(const Element& element) const { return place_at(element.offset_debug()); }
    void error(const Element& at, const std::string& message) {
        add_diagnostic(errors_, {place_of(at), message});
    }
    void warn(const Element& at, const std::string& message) {
        add_diagnostic(warnings_, {place_of(at), message});
    }

    struct Keys {
        Strings attributes;
        Strings single_children;
        Strings repeated_children;
    };

    using KeysByElement = std::map<std::string_view, Keys>;

    // Warns of each attribute and child that is unknown, or that is there twice and may not be. An element
    // without an entry is not looked into.
    void check_keys(const Element& element, const KeysByElement& table);

private:
    Place place_at(std::ptrdiff_t offset) const;

    const std::string file_;
    Diagnostics& errors_;
    Diagnostics& warnings_;
    std::vector<std::uint32_t> line_starts_{0};
    pugi::xml_document document_;
};

}  // namespace grader::formats
