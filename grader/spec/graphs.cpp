#include "spec/graphs.hpp"

#include <algorithm>
#include <numeric>

#include "spec/number_set.hpp"

namespace grader::spec {
namespace {

using Edge = std::pair<Int, Int>;

// Numbers the vertices from 0, and without gaps if most have no edge. Returns how many numbers that takes.
Index renumber(const Graph& graph, Int vertices, const std::vector<Int>& ends, std::vector<Index>& numbers) {
    if (vertices <= static_cast<Int>(ends.size()) + 1) {
        for (const Int end : ends) numbers.push_back(static_cast<Index>(end - graph.first));
        return static_cast<Index>(std::max<Int>(vertices, 0));
    }
    std::vector<Int> used = ends;
    std::ranges::sort(used);
    for (const Int end : ends)
        numbers.push_back(static_cast<Index>(std::ranges::lower_bound(used, end) - used.begin()));
    return used.size();
}

bool has_directed_cycle(Index vertices, const std::vector<Index>& ends) {
    std::vector<Index> entering(vertices);
    std::vector<Index> first_edge(vertices, none);
    std::vector<Index> next_edge(ends.size() / 2);
    for (Index edge = 0; edge < next_edge.size(); ++edge) {
        next_edge[edge] = std::exchange(first_edge[ends[2 * edge]], edge);
        ++entering[ends[2 * edge + 1]];
    }
    std::vector<Index> order;
    for (Index vertex = 0; vertex < vertices; ++vertex) {
        if (entering[vertex] == 0) order.push_back(vertex);
    }
    for (Index i = 0; i < order.size(); ++i) {
        for (Index edge = first_edge[order[i]]; edge != none; edge = next_edge[edge]) {
            if (--entering[ends[2 * edge + 1]] == 0) order.push_back(ends[2 * edge + 1]);
        }
    }
    return order.size() < vertices;
}

Int parent_in(TreeShape shape, Int vertex, Int vertices, Dice& dice) {
    const Int spine = std::max<Int>(vertices / 2, 1);
    switch (shape) {
        case TreeShape::path: return vertex - 1;
        case TreeShape::star: return 0;
        case TreeShape::caterpillar: return vertex < spine ? vertex - 1 : dice.in({0, spine - 1});
        case TreeShape::binary: return (vertex - 1) / 2;
        case TreeShape::broom: return std::min(vertex, spine) - 1;
        case TreeShape::deep: return dice.in({std::max<Int>(vertex - 4, 0), vertex - 1});
        default: return dice.in({0, vertex - 1});
    }
}

// Adds edges among the first `core` vertices. An acyclic graph's edges all lead to higher vertices.
void add_edges(const Graph& graph, Int core, std::size_t wanted, std::vector<Edge>& edges, Dice& dice) {
    const bool both_ways = graph.directed && !graph.acyclic;
    NumberSet taken;
    const auto is_new = [&](const Edge& edge) {
        if (edge.first == edge.second) return !graph.simple && !graph.acyclic;
        return !graph.simple || taken.insert(edge.first * core + edge.second);
    };
    for (const Edge& edge : edges) is_new(edge);
    if (graph.simple && Wide{core} * core <= Wide{wanted} * 4) {
        std::vector<Edge> unused;
        for (Int from = 0; from < core; ++from) {
            for (Int to = both_ways ? 0 : from; to < core; ++to) {
                if (is_new({from, to})) unused.emplace_back(from, to);
            }
        }
        dice.shuffle(unused);
        unused.resize(wanted - edges.size());
        append(edges, unused);
    }
    while (edges.size() < wanted) {
        Edge edge{dice.in({0, core - 1}), 0};
        edge.second = dice.in({0, core - 1});
        if (!both_ways && edge.first > edge.second) std::swap(edge.first, edge.second);
        if (is_new(edge)) edges.push_back(edge);
    }
}

bool can_hold(const Graph& graph, Int vertices, Int edges) {
    if (edges == 0) return true;
    if (vertices < (graph.simple || graph.acyclic ? 2 : 1)) return false;
    if (graph.acyclic && !graph.directed) return edges < vertices;
    const Wide pairs = Wide{vertices} * (vertices - 1);
    return !graph.simple || edges <= (graph.directed && !graph.acyclic ? pairs : pairs / 2);
}

}  // namespace

std::optional<GraphFlaw> check_graph(const Graph& graph, Int vertices, const std::vector<Int>& ends) {
    std::vector<Index> numbers;
    const Index count = renumber(graph, vertices, ends, numbers);
    std::vector<Index> leader(count);
    std::iota(leader.begin(), leader.end(), 0);
    const auto leader_of = [&](Index vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    };
    const bool is_forest = graph.acyclic && !graph.directed;
    NumberSet taken;
    Int parts = vertices;
    for (Index edge = 0; edge < ends.size() / 2; ++edge) {
        Index from = numbers[2 * edge];
        Index to = numbers[2 * edge + 1];
        if (from == to && (graph.simple || graph.acyclic))
            return GraphFlaw{edge, "an edge must join two different vertices"};
        if (!graph.directed && from > to) std::swap(from, to);
        if (graph.simple && !is_forest && !taken.insert(static_cast<Int>(from * count + to)))
            return GraphFlaw{edge, "an edge must not occur twice"};
        from = leader_of(from);
        to = leader_of(to);
        if (from == to && is_forest) return GraphFlaw{edge, "an edge must not close a cycle"};
        if (from != to) --parts;
        leader[from] = to;
    }
    if (graph.connected && parts > 1) return GraphFlaw{0, "the graph must be connected"};
    if (graph.acyclic && graph.directed && has_directed_cycle(count, numbers))
        return GraphFlaw{0, "the graph must have no cycle"};
    return std::nullopt;
}

std::optional<std::vector<Int>> draw_graph(const Graph& graph, Int vertices, Int edges, Dice& dice,
                                           std::optional<TreeShape> backbone) {
    if (!can_hold(graph, vertices, edges) || (graph.connected && edges + 1 < vertices)) return std::nullopt;
    const Int used = std::clamp<Int>(vertices, 0, 2 * edges + 1);
    std::vector<Edge> list;
    Int core = used;
    if (backbone || graph.connected || (graph.acyclic && !graph.directed) || dice.chance(40)) {
        const auto shape =
            backbone ? *backbone : static_cast<TreeShape>(dice.index(static_cast<Index>(TreeShape::count)));
        for (Int vertex = 1; vertex < used; ++vertex)
            list.emplace_back(parent_in(shape, vertex, used, dice), vertex);
        if (!backbone && edges + 1 < used && dice.chance(50)) dice.shuffle(list);
        list.resize(std::min(list.size(), static_cast<Index>(edges)));
    } else if (dice.chance(30)) {
        // As dense as can be, with the other vertices left alone.
        core = std::min<Int>(used, 2);
        while (!can_hold(graph, core, edges)) ++core;
    }
    if (static_cast<Int>(list.size()) < edges) add_edges(graph, core, static_cast<Index>(edges), list, dice);

    const bool is_tidy = backbone ? backbone != TreeShape::random : dice.chance(25);
    const Int spacing = is_tidy || used == 0 ? 1 : vertices / used;
    std::vector<Int> labels;
    for (Int vertex = 0; vertex < used; ++vertex)
        labels.push_back(graph.first + vertex * spacing + dice.in({0, spacing - 1}));
    if (!is_tidy) {
        dice.shuffle(labels);
        dice.shuffle(list);
    }
    std::vector<Int> ends;
    for (auto [from, to] : list) {
        if (!is_tidy && !graph.directed && dice.chance(50)) std::swap(from, to);
        ends.push_back(labels[static_cast<Index>(from)]);
        ends.push_back(labels[static_cast<Index>(to)]);
    }
    return ends;
}

}  // namespace grader::spec
