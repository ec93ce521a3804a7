#include "shrink/by_generator.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/shrinking.hpp"
#include "model/recipes.hpp"

namespace grader::shrink {
namespace {

constexpr std::size_t few_draws = 600;

std::uint64_t distance_of(const Parameter& parameter, std::int64_t value) {
    return static_cast<std::uint64_t>(std::abs(value - parameter.origin()));
}

void move_to_distance(const Parameter& parameter, std::int64_t& value, std::uint64_t distance) {
    value = parameter.origin() + static_cast<std::int64_t>(distance) * (value < parameter.origin() ? -1 : 1);
}

// 0, 1, 2, 3, 4, 6, 9, ...: small failing inputs are rare, so the small sizes are tried closely.
std::vector<std::uint64_t> steps_up_to(std::uint64_t distance) {
    std::vector<std::uint64_t> steps;
    for (std::uint64_t step = 0; step < distance;
         step += std::max<std::uint64_t>(step < 64 ? step / 2 : step * 3, 1))
        steps.push_back(step);
    if (distance > 4) append(steps, {distance - distance / 4, distance - 1});
    return steps;
}

class DrawShrinker {
public:
    DrawShrinker(GeneratorOracle& oracle, const std::vector<Parameter>& parameters)
        : oracle_(oracle), parameters_(parameters) {}

    void run() {
        while (lower_arguments() || lower_draws(true) || delete_iterations() || zero_blocks() ||
               lower_draws(false) || reorder()) {
        }
    }

private:
    const std::vector<Draw>& draws() const {
        static const std::vector<Draw> none;
        const auto& recorded = oracle_.best_call().draws;
        return recorded ? *recorded : none;
    }

    template <typename Change>
    std::optional<std::size_t> adopt(std::size_t count, const Change& change) {
        return oracle_.adopt_first_call(count, [&](std::size_t index) {
            Recipe recipe = oracle_.best_call().recipe;
            std::vector<Draw> changed = draws();
            change(index, recipe, changed);
            return GeneratorCall{recipe, changed};
        });
    }

    std::map<std::uint64_t, std::vector<std::size_t>> positions_by_site() const {
        std::map<std::uint64_t, std::vector<std::size_t>> positions;
        for (std::size_t i = 0; i < draws().size(); ++i) positions[draws()[i].site].push_back(i);
        return positions;
    }

    // With the same draws, a lower size gives the start of the same input.
    bool lower_arguments() {
        const auto lower = [&](std::size_t i) {
            const auto steps = steps_down(distance_of(parameters_[i], oracle_.best_call().recipe.values[i]));
            const auto change = [&](std::size_t index, Recipe& recipe, std::vector<Draw>& /*changed*/) {
                move_to_distance(parameters_[i], recipe.values[i], steps[index]);
            };
            return adopt(steps.size(), change).has_value();
        };
        return shrink_each([&] { return parameters_.size(); }, lower);
    }

    // The first draws are often sizes, and lowering them pays at any length.
    bool lower_draws(bool only_first) {
        const auto count = [&] {
            return only_first                    ? std::min<std::size_t>(draws().size(), 4)
                   : draws().size() <= few_draws ? draws().size()
                                                 : 0;
        };
        return shrink_each(count, [&](std::size_t i) {
            const auto steps = steps_down(draws()[i].value);
            const auto change = [&](std::size_t index, Recipe& /*recipe*/, std::vector<Draw>& changed) {
                changed[i].value = steps[index];
            };
            return adopt(steps.size(), change).has_value();
        });
    }

    // The draws between two at the same call site are whole iterations of a loop. When they are deleted, the
    // loop's count must fall by as many: it may be an argument, one of the last few draws before, or nothing.
    bool delete_iterations() {
        std::vector<std::pair<std::size_t, std::uint64_t>> loops;
        for (const auto& [site, positions] : positions_by_site()) {
            if (positions.size() > 1) loops.emplace_back(positions.front(), site);
        }
        std::sort(loops.begin(), loops.end());
        loops.resize(std::min<std::size_t>(loops.size(), draws().size() <= few_draws ? 6 : 2));
        bool progress = false;
        for (const auto& loop : loops) {
            progress |= shrink_blocks(
                [&] { return positions_by_site()[loop.second].size(); }, Blocks::adjacent,
                [&](const std::vector<Span>& blocks) { return delete_first_of(blocks, loop.second); });
        }
        return progress;
    }

    std::optional<std::size_t> delete_first_of(const std::vector<Span>& blocks, std::uint64_t site) {
        struct Deletion {
            std::size_t block;
            std::optional<std::size_t> argument;
            std::optional<std::size_t> draw;
        };
        const auto by_site = positions_by_site();
        std::vector<std::size_t> starts = by_site.at(site);
        starts.push_back(draws().size());
        std::vector<Deletion> deletions;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            const std::size_t size = blocks[block].size();
            for (std::size_t i = 0; i < parameters_.size(); ++i) {
                const bool has_room =
                    distance_of(parameters_[i], oracle_.best_call().recipe.values[i]) >= size;
                if (parameters_[i].choices.empty() && has_room) deletions.push_back({block, i});
            }
            std::size_t counts = 0;
            for (std::size_t i = starts[blocks[block].begin]; i-- > 0 && counts < 2;) {
                if (draws()[i].value < size || by_site.at(draws()[i].site).size() * 2 > starts.size())
                    continue;
                deletions.push_back({block, std::nullopt, i});
                ++counts;
            }
            deletions.push_back({block});
        }
        const auto adopted =
            adopt(deletions.size(), [&](std::size_t index, Recipe& recipe, std::vector<Draw>& changed) {
                const auto& [block, argument, draw] = deletions[index];
                const std::size_t size = blocks[block].size();
                if (argument)
                    move_to_distance(parameters_[*argument], recipe.values[*argument],
                                     distance_of(parameters_[*argument], recipe.values[*argument]) - size);
                if (draw) changed[*draw].value -= size;
                changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(starts[blocks[block].begin]),
                              changed.begin() + static_cast<std::ptrdiff_t>(starts[blocks[block].end]));
            });
        return adopted ? std::optional(deletions[*adopted].block) : std::nullopt;
    }

    bool zero_blocks() {
        return shrink_blocks([&] { return draws().size(); }, Blocks::adjacent,
                             [&](const std::vector<Span>& blocks) {
                                 return adopt(blocks.size(), [&](std::size_t index, Recipe& /*recipe*/,
                                                                 std::vector<Draw>& changed) {
                                     for (std::size_t i = blocks[index].begin; i < blocks[index].end; ++i)
                                         changed[i].value = 0;
                                 });
                             });
    }

    // Puts the lower of two successive draws at a site first.
    bool reorder() {
        std::vector<std::pair<std::size_t, std::size_t>> swaps;
        for (const auto& [site, positions] : positions_by_site()) {
            for (std::size_t i = 1; i < positions.size() && draws().size() <= few_draws; ++i) {
                if (draws()[positions[i]].value < draws()[positions[i - 1]].value)
                    swaps.emplace_back(positions[i - 1], positions[i]);
            }
        }
        return adopt(swaps.size(),
                     [&](std::size_t index, Recipe& /*recipe*/, std::vector<Draw>& changed) {
                         std::swap(changed[swaps[index].first], changed[swaps[index].second]);
                     })
            .has_value();
    }

    GeneratorOracle& oracle_;
    const std::vector<Parameter>& parameters_;
};

}  // namespace

void shrink_arguments(GeneratorOracle& oracle, const std::vector<Parameter>& parameters, std::size_t seeds) {
    const std::int64_t first_seed = oracle.best_call().recipe.seed;
    const auto reseeded = [&](std::size_t number) {
        Recipe recipe = oracle.best_call().recipe;
        if (number > 0) recipe.seed = derived_seed(first_seed, number);
        return recipe;
    };
    for (bool progress = true; std::exchange(progress, false);) {
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const auto steps = steps_up_to(distance_of(parameters[i], oracle.best_call().recipe.values[i]));
            const auto adopted = oracle.adopt_first_call(steps.size() * seeds, [&](std::size_t index) {
                Recipe recipe = reseeded(index % seeds);
                move_to_distance(parameters[i], recipe.values[i], steps[index / seeds]);
                return GeneratorCall{recipe};
            });
            progress = progress || adopted;
        }
    }
    // A generator that picks its own sizes prints smaller inputs for some seeds.
    for (std::size_t from = 1; from < 4 * seeds;) {
        const auto adopted = oracle.adopt_first_call(
            4 * seeds - from, [&](std::size_t index) { return GeneratorCall{reseeded(from + index)}; });
        from += adopted.value_or(4 * seeds) + 1;
    }
}

void shrink_draws(GeneratorOracle& oracle, const std::vector<Parameter>& parameters) {
    if (oracle.best_call().draws) DrawShrinker(oracle, parameters).run();
}

}  // namespace grader::shrink
