#include "cli/manual.hpp"

#include <fmt/format.h>

namespace grader::cli {
namespace {

std::string roff(const std::string& text) {
    return substitute(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}});
}

std::string zsh_text(const std::string& text) {
    return substitute(text, {{"'", R"('\'')"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
}

constexpr std::string_view man_closing = R"(.SH EXIT STATUS
.TP
.B 0
Everything was as expected.
.TP
.B 1
A solution missed its expectation, stress found a failure, or verify found a fault.
.TP
.B 2
Bad usage, or a broken problem.
.TP
.B 3
The grader or the machine failed.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.BR GRADER_CACHE_DIR ", " GRADER_CACHE_MAX_MIB
The place and size of the cache.
.TP
.B GRADER_MEMORY_MIB
How much the memory limits of all running programs may add up to.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I config.json
The workspace's problems; found from the current folder upwards.
.TP
.I ~/.config/grader/config.json
Personal settings: languages, include folders and templates. XDG_CONFIG_HOME moves it.
.TP
.I .grader/history.sqlite
The workspace's submissions.
.SH SEE ALSO
The manual in share/doc/grader, under the prefix that the grader is installed in.
)";

}  // namespace

std::string render_man_page(const std::vector<CommandHelp>& commands, const std::string& version) {
    std::string page = fmt::format(".TH GRADER 1 \"\" \"grader {}\"\n", version);
    page +=
        ".SH NAME\ngrader \\- a local online judge and test harness\n.SH SYNOPSIS\n.B grader\n.I "
        "COMMAND\n[\\fIOPTIONS\\fR] [\\fIFILE\\fR...]\n"
        ".SH DESCRIPTION\nCompiles solutions, runs them in a sandbox under time and memory limits, checks "
        "their output and scores them by subtask.\n.SH COMMANDS\n";
    for (const CommandHelp& command : commands) {
        page += fmt::format(".SS {} {}\n{}.\n.PP\n.EX\n{}\n.EE\n", command.name, command.operand,
                            roff(command.description), roff(command.example));
        for (const OptionHelp& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(join(option.names, ", ")),
                                roff(option.value), roff(option.description));
        }
    }
    return page.append(man_closing);
}

std::string render_bash_completion(const std::vector<CommandHelp>& commands) {
    Strings names;
    std::string cases;
    for (const CommandHelp& command : commands) {
        Strings flags{"--help"};
        for (const OptionHelp& option : command.options) append(flags, option.names);
        names.push_back(command.name);
        cases += fmt::format("        {}) flags='{}' ;;\n", command.name, join(flags, " "));
    }
    // Names of problems are never given to compgen, which would expand them.
    return fmt::format(R"bash(_grader() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} flags='' name
    COMPREPLY=()
    case ${{COMP_WORDS[1]}} in
{}    esac
    if ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W '{} --help --version' -- "$current")
    elif [[ $previous == -p || $previous == --problem ]]; then
        while IFS= read -r name; do
            [[ $name != "$current"* ]] || COMPREPLY+=("$(printf %q "$name")")
        done < <("${{COMP_WORDS[0]}}" list --names 2>/dev/null)
    elif [[ $current == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$current")
    fi
}}
complete -o default -F _grader grader
)bash",
                       cases, join(names, " "));
}

std::string render_zsh_completion(const std::vector<CommandHelp>& commands) {
    std::string list;
    std::string cases;
    for (const CommandHelp& command : commands) {
        list += fmt::format("    '{}:{}'\n", command.name, zsh_text(command.description));
        cases += fmt::format("    {}) _arguments \\\n", command.name);
        for (const OptionHelp& option : command.options) {
            const char* action = contains(option.names, "--problem") ? "_grader_problems" : "_files";
            for (const std::string& name : option.names) {
                cases += fmt::format("        '*{}[{}]{}' \\\n", name, zsh_text(option.description),
                                     option.value.empty() ? "" : fmt::format(":value:{}", action));
            }
        }
        cases += "        '*:file:_files' ;;\n";
    }
    return fmt::format(R"zsh(#compdef grader

_grader_problems() {{
    compadd -- ${{(f)"$(grader list --names 2>/dev/null)"}} || _files
}}

local -a subcommands
subcommands=(
{})
if ((CURRENT == 2)); then
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)zsh",
                       list, cases);
}

}  // namespace grader::cli
