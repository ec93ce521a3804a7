#include "sources/imports.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "sources/lexer.hpp"

namespace grader::sources {
namespace {

std::vector<Import> find_c_includes(const std::string& text) {
    std::vector<Import> includes;
    std::vector<Import> in_macros;
    bool includes_by_macro = false;
    const std::size_t end = text.rfind("include") + 1;  // most of a large header follows its last include
    Lexer lexer(text, Syntax::c);
    for (Token token = lexer.next(); token && token.offset < end; token = lexer.next()) {
        if (!token.is_in_directive || token.text != "#" || !is_among(lexer.peek().text, "include define"))
            continue;
        const bool is_include = lexer.next().text == "include";
        const Token operand = lexer.next();
        includes_by_macro = includes_by_macro || (is_include && operand.kind == Token::Kind::word);
        const std::string line =
            text.substr(operand.offset, text.find('\n', operand.offset) - operand.offset);
        const std::size_t open = line.find_first_of("<\"");
        if (!operand || open == std::string::npos) continue;
        const std::size_t close = line.find(line[open] == '<' ? '>' : '"', open + 1);
        if (close != std::string::npos)
            (is_include && open == 0 ? includes : in_macros)
                .push_back({line.substr(open + 1, close - open - 1), line[open] == '"'});
    }
    if (includes_by_macro) append(includes, in_macros);
    return includes;
}

void add_python_module(const std::string& module, std::vector<Import>& imports) {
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
}

// Leaves `token` on what follows the name.
std::string take_dotted_name(Lexer& lexer, Token& token) {
    for (std::string name;; name += token.text) {
        token = lexer.next();
        const bool is_part = token.kind == Token::Kind::word && token.text != "import";
        if (token.text != "." && !(is_part && (name.empty() || name.ends_with('.')))) return name;
    }
}

std::vector<Import> find_python_imports(std::string_view text) {
    std::vector<Import> imports;
    // Names that are imported at run time, or by `from package import *`.
    if (contains_any(text, {"__all__", "import_module", "__import__"})) {
        for (const std::string& name : literals_in(text, Syntax::python)) {
            add_python_module(name, imports);
            add_python_module("." + name, imports);
        }
    }
    for (Lexer lexer(text, Syntax::python); Token token = lexer.next();) {
        const std::string from = token.text == "from" ? take_dotted_name(lexer, token) : "";
        if (token.text != "import") continue;
        const std::string package = from.empty() || from.ends_with('.') ? from : from + ".";
        while (token && token.text != ";")
            add_python_module(package + take_dotted_name(lexer, token), imports);
    }
    return imports;
}

}  // namespace

std::vector<Import> find_imports(std::string_view text, Syntax syntax) {
    if (syntax == Syntax::c) return find_c_includes(replace_all(text, "\\\n", ""));
    if (syntax == Syntax::python) return find_python_imports(text);
    std::vector<Import> imports;
    if (syntax == Syntax::javascript) {
        for (const std::string& path : literals_in(text, syntax, {"require", "import", "from"})) {
            if (path.starts_with("./") || path.starts_with("../"))
                append(imports, {{path}, {path + ".js"}, {path + "/index.js"}});
        }
    } else if (syntax == Syntax::rust) {
        for (Lexer lexer(text, syntax); const Token token = lexer.next();) {
            if (token.text != "mod") continue;
            const std::string name(lexer.next().text);
            if (lexer.peek().text == ";") append(imports, {{name + ".rs"}, {name + "/mod.rs"}});
        }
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
    if (!contains_text(text, "sys.path")) return {};
    Strings folders;
    for (const std::string up : {"./", "../", "../../"}) {
        folders.push_back(up);
        for (const std::string& literal : literals_in(text, Syntax::python, {"path"}))
            folders.push_back(up + literal);
    }
    return folders;
}

bool may_load_other_files(std::string_view text, Syntax syntax) {
    if (syntax == Syntax::python && contains_any(text, {"sys.path", "import path", "importlib", "__import__",
                                                        "addsitedir", "runpy", "expanduser", "Path.home"}))
        return true;
    if (syntax == Syntax::javascript && contains_any(text, {"module.paths", "homedir", "createRequire"}))
        return true;
    const auto is_outside = [](const std::string& literal) {
        return literal.size() > 1 && literal[0] == '/' && literal[1] != '/' &&
               !literal.starts_with("/dev/") &&
               (is_file(literal) || is_folder(literal) || is_file(literal + ".js"));
    };
    return std::ranges::any_of(literals_in(text, syntax), is_outside);
}

}  // namespace grader::sources
