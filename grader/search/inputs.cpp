#include "search/inputs.hpp"

#include "model/recipes.hpp"
#include "sources/lexer.hpp"
#include "spec/generate.hpp"
#include "spec/validate.hpp"

namespace grader::search {
namespace {

void add_constants(const Program& program, spec::Constants& constants) {
    constexpr std::size_t longest_word = 20;
    if (why_unreadable(program.file, max_source_size)) return;
    const std::string source = read_file(program.file);
    sources::Lexer lexer(source, program.file.extension() == ".py" ? Syntax::python : Syntax::c);
    while (const sources::Token token = lexer.next()) {
        const std::string_view text = token.text;
        const auto number = token.kind == sources::Token::Kind::number
                                ? parse_decimal(text.substr(0, text.find_first_of("lLuU")))
                                : std::nullopt;
        if (number && *number > 2 && *number < 9e18L)
            add_new(constants.numbers, static_cast<spec::Int>(*number));
        if (token.kind == sources::Token::Kind::literal && text.size() > 2 && text.size() < longest_word &&
            !contains(text, '%'))
            add_new(constants.words, std::string(text.substr(1, text.size() - 2)));
    }
}

}  // namespace

Inputs::Inputs(const Programs& programs, const InputOptions& options, const Strings& samples)
    : guess(samples.empty() ? spec::Guess{} : spec::guess(samples)),
      guard(programs, guess.samples),
      programs_(programs),
      options_(options),
      seed_(options.parts == 1
                ? options.seed
                : Key("shard").add(std::to_string(options.seed)).add(options.part).digest().number()),
      spec_(options.draws_from_spec && programs.problem.authoring.spec &&
                    !is_better_than(guess, *programs.problem.authoring.spec)
                ? &*programs.problem.authoring.spec
                : nullptr) {
    if (spec_ != nullptr) shapes_ = spec::slow_shapes(*spec_);
    // Other parts would only repeat them.
    if (spec_ != nullptr && options.part == 0) tiny_.emplace(*spec_);
    for (const Program& solution : programs.solutions()) add_constants(solution, constants_);
    if (programs.problem.rules.reference) add_constants(*programs.problem.rules.reference, constants_);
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
    if (auto input = chosen_input(number))
        return {.origin = Origin::spec, .input = Data::of(std::move(*input))};
    return from_spec(number, shape, 0);
}

// Of every ten cases, four are the next tiny inputs, and three are near a random case or a sample, or are
// guessed. Numbers that end in 1, 5 or 9 stay random, which the large cases and the slow shapes rely on.
std::optional<std::string> Inputs::chosen_input(std::uint64_t number) const {
    constexpr std::uint64_t first_tiny = 10;
    constexpr std::uint64_t most_tiny = 2500;
    constexpr int small_level = 4;
    const std::uint64_t turn = number % 10;
    if (number < first_tiny || (turn % 2 == 0 && turn < 8)) {
        const std::uint64_t index =
            number < first_tiny ? number : first_tiny + (number / 10 - 1) * 4 + turn / 2;
        auto input = tiny_ && index < most_tiny ? tiny_->at(index) : std::nullopt;
        if (input || turn % 4 == 0 || number < first_tiny) return input;
    } else if (turn == 1 || turn == 5 || turn == 9) {
        return std::nullopt;
    }
    spec::Dice dice(~seed_, number);
    if (turn == 8 && dice.chance(50)) {
        const auto guessed = spec::guessed_case(guess, seed_, number);
        if (guessed && spec::is_valid(*spec_, guessed->input)) return guessed->input;
    }
    Diagnostics ignored;
    const auto start = turn == 8 && !guess.samples.empty()
                           ? dice.pick(guess.samples)
                           : spec::stress_case(*spec_, seed_, number, {.max_level = small_level}, ignored);
    return start && std::ssize(*start) <= small_input ? spec::neighbour_of(*spec_, *start, constants_, dice)
                                                      : std::nullopt;
}

std::optional<Trial> Inputs::near(const Trial& trial, std::uint64_t number) const {
    const spec::Spec* spec = spec_ != nullptr                                 ? spec_
                             : are_guessed() && guess.spec && !guess.is_loose ? &*guess.spec
                                                                              : nullptr;
    spec::Dice dice(~seed_, number);
    std::optional<std::string> input = trial.input.text();
    for (spec::Int steps = dice.in({1, 3}); steps > 0 && input; --steps)
        input = spec != nullptr ? spec::neighbour_of(*spec, *input, constants_, dice) : std::nullopt;
    if (!input) return std::nullopt;
    return Trial{.origin = spec_ != nullptr ? Origin::spec : Origin::guess,
                 .distance = spec_ != nullptr ? 0 : spec::distance(guess, *input),
                 .input = Data::of(std::move(*input))};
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
    const auto made = spec::guessed_case(guess, seed_, number, constants_);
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
