// What a spec demands, as the lines of a statement's constraints.
#pragma once

#include "booklet/wording.hpp"
#include "spec/spec.hpp"

namespace grader::booklet {

// Each is Markdown. With `wider`, only those that it does not have too.
Strings constraints_of(const spec::Spec& spec, const Wording& say, const spec::Spec* wider = nullptr);

struct Bound {
    std::string tex;
    std::string plain;  // for a piece of code; empty unless it is a number
};

// The different bounds that the spec has for a name, or for a total such as sum(n).
std::vector<Bound> bounds_of(const spec::Spec& spec, const std::string& name, bool is_upper,
                             const Wording& say);

}  // namespace grader::booklet
