#include "spec/cuts.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "spec/number_set.hpp"
#include "spec/spec.hpp"

namespace grader::spec {
namespace {

struct Stretch {
    Int from = 0;
    Int length = 0;

    bool holds(Wide position) const { return position >= from && position - from < length; }
};

// The same stretch in a list whose length is not quite the size, such as n-1 or 2*n.
Stretch fitted(Stretch stretch, Int size, Int list_length) {
    const Int scale = std::max<Int>((list_length + 1) / std::max<Int>(size, 2), 1);
    const Int length = saturated(std::min<Wide>(Wide{stretch.length} * scale, list_length));
    return {saturated(std::min<Wide>(Wide{stretch.from} * scale, list_length - length)), length};
}

Int first_index(const Field& field) {
    return field.low->op == Op::constant && field.low->value == 0 ? 0 : 1;
}

Int moved_index(Int value, Int first, Stretch stretch) {
    if (stretch.holds(Wide{value} - first)) return first + stretch.from;
    return Wide{value} - first < stretch.from ? value : value - stretch.length;
}

void cut_list(const Recording& recording, Index list, Stretch stretch, Revision& revision) {
    Int position = 0;
    for (Index item = list + 1; item < recording.entries[list].end; item = recording.entries[item].end) {
        if (stretch.holds(position++)) revision.removed[item] = true;
    }
}

// A removed vertex leaves its children to its parent. The root stays.
void cut_parents(const Recording& recording, Index list, Stretch stretch, Revision& revision) {
    const Int first = recording.entries[list].field->first;
    stretch.from = std::max<Int>(stretch.from, 1);
    std::vector<Int> target{first};
    for (Index item = list + 1; item < recording.entries[list].end; ++item) {
        const auto vertex = static_cast<Int>(target.size());
        revision.values[item] = target[static_cast<Index>(recording.entries[item].value - first)];
        revision.removed[item] = stretch.holds(vertex);
        target.push_back(stretch.holds(vertex) ? revision.values[item]
                                               : moved_index(first + vertex, first, stretch));
    }
}

// For each removed vertex, a kept one that it can reach through removed ones.
std::vector<Int> find_merge_targets(const std::vector<Int>& ends, Stretch stretch) {
    std::vector<Int> merged_into(static_cast<Index>(stretch.length), -1);
    std::vector<Index> first_end(merged_into.size(), none);
    std::vector<Index> next_end(ends.size(), none);
    std::vector<Index> reached;
    const auto reach = [&](Int vertex, Int target) {
        const auto removed = static_cast<Index>(vertex - stretch.from);
        if (!stretch.holds(vertex) || merged_into[removed] >= 0) return;
        merged_into[removed] = target;
        reached.push_back(removed);
    };
    for (Index end = 0; end < ends.size(); ++end) {
        if (!stretch.holds(ends[end])) {
            reach(ends[end ^ 1], ends[end]);
        } else {
            next_end[end] = std::exchange(first_end[static_cast<Index>(ends[end] - stretch.from)], end);
        }
    }
    for (Index i = 0; i < reached.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        for (Index end = first_end[reached[i]]; end != none; end = next_end[end])
            reach(ends[end ^ 1], merged_into[reached[i]]);
    }
    return merged_into;
}

// Removed vertices take ttarget edges with them, or merge into neighbours if the graph must stay connected.
void cut_vertices(const Recording& recording, Index list, Index owner, Stretch stretch, Revision& revision) {
    const Entry& loop = recording.entries[list];
    const Graph& graph = *loop.statement->graph;
    std::vector<Index> passes;
    std::vector<Int> ends;
    for (Index pass = list + 1; pass < loop.end; pass = recording.entries[pass].end) {
        passes.push_back(pass);
        ends.push_back(recording.entries[pass + 1].value - graph.first);
        ends.push_back(recording.entries[pass + 2].value - graph.first);
    }
    if (graph.connected && stretch.length <= loop.value + 1) {
        const std::vector<Int> merged_into = find_merge_targets(ends, stretch);
        for (Int& end : ends) {
            if (stretch.holds(end)) end = merged_into[static_cast<Index>(end - stretch.from)];
        }
    }
    NumberSet taken;
    for (Index edge = 0; edge < passes.size(); ++edge) {
        const Index pass = passes[edge];
        Int from = ends[2 * edge];
        Int to = ends[2 * edge + 1];
        revision.values[pass + 1] = moved_index(from, 0, stretch) + graph.first;
        revision.values[pass + 2] = moved_index(to, 0, stretch) + graph.first;
        if (!graph.directed && from > to) std::swap(from, to);
        const bool collapsed =
            from == to && recording.entries[pass + 1].value != recording.entries[pass + 2].value;
        const auto key = static_cast<Int>(scrambled(static_cast<std::uint64_t>(from))) ^ to;
        if (!stretch.holds(from) && !stretch.holds(to) && !collapsed && (!graph.simple || taken.insert(key)))
            continue;
        revision.removed[pass] = true;
        if (loop.owner != owner && loop.owner != Entry::nobody) --revision.values[loop.owner];
    }
}

// Distinct indexes would collide if they moved one by one.
void compress_distinct(const Recording& recording, Index owner, Revision& revision) {
    std::vector<std::vector<Index>> by_field(max_fields);
    for (Index at = owner + 1; at < recording.entries.size();) {
        const Entry& entry = recording.entries[at];
        const bool is_index =
            entry.type == Entry::Type::value && entry.owner == owner && !entry.field->is_word();
        if (is_index && entry.field->distinct && !revision.removed[at])
            by_field[entry.field->id].push_back(at);
        at = revision.removed[at] ? entry.end : at + 1;
    }
    for (const std::vector<Index>& entries : by_field) {
        if (!entries.empty()) compress(entries, first_index(*recording.entries[entries[0]].field), revision);
    }
}

}  // namespace

std::vector<Index> find_owners(const Recording& recording) {
    std::vector<bool> owns(recording.entries.size());
    for (const Entry& entry : recording.entries) {
        if (entry.owner != Entry::nobody) owns[entry.owner] = true;
    }
    std::vector<Index> owners;
    for (Index at = 0; at < owns.size(); ++at) {
        if (owns[at]) owners.push_back(at);
    }
    return owners;
}

void cut(const Recording& recording, Index owner, Int from, Int length, Revision& revision) {
    const Stretch stretch{from, length};
    const Int size = recording.entries[owner].value;
    if (revision.values[owner] >= 0) revision.values[owner] -= length;
    for (Index at = owner; at < recording.entries.size(); ++at) {
        const Entry& entry = recording.entries[at];
        const bool has_edges = entry.type == Entry::Type::list && entry.statement != nullptr &&
                               entry.statement->graph && entry.value > 0;
        if (has_edges && recording.entries[at + 2].owner == owner) {
            cut_vertices(recording, at, owner, stretch, revision);
            at = entry.end - 1;
        } else if (entry.owner != owner) {
            continue;
        } else if (entry.type == Entry::Type::list && entry.field != nullptr && entry.field->parents) {
            cut_parents(recording, at, stretch, revision);
            at = entry.end - 1;
        } else if (entry.type == Entry::Type::list) {
            cut_list(recording, at, fitted(stretch, size, entry.value), revision);
        } else if (entry.field->is_word()) {
            const Stretch letters = fitted(stretch, size, entry.value);
            std::string word(recording.word(at));
            word.erase(static_cast<Index>(letters.from), static_cast<Index>(letters.length));
            revision.set_word(at, std::move(word));
        } else if (!entry.field->distinct) {
            revision.values[at] = moved_index(entry.value, first_index(*entry.field), stretch);
        }
    }
    compress_distinct(recording, owner, revision);
}

void compress(const std::vector<Index>& entries, Int lowest, Revision& revision) {
    std::vector<Int> values;
    values.reserve(entries.size());
    for (const Index entry : entries) values.push_back(revision.values[entry]);
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    for (const Index entry : entries) {
        const auto rank =
            std::lower_bound(values.begin(), values.end(), revision.values[entry]) - values.begin();
        revision.values[entry] = saturated(Wide{lowest} + rank);
    }
}

}  // namespace grader::spec
