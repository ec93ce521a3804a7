#include "workflow/stress/case_source.hpp"

#include <map>
#include <mutex>

#include "model/recipes.hpp"
#include "spec/generate.hpp"
#include "spec/shapes.hpp"

namespace grader::workflow {
namespace {

std::uint64_t own_seed(const SeedShare& share) {
    return share.parts == 1 ? share.seed
                            : Key("shard").add(std::to_string(share.seed)).add(share.part).digest().number();
}

class GeneratorSource : public CaseSource {
public:
    GeneratorSource(const StressPrograms& programs, std::size_t generator, const SeedShare& share)
        : programs_(programs), generator_(generator), share_(share) {}

    Trial make(judge::Worker& worker, std::uint64_t number) const override {
        return run(worker, growing_recipe(programs_.patterns(), own_seed(share_), among_all(number)));
    }

    Trial make_heavy(judge::Worker& worker, std::uint64_t number, const Trial* slowest) const override {
        return run(worker, heavy_recipe(programs_.patterns(), own_seed(share_), among_all(number),
                                        slowest != nullptr ? slowest->recipe : std::nullopt));
    }

    std::optional<Diagnostic> fault(const Variety& inputs) const override {
        const Invocation& generator = programs_.problem().authoring.stress_generators[generator_];
        const std::string message = inputs.fault_of_generator(generator.arguments);
        return message.empty() ? std::nullopt
                               : std::optional(Diagnostic{{display_path(generator.program.file)}, message});
    }

private:
    std::uint64_t among_all(std::uint64_t number) const {
        return number * programs_.patterns().size() + generator_;
    }

    Trial run(judge::Worker& worker, Recipe recipe) const {
        const std::int64_t seeds_each = (std::int64_t{1} << 31) / share_.parts;
        recipe.seed = share_.part * seeds_each + recipe.seed % seeds_each;
        worker.runner.clear_scratch();
        return programs_.generate(worker, recipe);
    }

    const StressPrograms& programs_;
    std::size_t generator_;
    SeedShare share_;
};

class SpecSource : public CaseSource {
public:
    SpecSource(spec::Spec spec, std::uint64_t seed)
        : spec_(std::move(spec)), seed_(seed), shapes_(spec::slow_shapes(spec_)) {}

    // The slow shapes follow the first case of the largest size. Later, a variation of one comes now and
    // then.
    Trial make(judge::Worker& /*worker*/, std::uint64_t number) const override {
        constexpr std::uint64_t first_shaped = 305;
        constexpr std::uint64_t gap = 10;
        constexpr std::uint64_t gaps_between_variations = 200;
        std::optional<Trial> trial;
        if (number >= first_shaped && (number - first_shaped) % gap == 0) {
            const std::uint64_t turn = (number - first_shaped) / gap;
            if (turn < shapes_.size()) {
                trial = draw_shaped(shapes_[turn], number);
            } else if (turn % gaps_between_variations == 0) {
                const spec::Shape& shape = shapes_[turn / gaps_between_variations % shapes_.size()];
                trial = draw_shaped(spec::varied(spec_, shape, seed_, number), number);
            }
        }
        return trial ? *trial : draw(number, {});
    }

    // Each slow shape, and then in turn two variations of the slowest case and one in any manner.
    Trial make_heavy(judge::Worker& /*worker*/, std::uint64_t number, const Trial* slowest) const override {
        std::optional<spec::Shape> shape;
        if (number < shapes_.size()) {
            shape = shapes_[number];
        } else if (number % 3 != 0) {
            const auto best = slowest != nullptr ? recall(*slowest) : std::nullopt;
            shape = spec::varied(spec_, best.value_or(shapes_[number / 3 % shapes_.size()]), seed_, number);
        }
        const std::optional<Trial> trial = shape ? draw_shaped(*shape, number) : std::nullopt;
        if (!shape || !trial) return draw(number, {.min_level = spec::top_level(spec_)});
        const Digest digest = digest_of(trial->input);
        const std::lock_guard lock(mutex_);
        heavy_shapes_.emplace(digest, *shape);
        return *trial;
    }

    std::string shape_of(const Trial& trial) const override {
        return recall(trial).value_or(spec::Shape{}).name;
    }

private:
    std::optional<spec::Shape> recall(const Trial& trial) const {
        const Digest digest = digest_of(trial.input);
        const std::lock_guard lock(mutex_);
        const auto found = heavy_shapes_.find(digest);
        return found == heavy_shapes_.end() ? std::nullopt : std::optional(found->second);
    }

    // Nothing where a rule of the spec forbids the shape.
    std::optional<Trial> draw_shaped(const spec::Shape& shape, std::uint64_t number) const {
        Diagnostics ignored;
        auto made = spec::draw_shape(spec_, shape, seed_ + number, ignored);
        if (!made) return std::nullopt;
        return Trial{.source = Trial::Source::spec, .input = Data::of(std::move(made->input))};
    }

    Trial draw(std::uint64_t number, const spec::CaseOptions& options) const {
        Diagnostics errors;
        auto made = spec::stress_case(spec_, seed_, number, options, errors);
        if (!made)
            return {
                .source = Trial::Source::spec, .outcome = Trial::Outcome::broken, .error = errors.front()};
        return {.source = Trial::Source::spec, .input = Data::of(std::move(made->input))};
    }

    spec::Spec spec_;
    std::uint64_t seed_;
    std::vector<spec::Shape> shapes_;
    mutable std::mutex mutex_;
    mutable std::map<Digest, spec::Shape> heavy_shapes_;  // by their inputs
};

class GuessSource : public CaseSource {
public:
    GuessSource(const spec::Guess& guess, std::uint64_t seed) : guess_(guess), seed_(seed) {}

    Trial make(judge::Worker& /*worker*/, std::uint64_t number) const override {
        const auto made = spec::guessed_case(guess_, seed_, number);
        if (!made) return {.source = Trial::Source::guess, .outcome = Trial::Outcome::dropped};
        return {.source = Trial::Source::guess, .distance = made->distance, .input = Data::of(made->input)};
    }

    Trial make_heavy(judge::Worker& worker, std::uint64_t number, const Trial* /*slowest*/) const override {
        return make(worker, number);
    }

private:
    const spec::Guess& guess_;
    std::uint64_t seed_;
};

}  // namespace

CaseSources sources_of(const StressPrograms& programs, bool uses_spec, const SeedShare& share) {
    CaseSources sources;
    for (std::size_t i = 0; i < programs.patterns().size(); ++i)
        sources.push_back(std::make_unique<GeneratorSource>(programs, i, share));
    const auto& spec = programs.problem().authoring.spec;
    if (uses_spec && spec) sources.push_back(std::make_unique<SpecSource>(*spec, own_seed(share)));
    return sources;
}

std::unique_ptr<CaseSource> source_of(const spec::Guess& guess, const SeedShare& share) {
    return std::make_unique<GuessSource>(guess, own_seed(share));
}

}  // namespace grader::workflow
