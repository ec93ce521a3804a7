#include "spec/shapes.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "spec/attempts.hpp"
#include "spec/sizes.hpp"

namespace grader::spec {
namespace {

enum class Role { fixed, setting, number, key, parent, short_text, text };

// Whether a field has one value for the whole input, or for each dataset.
bool is_single(const Description& description, const Field& field) {
    if (field.count) return false;
    const Index loop = description.loop_around(field.block);
    return loop == none || std::ranges::any_of(description.fields, [&](const Field& other) {
               return other.is_size && !other.is_word() && other.block == field.block;
           });
}

Role role_of(const Description& description, const Field& field) {
    constexpr Int room_for_collisions = 10'000;
    if (field.is_word()) return field.highest > short_word ? Role::text : Role::short_text;
    if (!field.low || field.is_size || field.kind == Kind::vertex) return Role::fixed;
    if (field.parents) return Role::parent;
    if (is_single(description, field)) return Role::setting;
    const bool is_key = field.kind == Kind::integer && field.highest >= room_for_collisions;
    return is_key ? Role::key : Role::number;
}

class ShapeList {
public:
    explicit ShapeList(const Description& description) : description_(description) {
        plain_ = {.volume = Int{1} << description.top_level,
                  .reach = infinite,
                  .full = true,
                  .split = Split::few_large,
                  .backbone = TreeShape::random,
                  .mix = Mix::even};
        const Pattern for_settings = has_sizes() ? Pattern::middle : Pattern::highest;
        for (const Field& field : description.fields) {
            roles_.push_back(role_of(description, field));
            plain_.patterns.push_back(roles_.back() == Role::setting ? for_settings : Pattern::uniform);
        }
    }

    std::vector<Shape> list() {
        shapes_ = {{"random", plain_, "random"}};
        add_pattern("sorted", "sorted", Pattern::rising, {Role::number, Role::key, Role::text});
        add_pattern("all equal", "equal", Pattern::equal,
                    {Role::number, Role::key, Role::short_text, Role::text});
        add_tree("a path", "path", TreeShape::path, Pattern::highest);
        add_pattern("keys that collide in unordered_map", "", Pattern::same_bucket, {Role::key});
        add_pattern("keys that collide in Python's dict", "", Pattern::long_probe, {Role::key});
        add_pattern("reversed", "reversed", Pattern::falling, {Role::number, Role::key});
        add_tree("a star", "star", TreeShape::star, Pattern::lowest);
        add_long_ranges();
        add_layouts();
        add_pattern("the largest values", "largest", Pattern::highest,
                    {Role::setting, Role::number, Role::key});
        if (has_sizes())
            add_pattern("the smallest values", "smallest", Pattern::lowest,
                        {Role::setting, Role::number, Role::key});
        add_pattern("few distinct values", "few-values", Pattern::few, {Role::number, Role::key, Role::text});
        add_pattern("rising, then falling", "organ-pipe", Pattern::organ_pipe, {Role::number, Role::key});
        add_pattern("keys that collide in unordered_map after reserve", "", Pattern::same_reserved_bucket,
                    {Role::key});
        add_pattern("Thue-Morse words", "thue-morse", Pattern::thue_morse, {Role::text});
        add_pattern("periodic words", "periodic", Pattern::runs, {Role::text});
        add_pattern("palindromes", "palindromes", Pattern::near_extremes, {Role::text});
        add_tree("a caterpillar", "caterpillar", TreeShape::caterpillar, Pattern::uniform);
        add_tree("a binary tree", "binary-tree", TreeShape::binary, Pattern::middle);
        return std::move(shapes_);
    }

private:
    // Without any, the numbers themselves are what makes an input large.
    bool has_sizes() const { return std::ranges::any_of(description_.fields, &Field::is_size); }

    Strategy with_pattern(Pattern pattern, const std::vector<Role>& roles) const {
        Strategy strategy = plain_;
        for (Index id = 0; id < roles_.size(); ++id) {
            if (contains(roles, roles_[id])) strategy.patterns[id] = pattern;
        }
        return strategy;
    }

    void add_pattern(const char* name, const char* key, Pattern pattern, const std::vector<Role>& roles) {
        const Strategy strategy = with_pattern(pattern, roles);
        if (strategy.patterns != plain_.patterns) shapes_.push_back({name, strategy, key});
    }

    void add_tree(const char* name, const char* key, TreeShape backbone, Pattern of_parents) {
        Strategy strategy = with_pattern(of_parents, {Role::parent});
        strategy.backbone = backbone;
        if (strategy.patterns != plain_.patterns ||
            std::ranges::any_of(description_.fields,
                                [](const Field& field) { return field.kind == Kind::vertex; }))
            shapes_.push_back({name, strategy, key});
    }

    // As in `l:1..n r:l..n`.
    void add_long_ranges() {
        Strategy strategy = plain_;
        for (const Field& right : description_.fields) {
            if (!right.low || right.is_size) continue;
            for (const Index slot : slots_in(right.low)) {
                const Field* left = description_.visible(slot, right.block, right.id);
                if (left == nullptr || left->is_size || left->block != right.block) continue;
                strategy.patterns[left->id] = Pattern::lowest;
                strategy.patterns[right.id] = Pattern::highest;
            }
        }
        if (strategy.patterns != plain_.patterns)
            shapes_.push_back({"the longest ranges", strategy, "long-ranges"});
    }

    void add_layouts() {
        const auto add = [&](const char* name, const char* key) -> Strategy& {
            return shapes_.emplace_back(Shape{name, plain_, key}).strategy;
        };
        bool has_branches = false;
        bool has_datasets = std::ranges::any_of(description_.fields, &Field::counts_sizes);
        for (const Block& block : description_.blocks) {
            for (const Statement& statement : block.statements) {
                has_branches = has_branches || statement.type == Statement::Type::either;
                has_datasets = has_datasets || statement.least;
            }
        }
        if (has_branches) add("one kind of line after another", "phases").mix = Mix::in_phases;
        if (has_datasets) add("many datasets", "many-datasets").split = Split::many_small;
        if (std::ranges::any_of(description_.fields, [](const Field& field) {
                return !field.factors.empty() && !field.aims.empty();
            })) {
            add("many short rows", "short-rows").grid = Split::many_small;
            add("few long rows", "long-rows").grid = Split::few_large;
        }
    }

    const Description& description_;
    std::vector<Role> roles_;
    Strategy plain_;
    std::vector<Shape> shapes_;
};

}  // namespace

std::vector<Shape> slow_shapes(const Spec& spec) {
    return ShapeList(spec.description()).list();
}

Strings pattern_names(const Spec& spec) {
    Strings keys = transformed(slow_shapes(spec), &Shape::key);
    std::erase(keys, "");
    return keys;
}

Shape varied(const Spec& spec, Shape shape, std::uint64_t seed, std::uint64_t number) {
    const Description& description = spec.description();
    Dice dice(seed, number);
    Strategy& strategy = shape.strategy;
    std::vector<Index> free_fields;
    for (const Field& field : description.fields) {
        if (role_of(description, field) != Role::fixed) free_fields.push_back(field.id);
    }
    switch (dice.in({0, free_fields.empty() ? 3 : 9})) {
        case 0: strategy.split = static_cast<Split>(dice.index(3)); break;
        case 1: strategy.grid = static_cast<Split>(dice.index(3)); break;
        case 2: strategy.backbone.reset(); break;
        case 3: strategy.mix = static_cast<Mix>(dice.index(3)); break;
        case 4: strategy.reach = Wide{1} << dice.in({1, 64}); break;
        default: {
            // One field takes another shape's pattern, or any.
            const Index id = dice.pick(free_fields);
            const bool borrows = dice.chance(50);
            strategy.patterns[id] =
                borrows ? dice.pick(slow_shapes(spec)).strategy.patterns[id] : draw_pattern(dice);
        }
    }
    shape.is_variation = true;
    return shape;
}

std::optional<ShapedInput> draw_shape(const Spec& spec, const Shape& shape, std::uint64_t seed,
                                      Diagnostics& diagnostics) {
    constexpr int max_attempts = 50;
    constexpr std::size_t max_effort = 4'000'000;
    const Description& description = spec.description();
    Dice dice(seed, 0);
    Attempts attempts;
    for (int attempt = 0; attempt < max_attempts && attempts.effort < max_effort; ++attempt) {
        throw_if_interrupted();
        Writer writer(description, shape.strategy, dice);
        if (auto input = attempts.write(spec, writer)) return ShapedInput{std::move(*input), writer.peaks()};
    }
    diagnostics.push_back({attempts.obstacle.place, attempts.obstacle.rule});
    return std::nullopt;
}

}  // namespace grader::spec
