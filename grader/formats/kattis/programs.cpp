// The programs of a Kattis package.
#include <algorithm>
#include <map>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {
namespace {

// A folder with its own `build` and `run` scripts is a language like any other.
Language scripted_language() {
    return {.name = "build-and-run",
            .compile = {"sh", "-c",
                        "cp -R _src/. out && cd out && if [ -f build ]; then ./build; fi && test -f run"},
            .run = {"sh", "-c", R"(exec "$0" "$@")", "{out}/run"},
            .compile_time_limit = 120 * second};
}

std::string language_of_file(const Package& package, const Path& file) {
    const Language* language = language_of(package.languages, file);
    if (language == nullptr) return "";
    const std::string first = language->name == "python" ? first_line(text_or_empty(file)) : "";
    return first.starts_with("#!") && contains_text(first, "python2") ? "python2" : language->name;
}

// That of most of its files. Between equals, a script is more likely to be a helper.
std::string language_of_program(const Package& package, const Path& path) {
    std::map<std::string, int> weights;
    for (const Path& file : is_folder(path) ? list_files(path) : std::vector{path}) {
        const std::string language = language_of_file(package, file);
        if (language.empty()) continue;
        const int tie_break = language == "cpp" ? 2 : language.starts_with("py") ? 0 : 1;
        weights.try_emplace(language, tie_break).first->second += 3;
    }
    const auto most = std::ranges::max_element(weights, {}, [](const auto& one) { return one.second; });
    return most != weights.end() ? most->first : "";
}

// Also in a language that is not set up here: to pass such a validator over would let wrong outputs through.
bool may_be_a_program(const Package& package, const Path& path) {
    static const Strings extensions = split_words(
        ".adb .a68 .apl .bash .sh .cs .cob .lisp .cl .cr .d .dart .ex .erl .fs .f90 .fth .go .hs .java .jl "
        ".js .kt .lua .m .ml "
        ".nim .odin .pas .php .pl .pm .py2 .py3 .rb .rkt .rs .scala .scm .swift .ts .vb .zig .jar .exe");
    if (why_unreadable(path, max_source_size) || language_of(package.languages, path) != nullptr) return true;
    const std::string text = read_file(path);
    return contains(extensions, lowercase_extension(path)) || text.starts_with("#!") ||
           text.starts_with("\177ELF");
}

std::vector<Path> output_validator_paths(Package& package, bool has_custom_checker) {
    const Path single = package.root / "output_validator";
    const Path several = package.root / "output_validators";
    if (!has_custom_checker) return {};
    std::vector<Path> paths = entries_of(package, several);
    if (is_folder(single)) {
        if (!paths.empty()) package.warn(several, "it is not used, since there is output_validator/");
        return {single};
    }
    std::erase_if(paths, [&](const Path& path) {
        if (may_be_a_program(package, path)) return false;
        package.note("output_validators/" + path.filename().string() + " is no program, and is not run");
        return true;
    });
    return paths;
}

}  // namespace

Program read_program(Package& package, Path path, std::string language, bool may_be_scripted) {
    // Some packages wrap the program's folder in another.
    const auto inner =
        filtered(list_folder(path), [](const Path& one) { return !is_litter(one.filename()); });
    if (may_be_scripted && inner.size() == 1 && is_folder(inner.front())) path = inner.front();
    if (may_be_scripted && (is_file(path / "build") || is_file(path / "run"))) {
        language = scripted_language().name;
        package.add_language(scripted_language());
    }
    if (language.empty()) language = language_of_program(package, path);
    Program program = package.program_at(path, language);
    program.constants = package.rules.constants;
    return program;
}

std::vector<Checker*> output_validators(Package& package) {
    std::vector<Checker*> all;
    all.reserve(package.rules.checkers.size() + 1);
    for (Checker& checker : package.rules.checkers) all.push_back(&checker);
    if (auto* task = std::get_if<Interactive>(&package.rules.task)) all.push_back(&task->interactor);
    return all;
}

Strings languages_for(const std::string& code) {
    if (code == "python3" || code == "python3numpy") return {"python", "pypy"};
    if (code == "cppgmp") return {"cpp"};
    return {code};
}

void read_validators(Package& package, bool has_custom_checker, bool is_interactive) {
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        for (const Path& path : entries_of(package, package.root / folder)) {
            const Program validator = read_program(package, path, "", true);
            if (language_named(package.languages, validator.language) != nullptr) {
                package.authoring.validators.push_back(validator);
            } else {
                package.note("the input validator " + validator.name + " is not run: " + validator.language +
                             " is not supported");
                package.authoring.lacks_a_validator |=
                    !contains(Strings{".txt", ".md"}, lowercase_extension(path));
            }
        }
    }
    for (const Path& path : output_validator_paths(package, has_custom_checker))
        package.rules.checkers.push_back({read_program(package, path, "", true), Protocol::kattis});
    const bool needs_one = is_interactive || package.rules.max_passes > 1;
    if ((has_custom_checker && package.rules.checkers.empty()) ||
        (needs_one && package.rules.checkers.size() != 1)) {
        package.error("this kind of problem needs one output validator, but there are " +
                      std::to_string(package.rules.checkers.size()));
    } else if (is_interactive) {
        package.rules.task = Interactive{package.rules.checkers.front()};
        package.rules.checkers.clear();
    }
    for (const Path& folder : entries_of(package, package.root / "include")) {
        if (!package.holds(folder)) package.error(folder, "it lies outside the package");
        append(package.errors, walk_folder(folder).errors);
        for (const std::string& language : languages_for(folder.filename()))
            package.rules.overlays[language] = folder;
    }
}

}  // namespace grader::formats::kattis
