// Inputs of the largest sizes, in the shapes that are known to make programs slow. Unlike the tests that are
// drawn from a spec, they may change between releases and platforms.
#pragma once

#include "spec/spec.hpp"
#include "spec/writer.hpp"

namespace grader::spec {

struct Shape {
    std::string name;  // "sorted", "a path"
    Strategy strategy;
    bool is_variation = false;  // of the shape with that name
};

// Those that mean something for this spec. The first is plain random.
std::vector<Shape> slow_shapes(const Spec& spec);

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
