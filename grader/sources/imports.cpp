#include "sources/imports.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace grader::sources {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text = trim(text.substr(prefix.size()));
    return true;
}

void find_c_include(std::string_view line, std::vector<Import>& imports) {
    if (!take_prefix(line, "#") || !take_prefix(line, "include") || line.empty()) return;
    const std::size_t end = line.find(line.front() == '<' ? '>' : '"', 1);
    if (end != std::string_view::npos && contains(std::string_view("<\""), line.front()))
        imports.push_back({std::string(line.substr(1, end - 1)), line.front() == '"'});
}

void find_python_imports(std::string_view line, std::vector<Import>& imports) {
    const auto add = [&](const std::string& module) {
        const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
        std::string path;
        for (std::size_t level = 1; level < dots; ++level) path += "../";
        if (dots > 0) imports.push_back({path + "__init__.py"});
        for (const std::string& part : split(module, '.')) {
            if (part.empty()) continue;
            path += part;
            append(imports, {{path + ".py", dots > 0}, {path + "/__init__.py", dots > 0}});
            path += '/';
        }
    };
    for (const std::string& statement : split(line, ';')) {
        std::string spaced =
            substitute(statement, {{".import ", ". import "}, {"from.", "from ."}, {"import*", "import *"}});
        std::replace_if(
            spaced.begin(), spaced.end(),
            [](char letter) { return contains(std::string_view(",():"), letter); }, ' ');
        const Strings words = split_words(spaced);
        const auto keyword = std::find(words.begin(), words.end(), "import");
        if (keyword == words.end()) continue;
        const auto from = std::find(words.begin(), keyword, "from");
        std::string package = from == keyword ? "" : join({from + 1, keyword}, "");
        if (!package.empty() && !package.ends_with('.')) package += '.';
        add(package);
        std::for_each(keyword + 1, words.end(), [&](const std::string& name) { add(package + name); });
    }
}

void find_javascript_imports(std::string_view line, std::vector<Import>& imports) {
    if (line.find("require") == std::string_view::npos && line.find("import") == std::string_view::npos &&
        line.find("from") == std::string_view::npos) {
        return;
    }
    for (const std::string& piece : split(replace_all(line, "'", "\""), '"')) {
        if (piece.starts_with("./") || piece.starts_with("../"))
            append(imports, {{piece}, {piece + ".js"}, {piece + "/index.js"}});
    }
}

void find_rust_module(std::string_view line, std::vector<Import>& imports) {
    take_prefix(line, "pub ");
    if (!take_prefix(line, "mod ") || !contains(line, ';')) return;
    const std::string name(trim(line.substr(0, line.find(';'))));
    append(imports, {{name + ".rs"}, {name + "/mod.rs"}});
}

bool has_computed_include(std::string_view text) {
    for (std::size_t at = 0; (at = text.find("include ", at)) != std::string_view::npos; ++at) {
        const std::string_view rest = trim(text.substr(at + 8, 40));
        if (!rest.empty() && (rest[0] == '_' || (rest[0] >= 'A' && rest[0] <= 'Z'))) return true;
    }
    return false;
}

// What stands between quotes of either kind.
Strings literals_in(std::string_view text) {
    Strings literals;
    for (const std::string& line : split_lines(text)) {
        const Strings pieces = split(replace_all(line, "'", "\""), '"');
        for (std::size_t i = 1; i + 1 < pieces.size(); i += 2) literals.push_back(pieces[i]);
    }
    return literals;
}

// Without comments, and with an import that wraps on one line.
Strings python_lines(std::string_view text) {
    Strings lines;
    bool is_open = false;
    for (const std::string& raw : split_lines(replace_all(text, "\\\n", " "))) {
        const bool has_quotes = raw.find_first_of("\"'") < raw.find('#');
        if (!is_open) lines.emplace_back();
        std::string& line = lines.back().append(has_quotes ? raw : raw.substr(0, raw.find('#'))).append(" ");
        const std::size_t keyword = line.rfind("import");
        is_open = keyword != std::string::npos &&
                  trim(std::string_view(line).substr(keyword + 6)).starts_with('(') &&
                  line.find(')', keyword) == std::string::npos;
    }
    return lines;
}

}  // namespace

std::vector<Import> find_imports(std::string_view text, Syntax syntax) {
    std::vector<Import> imports;
    const bool includes_by_macro = syntax == Syntax::c && has_computed_include(text);
    // Names that are imported at run time, or by `from package import *`.
    if (syntax == Syntax::python &&
        (text.find("__all__") != std::string::npos || text.find("import_module") != std::string::npos ||
         text.find("__import__") != std::string::npos)) {
        for (const std::string& name : literals_in(text))
            find_python_imports(join({"import", name, "." + name}, " "), imports);
    }
    for (const std::string& line :
         syntax == Syntax::python ? python_lines(text) : split_lines(replace_all(text, "\\\n", ""))) {
        if (syntax == Syntax::c) find_c_include(trim(line), imports);
        if (includes_by_macro && line.find("define") != std::string::npos)
            find_c_include("#include " + line.substr(std::min(line.find_first_of("\"<"), line.size())),
                           imports);
        if (syntax == Syntax::python) find_python_imports(line, imports);
        if (syntax == Syntax::javascript) find_javascript_imports(line, imports);
        if (syntax == Syntax::rust) find_rust_module(trim(line), imports);
    }
    return imports;
}

bool is_standard_python_module(std::string_view name) {
    static const Strings names = split_words(
        "abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb "
        "binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop "
        "collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg "
        "crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email "
        "encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib "
        "functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html "
        "http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 "
        "linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib "
        "msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse "
        "os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix "
        "posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri "
        "random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve "
        "shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile "
        "sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable "
        "sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time "
        "timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types "
        "typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound "
        "wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo ");
    return contains(names, name);
}

Strings python_search_folders(std::string_view text) {
    if (text.find("sys.path") == std::string_view::npos) return {};
    Strings folders;
    for (const std::string up : {"./", "../", "../../"}) {
        folders.push_back(up);
        for (const std::string& line : split_lines(text)) {
            for (const std::string& literal :
                 line.find("ath") != std::string::npos ? literals_in(line) : Strings{})
                folders.push_back(up + literal);
        }
    }
    return folders;
}

bool may_load_other_files(std::string_view text, Syntax syntax) {
    const Strings signs = syntax == Syntax::python
                              ? Strings{"sys.path",   "import path", "importlib",  "__import__",
                                        "addsitedir", "runpy",       "expanduser", "Path.home"}
                          : syntax == Syntax::javascript ? Strings{"module.paths", "homedir", "createRequire"}
                                                         : Strings{};
    const auto is_outside = [](const std::string& literal) {
        return literal.size() > 1 && literal[0] == '/' && literal[1] != '/' &&
               !literal.starts_with("/dev/") &&
               (is_file(literal) || is_folder(literal) || is_file(literal + ".js"));
    };
    const Strings literals = literals_in(text);
    return std::any_of(literals.begin(), literals.end(), is_outside) ||
           std::any_of(signs.begin(), signs.end(),
                       [&](const std::string& sign) { return text.find(sign) != std::string_view::npos; });
}

}  // namespace grader::sources
