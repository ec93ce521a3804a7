// A spec, as a user gives it: its text, or the name of a file that holds it.
#pragma once

#include "base/files.hpp"
#include "spec/spec.hpp"

namespace grader::formats {

struct PlacedSpec {
    spec::Spec spec;
    Place place;
};

// `text_at` is where `given` stands, and `folder` what a file's name is relative to. Nothing after noting why
// not.
std::optional<PlacedSpec> read_spec(const std::string& given, const Place& text_at, const Path& folder,
                                    Diagnostics& errors);

}  // namespace grader::formats
