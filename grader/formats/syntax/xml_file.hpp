#pragma once

#include <cstddef>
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

    // Null, after noting why, if the file cannot be read.
    Element document() const { return is_read_ ? document_.root() : Element(); }

    void error(const Element& element, const std::string& message);
    void warn(const Element& element, const std::string& message);

    struct Keys {
        Strings attributes;
        Strings single_children;
        Strings repeated_children;
    };

    // Warns of each attribute and child that is unknown, or that is there twice and may not be.
    void check_keys(const Element& element, const Keys& known);

private:
    void add(Diagnostics& list, std::ptrdiff_t offset, const std::string& message) const;

    const std::string file_;
    Diagnostics& errors_;
    Diagnostics& warnings_;
    std::vector<std::uint32_t> line_starts_{0};
    pugi::xml_document document_;
    bool is_read_ = false;
};

}  // namespace grader::formats
