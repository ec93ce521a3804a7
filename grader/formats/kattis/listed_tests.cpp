// One test in generators.yaml: its command and seed, the files that it copies, and the text that it states.
#include <fmt/format.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <array>

#include "formats/kattis/generators.hpp"

namespace grader::formats::kattis {
namespace {

constexpr std::size_t max_stress_commands = 64;

// The lowest 31 bits of the SHA-512.
std::uint32_t seed_of(std::string_view text) {
    sha512_ctx context{};
    sha512_init(&context);
    sha512_update(&context, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
    std::array<std::uint8_t, SHA512_DIGEST_SIZE> digest{};
    sha512_digest(&context, digest.size(), digest.data());
    std::uint32_t seed = 0;
    for (const std::uint8_t byte : digest) seed = seed << 8 | byte;
    return seed & INT32_MAX;
}

// The number in {seed:7} only makes the command, and so its seed, differ from others.
std::string with_plain_seed(std::string word) {
    constexpr std::string_view start = "{seed:";
    for (std::size_t at = 0; (at = word.find(start, at)) != std::string::npos; ++at) {
        const std::size_t end = word.find_first_not_of("0123456789", at + start.size());
        if (end != std::string::npos && end > at + start.size() && word[end] == '}')
            word.replace(at, end - at, "{seed");
    }
    return word;
}

void replace_constants(Node& node, const Substitutions& constants) {
    if (contains_text(node.text, "{{")) node.text = substitute(node.text, constants);
    for (Node& item : node.items) replace_constants(item, constants);
}

// Takes the files BASE.in, BASE.ans and BASE.yaml that there are.
void take_files(const std::string& base, ListedTest& listed) {
    if (is_file(base + ".in")) listed.test.input = base + ".in";
    if (is_file(base + ".ans")) listed.test.answer = base + ".ans";
    if (is_file(base + ".yaml")) listed.settings_file = base + ".yaml";
}

std::optional<std::string> stated_text(NodeReader& reader, const Node* node) {
    if (node == nullptr) return std::nullopt;
    const std::string text = node->kind == Node::Kind::number ? node->text : reader.string(node).value_or("");
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

// With BAPCtools' validation.h, a validator generates instead if the name that it is started by says so.
void start_as_generator(Package& package, Program& program) {
    const Path folder = is_folder(program.file) ? program.file : program.file.parent_path();
    if (program.language != "cpp" || !is_file(folder / "validation.h")) return;
    Language language = *language_named(package.languages, program.language);
    language.name = program.language = "cpp-generator";
    language.run.insert(language.run.begin(), {"bash", "-c", R"(exec -a generator "$0" "$@")"});
    package.add_language(language);
}

}  // namespace

const Strings& test_keys() {
    static const Strings keys = split_words(
        "generate copy count match in ans out in.statement ans.statement in.download ans.download "
        "interaction yaml input hint desc");
    return keys;
}

RuleReader::RuleReader(Package& package, const Node& root)
    : package_(package),
      reader_(package.reader_of(generators_file(package))),
      bundles_(root.find("generators")),
      main_solution_(text_of(root.find("solution"))) {
    reader_.members(bundles_);
    if (main_solution_.starts_with('/')) package_.rules.reference = solution_at(main_solution_);
}

Inherited RuleReader::inherit(const Node& entry, Inherited above) {
    if (entry.has_key("solution")) {
        const Node* node = entry.find("solution");
        above.solution = reader_.string(node).value_or("");
        if (!above.solution->empty() && !above.solution->starts_with('/')) {
            reader_.wrong_kind(*node, "a path from the package's root, such as /submissions/accepted/a.cpp");
            above.solution.reset();
        }
    }
    above.salt = reader_.string(entry.find("random_salt")).value_or(above.salt);
    above.attempts =
        static_cast<int>(reader_.integer(entry.find("retries"), 1, 1'000'000).value_or(above.attempts));
    return above;
}

std::shared_ptr<const Node> RuleReader::read_settings(const Node* node) {
    if (reader_.members(node).empty()) return nullptr;
    Node settings = *node;
    replace_constants(settings, package_.rules.constants);
    return std::make_shared<Node>(std::move(settings));
}

const Program& RuleReader::solution_at(const std::string& path) {
    if (solutions_.contains(path)) return solutions_.at(path);
    const Path file = (package_.root / Path(path).relative_path()).lexically_normal();
    return solutions_[path] = package_.as_solution(read_program(package_, file, "", false));
}

const Program* RuleReader::generator_named(const std::string& name, const Node& at) {
    if (generators_.contains(name)) return &generators_.at(name);
    const Path folder = generators_file(package_).parent_path();
    const Node* bundle = find_inherited({bundles_}, name);
    std::vector<Path> files;
    for (const std::string& file : bundle != nullptr ? reader_.words(bundle) : Strings{name}) {
        const Path& path = files.emplace_back((folder / file).lexically_normal());
        if ((is_file(path) || is_folder(path)) && package_.holds(path)) continue;
        reader_.error(bundle != nullptr ? *bundle : at, "there is no " + in_quotes(file) + " in generators/");
        return nullptr;
    }
    if (files.empty()) {
        reader_.error(*bundle, "the generator " + in_quotes(name) + " lists no files");
        return nullptr;
    }
    for (const std::string shell : {"sh", "bash"}) {
        if (files.front().extension() == "." + shell &&
            language_of(package_.languages, files.front()) == nullptr)
            package_.languages.push_back(
                {.name = shell, .extensions = {"." + shell}, .run = {shell, "{source}"}, .install = shell});
    }
    // A header may come first in the list.
    std::stable_partition(files.begin(), files.end(),
                          [&](const Path& file) { return language_of(package_.languages, file) != nullptr; });
    Program program = read_program(package_, files.front(), "", true);
    start_as_generator(package_, program);
    program.extra_sources.assign(files.begin() + 1, files.end());
    return &(generators_[name] = std::move(program));
}

void RuleReader::read_command(const Node& node, std::optional<std::int64_t> count, const Inherited& rule,
                              TestCase& test) {
    std::string command = substitute(reader_.string(&node).value_or(""), package_.rules.constants);
    const bool varies_by_count = contains_text(command, "{count}");
    if (varies_by_count && !count)
        reader_.warner.error(node, R"({count} stays as it is, since the test has no "count")");
    if (count) command = replace_all(command, "{count}", std::to_string(*count));
    const auto [words, is_left_open] = split_quoted(command, Escapes::python);
    if (is_left_open || words.empty())
        return reader_.error(node,
                             is_left_open ? "a quote or a backslash is left open" : "the command is empty");
    const Program* program = generator_named(words.front(), node);
    if (program == nullptr) return;

    const std::string turn = count.value_or(1) != 1 ? fmt::format(":{}", *count - 1) : "";
    Reseeding seeded{.seed = seed_of(fmt::format("{}{}{}", rule.salt, turn, trim(command))),
                     .attempts = rule.attempts};
    for (std::size_t i = 1; i < words.size(); ++i)
        seeded.arguments.push_back(with_plain_seed(replace_all(words[i], "{name}", "testcase")));
    test.generator = Invocation{*program, seeded.arguments_for(0)};
    test.generated_files = {"testcase.in"};
    test.data_source.answer_file = "testcase.ans";
    test.data_source.settings_file = "testcase.yaml";
    const bool has_seed = test.generator->arguments != seeded.arguments;
    if (has_seed || varies_by_count) test.data_source.is_repeat = false;
    if (!has_seed) return;
    if (rule.attempts > 1) test.data_source.reseeding = seeded;

    // Stress takes what a generator prints, and has other meanings for braces.
    const std::string plain = replace_all(join(seeded.arguments, " "), "{seed}", "");
    if (!contains(plain, '{') && !contains_text(command, "{name}") &&
        stress_commands_.size() < max_stress_commands &&
        stress_commands_.insert({program->name, plain}).second)
        package_.authoring.stress_generators.push_back({*program, seeded.arguments});
}

std::optional<ListedTest> RuleReader::read(const Node& entry, const std::string& name,
                                           std::optional<std::int64_t> count, const Inherited& above) {
    const std::string stored = package_.root / "data" / name;
    const Inherited rule = inherit(entry, above);
    ListedTest listed{.test = {.data_source = {.is_repeat = count.has_value()}}};
    TestCase& test = listed.test;
    const bool is_text = entry.kind == Node::Kind::string;
    const bool names_file = is_text && entry.text.ends_with(".in");
    const Node* command = is_text && !names_file ? &entry : entry.find("input", "generate");
    if (command != nullptr) read_command(*command, count, rule, test);
    // An entry without a value stands for a test in data/, as in older packages.
    if (entry.kind == Node::Kind::null || (is_file(stored + ".in") && is_file(stored + ".ans"))) {
        listed = {.test = {.data_source = {.is_repeat = test.data_source.is_repeat}}};
        take_files(stored, listed);
    } else {
        const auto copied = names_file ? entry.text.substr(0, entry.text.size() - 3)
                                       : reader_.string(entry.find("copy")).value_or("");
        const std::string base = (generators_file(package_).parent_path() / copied).lexically_normal();
        if (!copied.empty()) take_files(base, listed);
        if ((test.data_source.input_text = stated_text(reader_, entry.find("in")))) test.input.clear();
        if ((test.data_source.answer_text = stated_text(reader_, entry.find("ans")))) test.answer.clear();
        const bool is_shown =
            entry.has_key("in.download") || (!copied.empty() && is_file(base + ".in.download"));
        if (is_shown && name.starts_with("sample/") && !command && test.input.empty() &&
            !test.data_source.input_text)
            return std::nullopt;
    }
    if (entry.find("yaml") != nullptr && listed.settings_file != stored + ".yaml") {
        listed.settings = read_settings(entry.find("yaml"));
        listed.settings_file = listed.settings ? generators_file(package_) : Path();
    }

    const bool has_input = !test.input.empty() || test.data_source.input_text;
    const bool has_answer = !test.answer.empty() || test.data_source.answer_text;
    if (has_input && test.generator) {
        if (!has_answer)
            reader_.error(entry,
                          R"("generate" for the answer alone, beside "in" or "copy", is not supported)");
        test.generator.reset();
    } else if (!has_input && command == nullptr) {
        reader_.error(entry,
                      fmt::format(R"(test {} has no input: it needs "generate", "in", or a "copy" of a )"
                                  "file NAME.in",
                                  name));
    }
    if (has_answer || !package_.rules.needs_answers()) return listed;
    if (!rule.solution) {
        package_.note("generators.yaml names no solution, so an accepted submission makes the answers");
        return listed;
    }
    if (rule.solution->empty() && has_input)
        reader_.error(entry, fmt::format(R"(test {} has no answer: it needs "ans" or a "solution")", name));
    if (!rule.solution->empty() && rule.solution != main_solution_)
        test.data_source.reference = solution_at(*rule.solution);
    return listed;
}

}  // namespace grader::formats::kattis
