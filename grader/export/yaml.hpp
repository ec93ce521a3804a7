// The YAML files of a package. Plain values are numbers and keywords; anything from the user is quoted.
#pragma once

#include <yaml-cpp/yaml.h>

#include "base/text.hpp"

namespace grader::exporting {

using Yaml = YAML::Node;

// Stays a string even if it reads "no" or "007".
Yaml yaml_string(const std::string& text);
Yaml yaml_list(const Strings& texts);

// Adds a comment after a list.
void set_comment(Yaml& list, const std::string& comment);

// Keys come in the order in which they were added.
std::string yaml_text(const Yaml& document);

}  // namespace grader::exporting
