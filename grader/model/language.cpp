#include "model/language.hpp"

namespace grader {
namespace {

Strings words(std::string_view command) {
    return split_words(command);
}

Language python(const std::string& name, const std::string& interpreter, const Strings& extensions) {
    // Importing py_compile would take three times as long as the interpreter's start.
    const std::string check_syntax =
        "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    return {.name = name,
            .extensions = extensions,
            .compile = {interpreter, "-I", "-S", "-c", check_syntax, "{source}"},
            .run = words(interpreter + " -B {flags} {source}"),
            // A fixed hash seed makes the order of sets repeatable. PyPy would size its nursery by the CPU,
            // and let its heap nearly double between collections.
            .environment = {"PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYPY_GC_NURSERY=4MB",
                            "PYPY_GC_MAJOR_COLLECT=1.2", "OPENBLAS_NUM_THREADS=1"},
            .read_paths = {"/etc/python3*", "/etc/pypy3*"},
            .syntax = Syntax::python,
            .install = interpreter,
            .sample = R"(print("ok"))"};
}

const std::string c_sample = "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }";

// The leak check needs ptrace, and by default 256 MiB of freed blocks are held back.
const std::string sanitizer_options = "ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16";

// The heap ends below the memory limit, so that garbage is collected before it could count.
const std::string java_machine =
    "java -Xmx{heap_mib}m -Xss{stack_kib}k -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData "
    "-Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true ";

// By default warnings would be part of the output, and a source that starts with "<?" would print itself.
const std::string php =
    "php -d display_errors=stderr -d log_errors=0 -d short_open_tag=1 -d memory_limit=-1 ";

}  // namespace

Languages builtin_languages() {
    return {
        {.name = "cpp",
         .extensions = {".cpp", ".cc", ".cxx", ".c++"},
         .flags = {"-O2", "-std=gnu++20"},
         .compile = words("g++ -DONLINE_JUDGE {includes} {sources} {flags} -pthread -o {out}/program"),
         .run = {"{out}/program"},
         .environment = {sanitizer_options},
         .syntax = Syntax::c,
         .install = "g++",
         .sample = c_sample},
        {.name = "c",
         .extensions = {".c"},
         .flags = {"-O2", "-std=gnu17"},
         .compile = words("gcc -DONLINE_JUDGE {includes} {sources} {flags} -pthread -lm -o {out}/program"),
         .run = {"{out}/program"},
         .environment = {sanitizer_options},
         .syntax = Syntax::c,
         .install = "gcc",
         .sample = c_sample},
        python("python", "python3", {".py", ".py3"}),
        python("pypy", "pypy3", {".pypy"}),
        {.name = "java",
         .extensions = {".java"},
         .compile =
             words("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 "
                   "-proc:none {flags} -d {out} {sources}"),
         .run = words(java_machine + "-cp {out} {class}"),
         .read_paths = {"/etc/java*"},
         .syntax = Syntax::java,
         .install = "default-jdk-headless",
         .sample = R"(class Main { public static void main(String[] a) { System.out.println("ok"); } })"},
        {.name = "kotlin",
         .extensions = {".kt"},
         .compile = words("kotlinc {flags} {sources} -include-runtime -d {out}/program.jar"),
         .run = words(java_machine + "-jar {out}/program.jar"),
         .environment = {"JAVA_OPTS=-Xmx1g -XX:-UsePerfData -Djava.io.tmpdir=."},
         .read_paths = {"/etc/java*"},
         .file_name = "main.kt",
         .install = "kotlin",
         .compile_time_limit = 120 * second,
         .sample = R"(fun main() { println("ok") })"},
        {.name = "rust",
         .extensions = {".rs"},
         .flags = {"-O", "--edition=2021"},
         .compile = words("rustc --crate-name=program --cfg ONLINE_JUDGE -Cstrip=debuginfo {flags} {source} "
                          "-o {out}/program"),
         .run = {"{out}/program"},
         .syntax = Syntax::rust,
         .install = "rustc",
         .sample = R"(fn main() { println!("ok"); })"},
        {.name = "go",
         .extensions = {".go"},
         .compile = words("go build -trimpath -tags ONLINE_JUDGE {flags} -o {out}/program {sources}"),
         .run = {"{out}/program"},
         .environment = {"GOMEMLIMIT={heap_mib}MiB", "GO111MODULE=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"},
         .file_name = "main.go",
         .install = "golang-go",
         .compile_time_limit = 120 * second,
         .sample = R"(package main; import "os"; func main() { os.Stdout.WriteString("ok\n") })"},
        {.name = "javascript",
         .extensions = {".js", ".mjs", ".cjs"},
         .compile = words("node --check {source}"),
         .run = words("node --max-old-space-size={heap_mib} --max-semi-space-size=4 --stack-size={stack_kib} "
                      "{flags} {source}"),
         .read_paths = {"/etc/ssl/openssl.cnf"},
         .syntax = Syntax::javascript,
         .install = "nodejs",
         .sample = R"(console.log("ok"))"},
        {.name = "csharp",
         .extensions = {".cs"},
         .flags = {"-optimize+"},
         .compile =
             words("mcs -warn:0 -define:ONLINE_JUDGE -codepage:utf8 -unsafe -r:System.Numerics {flags} "
                   "-out:{out}/program.exe {sources}"),
         .run = {"mono", "{out}/program.exe"},
         .environment = {"MONO_GC_PARAMS=soft-heap-limit={heap_mib}m", "MONO_DISABLE_SHARED_AREA=1",
                         "MONO_DEBUG=no-gdb-backtrace"},
         .read_paths = {"/etc/mono"},
         .install = "mono-mcs",
         .sample = R"(class Sample { static void Main() { System.Console.WriteLine("ok"); } })"},
        // Not +RTS -M, under which large arrays would have only half of the limit.
        {.name = "haskell",
         .extensions = {".hs"},
         .flags = {"-O2"},
         .compile = words("ghc -v0 -w -DONLINE_JUDGE {flags} -outputdir objects -o {out}/program {modules}"),
         .run = {"{out}/program"},
         .install = "ghc",
         .compile_time_limit = 120 * second,
         .sample = R"(main = putStrLn "ok")",
         .compiler_read_paths = {"/var/lib/ghc"}},
        {.name = "ocaml",
         .extensions = {".ml"},
         .flags = {"-O3"},
         .compile = words("ocamlopt -w -a -I {folder} -I +str -I +unix str.cmxa unix.cmxa {flags} {modules} "
                          "-o {out}/program"),
         .run = {"{out}/program"},
         .file_name = "main.ml",
         .install = "ocaml",
         .sample = R"(let () = print_endline "ok")"},
        {.name = "ruby",
         .extensions = {".rb"},
         .compile = words("ruby --disable-gems -W0 -c {source}"),
         .run = words("ruby {flags} {source}"),
         // In bytes: the stack may fill the memory, and a tenth of that may be allocated between collections.
         .environment = {"RUBY_THREAD_VM_STACK_SIZE={stack_kib}000",
                         "RUBY_GC_MALLOC_LIMIT_MAX={memory_mib}00000",
                         "RUBY_GC_OLDMALLOC_LIMIT_MAX={memory_mib}00000"},
         .install = "ruby",
         .sample = R"(puts "ok")"},
        {.name = "php",
         .extensions = {".php"},
         .compile = words(php + "-n -l {source}"),
         .run = words(php + "{flags} {source}"),
         .read_paths = {"/etc/php*"},
         .install = "php-cli",
         .sample = R"(<?php echo "ok\n";)"},
        {.name = "pascal",
         .extensions = {".pas", ".pp"},
         .flags = {"-O2"},
         .compile = words("fpc -l- -v0 -veb -gl -dONLINE_JUDGE {flags} -FU. -o{out}/program {source}"),
         .run = {"{out}/program"},
         .file_name = "main.pas",
         .install = "fp-compiler",
         .sample = "begin writeln('ok') end.",
         .compiler_read_paths = {"/etc/fpc*"}},
    };
}

Language python2_language() {
    return {.name = "python2",
            .run = words("python2 -B {flags} {source}"),
            .environment = {"PYTHONIOENCODING=utf-8"},
            .read_paths = {"/etc/python2*"},
            .syntax = Syntax::python};
}

const Language* language_named(const Languages& languages, std::string_view name) {
    for (const Language& language : languages) {
        if (language.name == name) return &language;
    }
    return nullptr;
}

const Language* language_of(const Languages& languages, const Path& file) {
    // By the compilers' own convention, a capital C is C++.
    const std::string extension = file.extension() == ".C" ? ".cpp" : lowercase_extension(file);
    for (const Language& language : languages) {
        if (contains(language.extensions, extension)) return &language;
    }
    return nullptr;
}

Strings names_of(const Languages& languages) {
    Strings names;
    for (const Language& language : languages) names.push_back(language.name);
    return names;
}

bool is_source_for(const Language& language, const Path& file, const Languages& languages) {
    const Language* own = language_of(languages, file);
    return own != nullptr && (own->name == language.name ||
                              (own->syntax == Syntax::python && language.syntax == Syntax::python));
}

}  // namespace grader
