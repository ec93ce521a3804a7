#include "judge/test_data.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "base/whole_key.hpp"
#include "judge/keys.hpp"
#include "spec/generate.hpp"
#include "spec/shapes.hpp"
#include "store/stamp.hpp"

namespace grader::judge {
namespace {

struct TextRecord {
    store::Blob blob;
    Repairs repairs;
    Digest raw;  // before the repairs, if there were any
};

std::optional<CleanText> load(store::Cache& cache, const std::optional<TextRecord>& record) {
    const auto content = record ? cache.load(record->blob) : std::nullopt;
    if (!content) return std::nullopt;
    return CleanText{*content, record->repairs, record->raw};
}

TextRecord store_clean(store::Cache& cache, const Data& raw, LastNewline missing = LastNewline::add) {
    TextRecord record;
    record.blob = cache.store_stream(
        [&](const store::Cache::Sink& sink) { record.repairs = clean_text(raw, sink, missing); });
    if (record.repairs.any()) record.raw = digest_of(raw);
    return record;
}

CleanText loaded(store::Cache& cache, const TextRecord& record) {
    return {cache.load_or_throw(record.blob), record.repairs, record.raw};
}

CleanText keep(store::Cache& cache, const Digest& key, const TextRecord& record) {
    cache.remember(key, record);
    return loaded(cache, record);
}

// The hash may be of the file as it is, or as it was before a checkout changed its line ends.
std::optional<CleanText> checked(std::optional<CleanText> text, const std::string& sha256,
                                 const std::string& what, const TestCase& test, Diagnostics& errors) {
    if (!text || sha256.empty() || text->content.digest.hex() == sha256 ||
        (text->repairs.any() && text->raw.hex() == sha256))
        return text;
    errors.push_back({place_of(test),
                      fmt::format("the {} of test {} does not match the package's hash", what, test.name),
                      "expected " + sha256 + "\nfound    " + text->content.digest.hex()});
    return std::nullopt;
}

struct GeneratedRecord {
    TextRecord input;
    bool has_answer = false;
    TextRecord answer;
};

struct Generated {
    CleanText input;
    std::optional<CleanText> answer;  // if the generator wrote that too
};

std::optional<Generated> load(store::Cache& cache, const std::optional<GeneratedRecord>& record) {
    const auto input = record ? load(cache, record->input) : std::nullopt;
    const auto answer = input && record->has_answer ? load(cache, record->answer) : std::nullopt;
    if (!input || (record->has_answer && !answer)) return std::nullopt;
    return Generated{*input, answer};
}

std::optional<Data> written_by_generator(Worker& worker, const std::string& name) {
    return name.empty() ? std::nullopt : exec::read_scratch_file(worker.runner.scratch(), name);
}

bool has_arguments_for_judging(const Data& settings) {
    return contains_any(replace_all(settings.read(0, mib), "visualizer_args", ""), {"args:", "args\""});
}

std::optional<Generated> generate(Worker& worker, const Problem& problem, const TestCase& test,
                                  const Invocation& invocation, Diagnostics& errors) {
    const Executable* generator =
        build_required(worker, invocation.program, Author::setter, "generator", errors);
    if (generator == nullptr) return std::nullopt;
    store::Cache& cache = worker.context.cache;
    const DataSource& data_source = test.data_source;
    Key key("generate");
    add_all_but(key, invocation, {&invocation.program});
    for (const Path& file : test.generator_files) key.add(file.filename().native()).add(digest_of_path(file));
    key.add(digest_of_path(test.input_header)).add(digest_of_path(test.input_footer));
    add_whole(key, data_source.reseeding);
    key.add(generator->identity)
        .add(test.generated_files)
        .add(data_source.answer_file)
        .add(data_source.settings_file);
    if (auto known = load(cache, worker.context.recall<GeneratedRecord>(key.digest()))) return known;

    ToolResult made = generate_test(worker, problem.rules, test);
    const auto settings =
        made.failed() ? std::nullopt : written_by_generator(worker, data_source.settings_file);
    if (settings && has_arguments_for_judging(*settings))
        made.failure = "wrote arguments into " + data_source.settings_file + ", which is not supported,";
    if (made.failed()) {
        errors.push_back({place_of(test),
                          fmt::format("the generator {} for test {} (arguments: {})", made.failure, test.name,
                                      shell_command(invocation.arguments)),
                          made.error_output});
        return std::nullopt;
    }
    const auto answer = written_by_generator(worker, data_source.answer_file);
    const GeneratedRecord record{store_clean(cache, made.output), answer.has_value(),
                                 answer ? store_clean(cache, *answer) : TextRecord{}};
    cache.remember(key.digest(), record);
    return Generated{loaded(cache, record.input),
                     answer ? std::optional(loaded(cache, record.answer)) : std::nullopt};
}

CleanText stated(Worker& worker, const std::string& text) {
    return loaded(worker.context.cache, store_clean(worker.context.cache, Data::of(text)));
}

std::optional<CleanText> import_input(Worker& worker, const Rules& rules, const TestCase& test,
                                      Diagnostics& errors) {
    // A hash is of whole lines, and a footer starts on a line of its own.
    const bool is_completed =
        rules.adds_last_newline || !test.input_sha256.empty() || !test.input_footer.empty();
    auto input =
        import_text(worker, test.input, errors, is_completed ? LastNewline::add : LastNewline::leave);
    if (input && !(test.input_header.empty() && test.input_footer.empty()))
        input->content = stated(worker, with_header_and_footer(test, input->content.data).text()).content;
    return input;
}

std::optional<CleanText> draw(Worker& worker, const TestCase& test, const SpecDraw& draw,
                              Diagnostics& errors) {
    Key key("draw");
    add_whole(key, draw);
    store::Cache& cache = worker.context.cache;
    if (auto known = load(cache, worker.context.recall<TextRecord>(key.digest()))) return known;
    Diagnostics trouble;
    std::optional<std::string> input;
    const std::vector<spec::Shape> shapes = spec::slow_shapes(draw.spec);
    if (const spec::Shape* shape =
            draw.pattern.empty() ? nullptr : find_by(shapes, &spec::Shape::key, draw.pattern)) {
        if (auto shaped = spec::draw_shape(draw.spec, *shape, draw.seed, trouble))
            input = std::move(shaped->input);
    } else {
        input = spec::draw_test(draw.spec, draw.seed, draw.index, trouble);
    }
    if (input) return keep(cache, key.digest(), {cache.store(Data::of(std::move(*input)))});
    for (const Diagnostic& error : trouble)
        errors.push_back({error.place, error.message + " (test " + test.name + ")", error.detail});
    return std::nullopt;
}

std::optional<CleanText> solve(Worker& worker, const Problem& problem, const TestCase& test,
                               const store::Content& input, Diagnostics& errors) {
    const Program* program = test.data_source.reference ? &*test.data_source.reference
                             : problem.rules.reference  ? &*problem.rules.reference
                                                        : nullptr;
    if (program == nullptr) {
        const auto known = problem.origin.missing_answers.find(test.name);
        errors.push_back(
            known != problem.origin.missing_answers.end()
                ? known->second
                : Diagnostic{place_of(test),
                             fmt::format("test {0} has no answer: add {0}{1}, or a reference to make it",
                                         test.name, problem.origin.answer_extension)});
        return std::nullopt;
    }
    const Executable* reference = build_required(worker, *program, Author::contestant, "reference", errors);
    if (reference == nullptr) return std::nullopt;
    store::Cache& cache = worker.context.cache;
    const Rules& rules = problem.rules;
    Key key = (rules.is_checked_while_running() ? check_key : run_key)("answer", worker, rules, test);
    key.add(reference->identity).add(input.digest);
    if (auto known = load(cache, worker.context.recall<TextRecord>(key.digest()))) return known;
    const ToolResult made =
        run_reference(worker, rules, *reference, {test, input.data}, reference_limits(rules, *reference));
    if (!made.failed()) return keep(cache, key.digest(), {cache.store(made.output)});
    errors.push_back({{display_path(program->file)},
                      fmt::format("the reference {} on test {}", made.failure, test.name),
                      made.error_output});
    return std::nullopt;
}

}  // namespace

const Executable* build_required(Worker& worker, const Program& program, Author author, std::string_view role,
                                 Diagnostics& errors) {
    const Executable& built = worker.build(program, author);
    if (built.ready()) return &built;
    const bool has_toolchain = built.status != Executable::Status::no_toolchain;
    errors.push_back({{display_path(program.file)},
                      fmt::format("the {} {}", role, has_toolchain ? "does not compile" : "cannot be built"),
                      built.error});
    return nullptr;
}

std::optional<CleanText> import_text(Worker& worker, const Path& file, Diagnostics& errors,
                                     LastNewline missing) {
    store::Cache& cache = worker.context.cache;
    const auto stamp = store::stamp_of(file);
    if (!stamp) throw_errno("cannot read " + file.string());
    // A small file is quicker to read than to look up.
    const bool worth_remembering = stamp->size > store::Blob::max_inline_size && stamp->settled;
    const Digest key = Key("import").add(stamp->digest).add(static_cast<int>(missing)).digest();
    if (auto known = worth_remembering ? load(cache, worker.context.recall<TextRecord>(key)) : std::nullopt)
        return known;

    // Judging uses a copy, so that an edit in the middle of a run cannot file a result under the wrong input.
    const TextRecord record = store_clean(cache, Data::in_file(file, stamp->size), missing);
    if (record.repairs.undecodable) {
        errors.push_back(
            {{display_path(file)}, "starts like UTF-16 or UTF-32 but is not valid in it; save it as UTF-8"});
        return std::nullopt;
    }
    if (worth_remembering) cache.remember(key, record);
    return loaded(cache, record);
}

std::optional<CleanText> make_input(Worker& worker, const Problem& problem, const TestCase& test,
                                    Diagnostics& errors) {
    if (test.draw) return draw(worker, test, *test.draw, errors);
    if (test.data_source.input_text) return stated(worker, *test.data_source.input_text);
    std::optional<CleanText> input;
    if (!test.generator) {
        input = import_input(worker, problem.rules, test, errors);
    } else if (const auto made = generate(worker, problem, test, *test.generator, errors)) {
        input = made->input;
    }
    return checked(input, test.input_sha256, "input", test, errors);
}

std::optional<CleanText> make_answer(Worker& worker, const Problem& problem, const TestCase& test,
                                     const store::Content& input, Diagnostics& errors) {
    const bool is_left = problem.rules.compares_bytes(test) && !problem.rules.adds_last_newline;
    if (!test.answer.empty())
        return import_text(worker, test.answer, errors, is_left ? LastNewline::leave : LastNewline::add);
    if (test.data_source.answer_text) return stated(worker, *test.data_source.answer_text);
    if (test.generator && !test.data_source.answer_file.empty()) {
        const auto made = generate(worker, problem, test, *test.generator, errors);
        if (!made) return std::nullopt;
        if (made->answer) return made->answer;
    }
    if (!problem.rules.needs_answers()) return CleanText{};
    return checked(solve(worker, problem, test, input, errors), test.answer_sha256, "answer", test, errors);
}

Place place_of(const TestCase& test) {
    if (test.draw || test.data_source.input_text) return {};
    return {display_path(test.generator ? test.generator->program.file : test.input)};
}

}  // namespace grader::judge
