#include "build/debugging.hpp"

namespace grader::build {

Strings sanitizer_flags(Checks checks) {
    return {"-Og", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
            checks == Checks::quick ? "-D_GLIBCXX_ASSERTIONS" : "-D_GLIBCXX_DEBUG"};
}

Strings sanitizer_environment(bool zeroes_heap) {
    // The leak checker needs ptrace, and a solution owes nobody its memory back.
    return {std::string("ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=64:handle_abort=1:handle_sigill=1:"
                        "print_legend=0") +
                (zeroes_heap ? ":malloc_fill_byte=0" : ""),
            "UBSAN_OPTIONS=print_stacktrace=1"};
}

Language for_debugging(Language language) {
    for (Strings* words : {&language.compile, &language.run, &language.flags}) {
        for (std::string& word : *words) word = replace_all(word, "ONLINE_JUDGE", "LOCAL");
    }
    language.environment.emplace_back("LOCAL=1");
    if (language.syntax == Syntax::c) {
        append(language.flags, sanitizer_flags(Checks::thorough));
        append(language.flags, {"-Wall", "-Wextra", "-Wshadow", "-Wno-unused-result", "-Wno-sign-compare"});
        if (!contains(language.compile, "-DLOCAL")) language.flags.insert(language.flags.begin(), "-DLOCAL");
        append(language.environment, sanitizer_environment());
    }
    if (language.syntax == Syntax::rust) append(language.flags, {"-Cdebug-assertions=on"});
    if (!language.run.empty() && Path(language.run.front()).filename() == "java")
        language.run.insert(language.run.begin() + 1, "-ea");
    language.time_multiplier *= 5;
    language.extra_time += second;
    language.extra_memory += gib;
    language.compile_time_limit *= 2;
    return language;
}

}  // namespace grader::build
