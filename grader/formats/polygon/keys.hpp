#pragma once

#include "formats/syntax/xml_file.hpp"

namespace grader::formats {

// Names what is unknown or repeated in the parts of problem.xml that bear on judging.
void check_polygon_keys(XmlFile& xml, const Element& element);

}  // namespace grader::formats
