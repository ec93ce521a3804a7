// Checks and draws graphs. A list of edges holds the two ends of each in turn.
#pragma once

#include "spec/description.hpp"
#include "spec/dice.hpp"

namespace grader::spec {

struct GraphFlaw {
    Index edge = 0;
    std::string rule;
};

// The ends are within the range of the vertices.
std::optional<GraphFlaw> check_graph(const Graph& graph, Int vertices, const std::vector<Int>& ends);

enum class TreeShape { random, path, star, caterpillar, binary, broom, deep, count };

// Nothing if no such graph exists. Given a `backbone`, the edges start with that tree, rooted at the first
// vertex.
std::optional<std::vector<Int>> draw_graph(const Graph& graph, Int vertices, Int edges, Dice& dice,
                                           std::optional<TreeShape> backbone = std::nullopt);

}  // namespace grader::spec
