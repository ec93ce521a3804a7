// Inputs of the largest sizes, in the shapes that are known to make programs slow. Users' tests ask for those
// that have a key, so these must not change between releases.
#pragma once

#include "spec/spec.hpp"
#include "spec/writer.hpp"

namespace grader::spec {

struct Shape {
    std::string name;  // "sorted", "a path"
    Strategy strategy;
    std::string key;            // "path", by which a test asks for it; empty if it depends on the platform
    bool is_variation = false;  // of the shape with that name
};

// Those that mean something for this spec. The first is plain random.
std::vector<Shape> slow_shapes(const Spec& spec);

// Their keys.
Strings pattern_names(const Spec& spec);

// With one thing changed.
Shape varied(const Spec& spec, Shape shape, std::uint64_t seed, std::uint64_t number);

struct ShapedInput {
    std::string input;
    Extents peaks;
};

// Nothing, and a diagnostic, if the shape runs into a rule of the spec.
std::optional<ShapedInput> draw_shape(const Spec& spec, const Shape& shape, std::uint64_t seed,
                                      Diagnostics& diagnostics);

}  // namespace grader::spec
