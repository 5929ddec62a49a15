/* The man page and the shells' completions, from the same tables as the help. */
#include "compiler/cli/cli.h"

#include <string.h>

/* Lines of roff text: a backslash and a hyphen are escaped, and no line starts as a request
   does. */
static void write_roff(ScText *out, const char *text) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        if (starts_line && (*text == '.' || *text == '\''))
            sc_text_add(out, "\\&");
        if (*text == '\\' || *text == '-')
            sc_text_add(out, *text == '-' ? "\\-" : "\\e");
        else if (*text == '`')
            sc_text_add(out, "\\(aq");
        else
            sc_text_bytes(out, text, 1);
    }
}

static void write_roff_line(ScText *out, const char *request, const char *text) {
    sc_text_add(out, request);
    write_roff(out, text);
    sc_text_add(out, "\n");
}

static ScStringList options_of(ScArena *arena, const ScCommand *command) {
    ScStringList names = {0};
    for (size_t i = 0; sc_flag_at(i); i++)
        if (sc_command_has_flag(command, sc_flag_at(i)))
            SC_PUSH(arena, names, sc_format(arena, "--%s", sc_flag_at(i)->name));
    return names;
}

static void write_man(ScText *out) {
    ScArena *arena = out->arena;
    sc_text_add(
        out, ".TH SCOREC 1 2026-12-31 \"scorec " SC_VERSION "\"\n.SH NAME\n"
             "scorec \\- check the rules of a competition, and run them over its results\n"
             ".SH SYNOPSIS\n.B scorec\n.I command\n.RI [ options ]\n.I operands\n.SH DESCRIPTION\n"
             "RULES is a .score file, a compiled .scb file, or the name of a template.\n"
             "Results go to standard output, and messages to standard error.\n.SH COMMANDS\n");
    for (size_t i = 0; sc_command_at(i); i++) {
        const ScCommand *command = sc_command_at(i);
        write_roff_line(
            out, ".TP\n.B ",
            sc_format(arena, "%s%s%s", command->name, *command->usage ? " " : "", command->usage));
        write_roff_line(out, "", command->summary);
        if (*command->details)
            write_roff_line(out, "", command->details);
        if (options_of(arena, command).count > 0)
            write_roff_line(out, "Options: ", sc_join(arena, options_of(arena, command), ", "));
    }
    sc_text_add(out, ".SH OPTIONS\n");
    for (size_t i = 0; sc_flag_at(i); i++) {
        const ScOptionInfo *option = sc_flag_at(i);
        write_roff_line(out, ".TP\n.B ",
                        sc_format(arena, "--%s%s%s", option->name, option->value_name ? " " : "",
                                  option->value_name ? option->value_name : ""));
        write_roff_line(out, "", option->help);
    }
    sc_text_add(out, ".SH EXIT STATUS\n0 when done, 1 if the rules or data are at fault, and 2 for "
                     "wrong usage.\n"
                     ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n"
                     ".TP\n.B XDG_DATA_HOME\nSaved templates are kept in its folder scorec.\n.SH "
                     "EXAMPLES\n.nf\n");
    for (size_t i = 0; sc_command_at(i); i++)
        write_roff(out, sc_command_at(i)->examples);
    sc_text_add(out, ".fi\n");
}

#define TEMPLATE_NAMES "$(scorec template list --format csv 2>/dev/null | tail -n +2 | cut -d, -f1)"

static void write_bash(ScText *out) {
    ScArena *arena = out->arena;
    ScStringList commands = {0};
    sc_text_add(
        out,
        "# shellcheck shell=bash\n_scorec() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
        "    case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; sc_command_at(i); i++) {
        const ScCommand *command = sc_command_at(i);
        SC_PUSH(arena, commands, command->name);
        sc_text_printf(out, "        %s | --%s) words='%s --help' ;;\n", command->name,
                       command->name, sc_join(arena, options_of(arena, command), " "));
    }
    sc_text_printf(out,
                   "        *) words='--check --dump --help --version' ;;\n    esac\n"
                   "    if [[ $word != -* ]]; then\n        case $COMP_CWORD:$before in\n"
                   "            1:*) words='%s' ;;\n"
                   "            *:--format) words='table csv json markdown' ;;\n"
                   "            2:template) words='list show load save delete' ;;\n"
                   "            2:* | 3:show | 3:load | 3:delete) words=" TEMPLATE_NAMES " ;;\n"
                   "            *) words= ;;\n        esac\n    fi\n"
                   "    mapfile -t COMPREPLY < <(\n        compgen -W \"$words\" -- \"$word\"\n"
                   "        if [[ $COMP_CWORD -gt 1 && $before != --format && $before != template "
                   "]]; then compgen -f -- \"$word\"; fi\n    )\n}\n"
                   "complete -o filenames -F _scorec scorec\n",
                   sc_join(arena, commands, " "));
}

/* Text inside single quotes, in which zsh's completion takes a colon or a bracket as syntax. */
static void write_zsh_text(ScText *out, const char *text) {
    for (; *text; text++) {
        if (strchr(":[]\\", *text))
            sc_text_add(out, "\\");
        sc_text_add(out, *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    }
}

static void write_zsh_options(ScText *out, const ScCommand *command) {
    sc_text_printf(out, "    %s | --%s) _arguments \\\n", command->name, command->name);
    for (size_t i = 0; sc_flag_at(i); i++) {
        const ScOptionInfo *option = sc_flag_at(i);
        if (!sc_command_has_flag(command, option))
            continue;
        sc_text_printf(out, "        '*--%s[", option->name);
        write_zsh_text(out, option->help);
        sc_text_printf(out, "]%s' \\\n",
                       !option->value_name                     ? ""
                       : sc_same(option->value_name, "FILE")   ? ":file:_files"
                       : sc_same(option->value_name, "FORMAT") ? ":format:(table csv json markdown)"
                                                               : ":value: ");
    }
    sc_text_add(out, "        '*:operand:{_files; compadd -- " TEMPLATE_NAMES "}' ;;\n");
}

static void write_zsh(ScText *out) {
    sc_text_add(out, "#compdef scorec\n\nif (( CURRENT == 2 )); then\n    local -a commands=(\n");
    for (size_t i = 0; sc_command_at(i); i++) {
        sc_text_printf(out, "        '%s:", sc_command_at(i)->name);
        write_zsh_text(out, sc_command_at(i)->summary);
        sc_text_add(out, "'\n");
    }
    sc_text_add(out, "    )\n    _describe command commands\n    return\nfi\nshift words\n(( "
                     "CURRENT-- ))\ncase $words[1] in\n");
    for (size_t i = 0; sc_command_at(i); i++)
        write_zsh_options(out, sc_command_at(i));
    sc_text_add(out, "    *) _files ;;\nesac\n");
}

bool sc_write_manual(ScText *out, const char *kind) {
    void (*write)(ScText *) = sc_same(kind, "man")    ? write_man
                              : sc_same(kind, "bash") ? write_bash
                              : sc_same(kind, "zsh")  ? write_zsh
                                                      : NULL;
    if (write)
        write(out);
    return write != NULL;
}
