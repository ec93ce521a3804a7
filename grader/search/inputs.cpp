#include "search/inputs.hpp"

#include "model/recipes.hpp"
#include "spec/generate.hpp"

namespace grader::search {

Inputs::Inputs(const Programs& programs, const InputOptions& options, const Strings& samples)
    : guess(samples.empty() ? spec::Guess{} : spec::guess(samples)),
      guard(programs, guess.samples),
      programs_(programs),
      options_(options),
      seed_(options.parts == 1
                ? options.seed
                : Key("shard").add(std::to_string(options.seed)).add(options.part).digest().number()),
      spec_(options.draws_from_spec && programs.problem.authoring.spec ? &*programs.problem.authoring.spec
                                                                       : nullptr) {
    if (spec_ != nullptr) shapes_ = spec::slow_shapes(*spec_);
}

Trial Inputs::growing(Worker& worker, std::uint64_t number) const {
    if (are_guessed()) return from_guess(number);
    if (number % count() < generators())
        return from_generator(worker, growing_recipe(programs_.patterns(), seed_, among_generators(number)));
    // The slow shapes follow the first case of the largest size. Later, a variation of one comes now and
    // then.
    constexpr std::uint64_t first_shaped = 305;
    constexpr std::uint64_t gap = 10;
    constexpr std::uint64_t gaps_between_variations = 200;
    number /= count();
    std::optional<spec::Shape> shape;
    if (number >= first_shaped && (number - first_shaped) % gap == 0) {
        const std::uint64_t turn = (number - first_shaped) / gap;
        if (turn < shapes_.size()) {
            shape = shapes_[turn];
        } else if (turn % gaps_between_variations == 0) {
            shape =
                spec::varied(*spec_, shapes_[turn / gaps_between_variations % shapes_.size()], seed_, number);
        }
    }
    return from_spec(number, shape, 0);
}

Trial Inputs::heavy(Worker& worker, std::uint64_t number, const Trial& slowest) const {
    if (are_guessed()) return from_guess(number);
    if (number % count() < generators())
        return from_generator(
            worker, heavy_recipe(programs_.patterns(), seed_, among_generators(number), slowest.recipe));
    // Each slow shape, and then in turn two variations of the slowest case and one in any pattern.
    number /= count();
    std::optional<spec::Shape> shape;
    if (number < shapes_.size()) {
        shape = shapes_[number];
    } else if (number % 3 != 0) {
        shape =
            spec::varied(*spec_, slowest.shape.value_or(shapes_[number / 3 % shapes_.size()]), seed_, number);
    }
    return from_spec(number, shape, spec::top_level(*spec_));
}

std::string Inputs::guessed_spec() const {
    return are_guessed() && guess.spec && !guess.is_loose ? guess.spec->one_line() : "";
}

// The trial's number if the spec took no turns.
std::uint64_t Inputs::among_generators(std::uint64_t number) const {
    return number / count() * generators() + number % count();
}

Trial Inputs::from_generator(Worker& worker, Recipe recipe) const {
    const std::int64_t seeds_each = (std::int64_t{1} << 31) / options_.parts;
    recipe.seed = options_.part * seeds_each + recipe.seed % seeds_each;
    return programs_.generate(worker, recipe);
}

Trial Inputs::from_guess(std::uint64_t number) const {
    const auto made = spec::guessed_case(guess, seed_, number);
    if (!made) return {.origin = Origin::guess, .outcome = Outcome::dropped};
    return {.origin = Origin::guess, .distance = made->distance, .input = Data::of(made->input)};
}

// An ordinary case takes the place of a shape that a rule of the spec forbids.
Trial Inputs::from_spec(std::uint64_t number, const std::optional<spec::Shape>& shape, int min_level) const {
    Diagnostics errors;
    if (auto made = shape ? spec::draw_shape(*spec_, *shape, seed_ + number, errors) : std::nullopt)
        return {.origin = Origin::spec, .shape = shape, .input = Data::of(std::move(made->input))};
    auto made = spec::stress_case(*spec_, seed_, number, {.min_level = min_level}, errors);
    if (!made) return {.origin = Origin::spec, .outcome = Outcome::broken, .error = errors.back()};
    return {.origin = Origin::spec, .input = Data::of(std::move(*made))};
}

}  // namespace grader::search
