// Every option, in the order that --help lists them.
#include "commands/cli/options.h"

#include <stddef.h>

enum {
    FOR_REPORTS = FOR_CHECK | FOR_RUN | FOR_CONFIRM,
    FOR_ANALYSES = FOR_CHECK | FOR_CONFIRM | FOR_WHY,
    FOR_PARSERS = FOR_ANALYSES | FOR_EXTRACT | FOR_LSP,
    FOR_RUNS = FOR_RUN | FOR_CONFIRM,
    FOR_ALL = FOR_PARSERS | FOR_RUN | FOR_RULES | FOR_OTHERS,
};

#define ROW(name_, value_, kind_, field, users_, help_)                                            \
    .name = (name_), .value = (value_), .kind = OPTION_##kind_,                                    \
    .offset = offsetof(Options, field), .users = (users_), .help = (help_)

// clang-format off
const OptionRow OPTION_TABLE[] = {
    {ROW("build-dir", "DIR", TEXT, build_dir, FOR_PARSERS,
         "the folder that holds compile_commands.json"), .letter = 'p'},
    {ROW("target", "modern|no-uva|legacy", CHOICE, target, FOR_REPORTS | FOR_LSP | FOR_WHY,
         "the CUDA generation to judge by (default: modern)")},
    {ROW("enable", "RULES", LIST, enable, FOR_REPORTS | FOR_LSP | FOR_WHY,
         "turn on rules, groups or globs, separated by commas; wins over --disable")},
    {ROW("disable", "RULES", LIST, disable, FOR_REPORTS | FOR_LSP | FOR_WHY,
         "turn off rules, groups or globs, separated by commas")},
    {ROW("config", "FILE", TEXT, config, FOR_REPORTS | FOR_LSP | FOR_WHY,
         "the configuration to use, or 'none' (default: .cudavet.yaml, found upward)")},

    {ROW("format", FORMAT_CHOICES, CHOICE, format, FOR_REPORTS,
         "the report's format (default: text)")},
    {ROW("format", "text|json", CHOICE, format, FOR_RULES,
         "the list's format (default: text)")},
    {ROW("output", "FILE", TEXT, output, FOR_REPORTS,
         "write the report to a file"), .letter = 'o'},
    {ROW("output", "FILE", TEXT, output, FOR_EXTRACT,
         "the unit to write"), .letter = 'o'},
    {ROW("depfile", "FILE", TEXT, depfile, FOR_EXTRACT,
         "write the files that the unit depends on, for Make or Ninja")},
    {ROW("print-commands", NULL, FLAG, print_commands, FOR_EXTRACT,
         "instead, print how each file of the paths is parsed, as a compilation database")},
    {ROW("report", "FORMAT:FILE", LIST, reports, FOR_REPORTS,
         "also write the report to a file in this format; may be repeated")},
    {ROW("color", "auto|always|never", CHOICE, color, FOR_ALL,
         "colour the text (default: auto, on a terminal unless NO_COLOR is set)")},
    {ROW("quiet", NULL, FLAG, quiet, FOR_REPORTS | FOR_WHY,
         "print no progress, and no text beside a report in another format or file"), .letter = 'q'},
    {ROW("fail-on", "warning|error|note|never", CHOICE, fail_on, FOR_REPORTS,
         "the lowest level that gives status 1 (default: warning)")},
    {ROW("strict", NULL, FLAG, strict, FOR_ANALYSES,
         "give status 2 if a file is only partly analysed")},
    {ROW("statistics", NULL, FLAG, statistics, FOR_ANALYSES,
         "also count the findings by rule, the CUDA calls reached, and what kept the checker silent")},

    {ROW("baseline", "FILE", TEXT, baseline, FOR_CHECK | FOR_WHY,
         "hide the findings that this baseline lists")},
    {ROW("write-baseline", "FILE", TEXT, write_baseline, FOR_CHECK,
         "accept the present findings, by writing them to a baseline")},
    {ROW("prune-baseline", NULL, FLAG, prune_baseline, FOR_CHECK,
         "remove from the --baseline file the findings that are gone")},
    {ROW("diff", "GIT_REV", TEXT, diff, FOR_CHECK | FOR_WHY,
         "show only findings with a step in the lines changed since this revision")},
    {ROW("fix", NULL, FLAG, fix, FOR_CHECK,
         "make the edits that are safe, and report what is left")},
    {ROW("fix-preview", NULL, FLAG, fix_preview, FOR_CHECK,
         "print those edits as a patch, and change nothing")},

    {ROW("jobs", "N", NUMBER, jobs, FOR_ANALYSES | FOR_LSP,
         "how many files to parse at once (default: one for each core)"),
     .letter = 'j', .least = 1, .most = 1024},
    {ROW("cache-dir", "DIR", TEXT, cache_dir, FOR_PARSERS,
         "where to keep parsed files (default: cudavet in the user's cache folder)")},
    {ROW("no-cache", NULL, FLAG, no_cache, FOR_ANALYSES | FOR_EXTRACT,
         "neither read nor write the cache")},
    {ROW("parse-time", "SECONDS", NUMBER, parse_time, FOR_PARSERS,
         "give up on a file after this much processor time (default: 300)"),
     .least = 1, .most = 86400},
    {ROW("parse-memory", "MB", NUMBER, parse_memory, FOR_PARSERS,
         "give up on a file that needs more memory than this (default: 4096)"),
     .least = 1, .most = 1048576},
    {ROW("cuda-path", "DIR", TEXT, cuda_path, FOR_PARSERS,
         "the CUDA toolkit, or 'none' for the bundled declarations")},

    {ROW("backend", "emulated|gpu", CHOICE, backend, FOR_RUNS,
         "what answers the program's CUDA calls (default: emulated)")},
    {ROW("kernels", "execute|skip", CHOICE, kernels, FOR_RUNS,
         "whether the emulator executes kernels (default: execute)")},
    {ROW("devices", "N", NUMBER, devices, FOR_RUNS,
         "how many devices to emulate (default: 2)"), .least = 1, .most = 64},
    {ROW("inject", "FILE:LINE", LIST, inject, FOR_RUN,
         "make the CUDA call on this line fail; may be repeated")},
    {ROW("timeout", "SECONDS", SECONDS, timeout, FOR_RUNS,
         "end the program after this long")},
    {ROW("max-runs", "N", NUMBER, max_runs, FOR_CONFIRM,
         "how often the program may be run (default: 20)"), .least = 1, .most = 10000},
    {ROW("error-exitcode", "N", NUMBER, error_exitcode, FOR_RUN,
         "the status to give for findings, in place of 1"), .most = 255},
    {ROW("stdio", NULL, FLAG, stdio, FOR_LSP,
         "accepted because some editors pass it; it changes nothing")},

    {ROW("help", NULL, FLAG, help, FOR_ALL, "print this help"), .letter = 'h'},
    {0},
};
// clang-format on
