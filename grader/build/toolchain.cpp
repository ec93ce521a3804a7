#include "build/toolchain.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "exec/ending.hpp"
#include "sandbox/process.hpp"
#include "store/stamp.hpp"

namespace grader::build {
namespace {

// Version managers put shims on the PATH, which need the user's home and are slow. The tool behind one is
// asked once where it lives.
struct Probe {
    const char* pattern;  // of the tool's name
    Strings arguments;
    std::string label;              // starts the line that holds the answer
    bool names_executable = false;  // and not its home
};

const Probe* probe_for(const std::string& name) {
    static const Strings python{"-c",
                                "import sys; print(sys.executable); print(getattr(sys, 'base_prefix', "
                                "sys.prefix)); print(sys.version)"};
    static const Probe probes[] = {
        {"python*", python, "", true},
        {"pypy*", python, "", true},
        {"node", {"-p", R"(process.execPath + "\n" + process.version)"}, "", true},
        {"ruby", {"--disable-gems", "-rrbconfig", "-e", "puts RbConfig.ruby, RUBY_DESCRIPTION"}, "", true},
        {"php", {"-n", "-r", R"(echo PHP_BINARY, "\n", PHP_VERSION;)"}, "", true},
        // These only start the compiler, and may stay the same when it is upgraded.
        {"ghc", {"--numeric-version"}},
        {"mcs", {"--version"}},
        {"fpc", {"-iWD"}},
        {"rustc", {"--print", "sysroot"}},
        {"go", {"env", "GOROOT", "GOVERSION"}},
        {"java", {"-XshowSettings:properties", "-XX:-UsePerfData", "-version"}, "java.home = "},
        {"javac", {"-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-version"}, "java.home = "},
    };
    for (const Probe& probe : probes) {
        if (glob_matches(probe.pattern, name)) return &probe;
    }
    return nullptr;
}

bool is_executable(const Path& file) {
    return is_file(file) && ::access(file.c_str(), X_OK) == 0;
}

// Python 2 goes by several names, and pyenv's shim fails unless that version is the chosen one.
Strings other_names_of_python2() {
    Strings names{"python2.7", "pypy2", "pypy"};
    const Path shims = search_path("python2").parent_path();
    for (const Path& version :
         shims.filename() == "shims" ? list_folder(shims.parent_path() / "versions") : std::vector<Path>{}) {
        if (version.filename().native().starts_with("2.7")) names.push_back(version / "bin/python2");
    }
    return names;
}

void apply_answer(const std::string& answer, const Probe& probe, Tool& tool) {
    std::vector<Path> paths;
    Strings versions;
    for (const std::string& raw : split_lines(answer)) {
        const std::string line(trim(raw));
        if (line.starts_with(probe.label + "/")) paths.emplace_back(line.substr(probe.label.size()));
        if (probe.label.empty() ? !line.starts_with('/') : line.starts_with("java.runtime.version"))
            versions.push_back(line);
    }
    tool.version = join(versions, " ");
    if (paths.empty()) return;
    const Path executable = probe.names_executable ? paths[0] : paths[0] / "bin" / tool.executable.filename();
    if (is_executable(executable)) tool.executable = executable;
    if (!probe.names_executable || paths.size() > 1) tool.home = real_path(paths.back());
}

Digest digest_of_tool(store::Cache& cache, const Path& file) {
    const auto stamp = store::stamp_of(file);
    if (!stamp) throw_errno("cannot read " + file.string());
    const Digest key = Key("tool").add(stamp->digest).digest();
    if (const auto known = cache.find<Digest>(key)) return *known;
    const Digest digest = digest_of(Data::in_file(file, stamp->size));
    if (stamp->settled) cache.remember(key, digest);
    return digest;
}

// Never the whole home, which may be ~/.local or the user's own home folder.
std::vector<Path> toolchain_parts(const Path& home) {
    std::vector<Path> parts;
    for (const char* name : {"bin", "lib", "lib64", "lib32", "libexec", "include", "pyvenv.cfg"})
        parts.push_back(home / name);
    // A folder made for one toolchain: Java, Go, Kotlin, PyPy.
    for (const char* marker : {"release", "pkg/tool", "build.txt", "lib_pypy"}) {
        if (::access((home / marker).c_str(), F_OK) == 0 &&
            home != environment_variable("HOME").value_or("")) {
            append(parts, {home, home / "src", home / "pkg"});
        }
    }
    for (const Path& entry : list_folder(home)) {
        if (glob_matches("*-linux-gnu", entry.filename())) parts.push_back(entry);  // a compiler's sysroot
    }
    return parts;
}

}  // namespace

Path search_path(const std::string& name) {
    if (contains(name, '/')) return is_executable(name) ? absolute_path(name) : Path();
    for (const std::string& folder : split(environment_variable("PATH").value_or("/usr/bin:/bin"), ':')) {
        const Path file = Path(folder) / name;
        // ccache needs a cache of its own, which the sandbox would not let it have.
        if (is_executable(file) && real_path(file).filename() != "ccache") return absolute_path(file);
    }
    return {};
}

const Tool& Toolchains::find(const std::string& name) {
    return tools_.get(name, [&] {
        Tool tool = locate(name);
        if (name != "python2" || tool.error.empty()) return tool;
        for (const std::string& other : other_names_of_python2()) {
            if (tool = locate(other); tool.version.starts_with("2.")) return tool;
        }
        return Tool{.error = "Python 2 is not installed; put python2 or pypy on the PATH"};
    });
}

Tool Toolchains::locate(const std::string& name) {
    Tool tool{.executable = search_path(name)};
    if (tool.executable.empty()) return {.error = name + " is not installed"};
    if (const Probe* probe = probe_for(tool.executable.filename())) {
        const sandbox::Limits limits{.wall_time = 30 * second, .file_size = mib};
        Strings arguments{tool.executable};
        append(arguments, probe->arguments);
        const sandbox::Printed answer = sandbox::run_unconfined(arguments, limits.wall_time);
        if (!answer.outcome.succeeded()) {
            return {.error = tool.executable.string() + " " + exec::describe_ending(answer.outcome, limits) +
                             ": " + first_line(answer.outcome.error_output)};
        }
        apply_answer(probe->label.empty() ? answer.output : answer.outcome.error_output, *probe, tool);
    }
    if (tool.home.empty()) tool.home = real_path(tool.executable).parent_path().parent_path();
    tool.identity = Key("identity").add(digest_of_tool(cache_, tool.executable)).add(tool.version).digest();
    return tool;
}

sandbox::Reach Toolchains::reach(const Language& language, const std::vector<const Tool*>& tools) const {
    return reaches_.get({language.read_paths, tools}, [&] { return find_reach(language.read_paths, tools); });
}

sandbox::Reach Toolchains::find_reach(const Strings& read_paths,
                                      const std::vector<const Tool*>& tools) const {
    std::vector<Path> wanted{"/lib",       "/lib64",         "/usr/lib",
                             "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"};
    for (const std::string& device : devices()) wanted.emplace_back(device);
    if (!tools.empty()) {
        append(wanted,
               {"/usr/share", "/etc/localtime", "/proc/meminfo", "/proc/cpuinfo", "/proc/stat", "/bin"});
        for (const char* system : {"/usr", "/usr/local"}) append(wanted, toolchain_parts(system));
    }
    for (const Tool* tool : tools) {
        wanted.push_back(tool->executable);
        append(wanted, toolchain_parts(tool->home));
        // Where a virtual environment keeps its own packages.
        const Path prefix = tool->executable.parent_path().parent_path();
        if (is_file(prefix / "pyvenv.cfg")) append(wanted, toolchain_parts(prefix));
    }
    for (const Path pattern : read_paths) {
        if (!contains(pattern.native(), '*')) wanted.push_back(pattern);
        for (const Path& entry : list_folder(pattern.parent_path())) {
            if (glob_matches(pattern, entry)) wanted.push_back(entry);
        }
    }
    sandbox::Reach reach;
    for (const Path& path : wanted) add_readable(path, reach);
    // Each one costs time at every start.
    const Strings all = reach.readable;
    std::erase_if(reach.readable, [&](const std::string& path) {
        return std::ranges::any_of(
            all, [&](const std::string& other) { return other != path && is_within(path, other); });
    });
    return reach;
}

void Toolchains::add_readable(const Path& path, sandbox::Reach& reach) const {
    if (::access(path.c_str(), F_OK) != 0) return;
    const Path real = real_path(path);
    if (path != real && !contains(reach.routes, path.native())) reach.routes.push_back(path);
    if (contains(hidden_, real) || contains(reach.readable, real.native())) return;
    if (std::ranges::none_of(hidden_, [&](const Path& hidden) { return is_within(hidden, real); })) {
        reach.readable.push_back(real);
        return;
    }
    for (const Path& entry : list_folder(real)) {
        is_symlink(entry) ? reach.routes.push_back(entry) : add_readable(entry, reach);
    }
}

}  // namespace grader::build
